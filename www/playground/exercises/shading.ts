// The exercises of lessons 8 to 10.
import { projectFaces, renderPixels, type SphereOptions } from 'lowpoly-sphere';
import { CAMERA_DISTANCE } from '../figure/camera.ts';
import { formatRgb } from '../figure/format.ts';
import {
  add,
  dot,
  getDirection,
  lerp,
  normalize,
  scale,
  subtract,
  toRadians,
  type Vec3,
} from '../figure/math.ts';
import { collectFragments } from '../renderer/pipeline.ts';
import {
  computeBrightness,
  computeHighlight,
  getLightPosition,
  resolvePixel,
  type Fragment,
} from '../renderer/solutions.ts';
import { defineExercise, isClose } from './check.ts';
import { parseHexColor } from './library-output.ts';

/** The library's colours have eight bits per channel. */
const CHANNEL_TOLERANCE = 1.5 / 255;

/** Returns the library's front faces, each with its lighting vectors and its grey level, 0 to 1. */
async function getLitFaces(
  options: SphereOptions,
  azimuth = 50,
  elevation = 20,
  lightDistance = 5,
) {
  const light = { lightAzimuth: azimuth, lightElevation: elevation, lightDistance };
  const { faces } = await projectFaces({ color: '#fff', yaw: 20, pitch: 15, ...light, ...options });
  const lightPosition = scale(getDirection(azimuth, elevation), lightDistance);
  return faces.map(({ normal, center, color }) => ({
    normal,
    center,
    toLight: normalize(subtract(lightPosition, center)),
    toEye: normalize(subtract([0, 0, CAMERA_DISTANCE], center)),
    level: parseHexColor(color)[0] / 255,
  }));
}

const createLightPreview = (level: number, scene: Partial<Record<string, number>>) =>
  ({
    model: { kind: 'icosphere', level },
    options: { frequency: 2 ** level, method: 'projected' },
    scene,
    dragTarget: 'light',
  }) as const;

const diffuseLight = defineExercise('computeBrightness', {
  starterBody: 'return ambient;',
  createPreview: () => createLightPreview(2, { lightAzimuth: 60, ambient: 0.35, diffuse: 0.8 }),
  async createTestCases() {
    const caseLists = [
      { ambient: 0.2, diffuse: 0.6 },
      { ambient: 0.5, diffuse: 0.9 },
    ].map(async ({ ambient, diffuse }) =>
      (await getLitFaces({ ambient, diffuse })).map(({ normal, toLight, level }) => ({
        args: [normal, toLight, ambient, diffuse] as [Vec3, Vec3, number, number],
        check: (value: number) =>
          isClose(value, level, CHANNEL_TOLERANCE) ||
          (value > 1 && level === 1 && 'The brightness exceeds 1. Clamp it with Math.min.'),
      })),
    );
    return (await Promise.all(caseLists)).flat();
  },
  mistakes: {
    'Faces that point away from the light are darker than ambient. Clamp N · L at 0.': ([
      n,
      l,
      ambient,
      diffuse,
    ]) => Math.min(1, ambient + diffuse * dot(n, l)),
    'Nothing is clamped. Clamp N · L at 0, and the result at 1.': ([n, l, ambient, diffuse]) =>
      ambient + diffuse * dot(n, l),
    'The far side is lit too. Use Math.max(0, …), not Math.abs.': ([n, l, ambient, diffuse]) =>
      Math.min(1, ambient + diffuse * Math.abs(dot(n, l))),
    'The ambient term is missing, so the shadow is black.': ([n, l, , diffuse]) =>
      computeBrightness(n, l, 0, diffuse),
    'N · L is not multiplied by diffuse.': ([n, l, ambient]) => computeBrightness(n, l, ambient, 1),
    'The wrong side is lit. toLight already points at the light.': ([n, l, ambient, diffuse]) =>
      computeBrightness(n, scale(l, -1), ambient, diffuse),
  },
});

const LIGHT_POSES = [
  [60, 0, 2],
  [0, 45, 3],
  [-40, -30, 2],
  [110, 20, 4],
];

const lightOrbit = defineExercise('getLightPosition', {
  starterBody: 'return [0, 0, distance];',
  createPreview: () => createLightPreview(2, { lightAzimuth: 50, lightElevation: 40 }),
  // The library does not expose the position, so this compares the shading that it produces.
  createTestCases: () =>
    Promise.all(
      LIGHT_POSES.map(async ([azimuth, elevation, radius]) => {
        const faces = await getLitFaces({ ambient: 0, diffuse: 1 }, azimuth, elevation, radius);
        return {
          args: [toRadians(azimuth), toRadians(elevation), radius] as [number, number, number],
          check: (position: Vec3) =>
            faces.every(({ normal, center, level }) => {
              const toLight = normalize(subtract(position, center));
              return isClose(computeBrightness(normal, toLight, 0, 1), level, CHANNEL_TOLERANCE);
            }),
        };
      }),
    ),
  mistakes: {
    'The light drifts off its sphere as it rises. Multiply x and z by cos e.': ([a, e, d]) =>
      scale([Math.sin(a), Math.sin(e), Math.cos(a)], d),
    'The direction is right. Now multiply by the distance.': ([a, e]) => getLightPosition(a, e, 1),
    'x and z are swapped. At azimuth 0 the light is behind the viewer, on +z.': ([a, e, d]) =>
      getLightPosition(Math.PI / 2 - a, e, d),
    'This measures the elevation from the pole. It starts at the horizon, where y is 0.': ([
      a,
      e,
      d,
    ]) => getLightPosition(a, Math.PI / 2 - e, d),
    'The angles are already in radians.': ([a, e, d]) =>
      getLightPosition(toRadians(a), toRadians(e), d),
  },
});

const reflect = (n: Vec3, l: Vec3) => subtract(scale(n, 2 * dot(n, l)), l);

const highlight = defineExercise('computeHighlight', {
  starterBody: 'return 0;',
  createPreview: () => createLightPreview(3, { specular: 0.9, shininess: 12 }),
  async createTestCases() {
    const caseLists = [2, 9].map(async (shininess) =>
      (await getLitFaces({ frequency: 3, color: '#000', specular: 1, shininess }))
        // Below this the library fades the highlight.
        .filter(({ normal, toLight }) => dot(normal, toLight) > 0.1)
        .map(({ normal, toLight, toEye, level }) => ({
          args: [normal, toLight, toEye, shininess] as [Vec3, Vec3, Vec3, number],
          check: (value: number) => isClose(value, level, CHANNEL_TOLERANCE),
        })),
    );
    return (await Promise.all(caseLists)).flat();
  },
  mistakes: {
    'An even power turns a negative R · V positive. Clamp at 0 before the power.': ([
      n,
      l,
      v,
      power,
    ]) => dot(reflect(n, l), v) ** power,
    'The clamp comes too late. Clamp R · V at 0 before the power.': ([n, l, v, power]) =>
      Math.max(0, dot(reflect(n, l), v) ** power),
    'The highlight is too wide. Raise R · V to the power shininess.': ([n, l, v]) =>
      computeHighlight(n, l, v, 1),
    '^ is exclusive or in JavaScript. The power operator is **.': ([n, l, v, power]) =>
      computeHighlight(n, l, v, 1) ^ power,
    'R points into the surface. It is 2 (N · L) N − L, not the reverse.': ([n, l, v, power]) =>
      computeHighlight(n, scale(l, -1), v, power),
    'R lacks the factor 2.': ([n, l, v, power]) =>
      Math.max(0, dot(subtract(scale(n, dot(n, l)), l), v)) ** power,
    'This is Blinn–Phong, with the half vector. It is a fine model, but the library uses Phong’s R · V.':
      ([n, l, v, power]) => Math.max(0, dot(n, normalize(add(l, v)))) ** power,
  },
});

const BACKGROUND: Vec3 = [255, 233, 168];
const CHECK_IMAGE_SIZE = 16;

const compositeOver = (fragments: Fragment[], background: Vec3) =>
  fragments.reduce((pixel, { color, coverage }) => lerp(pixel, color, coverage), background);

const compositing = defineExercise('resolvePixel', {
  starterBody: `// Source-over, as a canvas does it. This leaves seams.
let pixel = background;
for (const { color, coverage } of fragments) {
  pixel = lerp(pixel, color, coverage);
}
return pixel;`,
  createPreview: () => ({
    model: { kind: 'icosphere', level: 1 },
    options: { frequency: 2 },
    raster: { size: 64, background: BACKGROUND },
  }),
  async createTestCases() {
    const background = formatRgb(BACKGROUND);
    const options = { frequency: 1, yaw: 20, pitch: 15, width: CHECK_IMAGE_SIZE, background };
    const [{ faces }, { data }] = await Promise.all([projectFaces(options), renderPixels(options)]);
    const polygons = faces.map(({ points, color }) => ({ points, color: parseHexColor(color) }));
    return collectFragments({ polygons, dots: [] }, CHECK_IMAGE_SIZE).map((fragments, index) => ({
      args: [fragments, BACKGROUND],
      check: (value) => isClose(value, [...data.subarray(4 * index, 4 * index + 3)], 3),
    }));
  },
  mistakes: {
    'This is source-over: each fragment also dims the earlier ones, so the background leaks through. Add them.':
      ([fragments, background]) => compositeOver(fragments, background),
    'The background is missing. It fills the coverage that the fragments leave.': ([fragments]) =>
      resolvePixel(fragments, [0, 0, 0]),
    'The whole background is added. Weight it by 1 minus the total coverage.': ([
      fragments,
      background,
    ]) => add(resolvePixel(fragments, [0, 0, 0]), background),
  },
});

export const SHADING_EXERCISES = [diffuseLight, lightOrbit, highlight, compositing];
