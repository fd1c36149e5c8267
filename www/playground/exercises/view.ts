// The exercises of lessons 6 and 7.
import { projectFaces } from 'lowpoly-sphere';
import { formatFixed } from '../figure/format.ts';
import {
  createArray,
  dot,
  getCentroid,
  normalize,
  ORIGIN,
  toRadians,
  type Vec2,
  type Vec3,
} from '../figure/math.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { SIDES } from '../sphere-styles.ts';
import { computeNormal, isFrontFacing, projectPoint, rotatePoint } from '../renderer/solutions.ts';
import { defineExercise, isClose } from './check.ts';
import {
  createLibraryModel,
  DIAGRAM_EDGES,
  projectAllFaces,
  SOFT_LIGHT,
} from './library-output.ts';

const COLORED_CUBE = {
  ...DIAGRAM_EDGES,
  shape: 'box',
  pattern: 'sides',
  palette: SIDES.palette,
} as const;
const CUBE_VIEW = { ...SOFT_LIGHT, yaw: -32, pitch: 24, cameraDistance: 2.5 };

async function createCubePreview() {
  const model = await createLibraryModel(COLORED_CUBE);
  return { model: { kind: 'static', model }, options: COLORED_CUBE, scene: CUBE_VIEW } as const;
}

const rotation = defineExercise('rotatePoint', {
  starterBody: 'return [x, y, z];',
  createPreview: createCubePreview,
  async createTestCases() {
    const unrotated = await projectAllFaces({ frequency: 1 });
    const views = [
      { yaw: 90, pitch: 0 },
      { yaw: 0, pitch: 30 },
      { yaw: 40, pitch: 25 },
      { yaw: -130, pitch: -70 },
    ];
    const rotated = await Promise.all(
      views.map((view) => projectAllFaces({ frequency: 1, ...view })),
    );
    return views.flatMap(({ yaw, pitch }, viewIndex) =>
      unrotated.map(({ center }, face) => ({
        args: [center, toRadians(yaw), toRadians(pitch)],
        check: (value) => isClose(value, rotated[viewIndex][face].center),
      })),
    );
  },
  mistakes: {
    'Yaw is right. Now apply pitch to the result.': ([p, yaw]) => rotatePoint(p, yaw, 0),
    'Pitch is right. Apply yaw before it.': ([p, , pitch]) => rotatePoint(p, 0, pitch),
    'Yaw is reversed. Check the signs of its sines.': ([p, yaw, pitch]) =>
      rotatePoint(p, -yaw, pitch),
    'Pitch is reversed. Check the signs of its sines.': ([p, yaw, pitch]) =>
      rotatePoint(p, yaw, -pitch),
    'Both rotations are reversed. Check the signs of the sines.': ([p, yaw, pitch]) =>
      rotatePoint(p, -yaw, -pitch),
    'This applies pitch before yaw. Rotations do not commute, so the order matters.': ([
      p,
      yaw,
      pitch,
    ]) => rotatePoint(rotatePoint(p, 0, pitch), yaw, 0),
    'Pitch uses the original z. It needs z₁, the result of yaw.': ([p, yaw, pitch]) =>
      rotatePoint([rotatePoint(p, yaw, 0)[0], p[1], p[2]], 0, pitch),
    'z₁ uses the new x. Compute both x₁ and z₁ from the original x.': ([p, yaw, pitch]) => {
      const [x1] = rotatePoint(p, yaw, 0);
      const z1 = p[2] * Math.cos(yaw) - x1 * Math.sin(yaw);
      return rotatePoint([x1, p[1], z1], 0, pitch);
    },
    'The angles are already in radians.': ([p, yaw, pitch]) =>
      rotatePoint(p, toRadians(yaw), toRadians(pitch)),
  },
});

const projection = defineExercise('projectPoint', {
  starterBody: `const { distance, focalLength, width, height } = camera;
return [width / 2 + 100 * x, height / 2 + 100 * y];`,
  createPreview: createCubePreview,
  async createTestCases() {
    const { triangles } = await createTriangleMesh({ frequency: 1 });
    const [width, height] = [400, 300];
    const caseLists = [2, 6].map(async (distance) => {
      const { faces } = await projectFaces({
        frequency: 1,
        width,
        height,
        cameraDistance: distance,
      });
      const focalLength = 0.45 * height * Math.sqrt(distance ** 2 - 1);
      return faces.flatMap(({ face, points }) =>
        triangles[face ?? 0].corners.map((corner, index) => ({
          args: [corner, { distance, focalLength, width, height }] as Parameters<
            typeof projectPoint
          >,
          check: (value: Vec2) => isClose(value, points[index], 0.05),
        })),
      );
    });
    return (await Promise.all(caseLists)).flat();
  },
  mistakes: {
    'The image is upside down. The canvas’s y axis points down.': ([[x, y, z], camera]) =>
      projectPoint([x, -y, z], camera),
    'This is orthographic. Divide by the distance from the eye, D − z.': ([[x, y], camera]) =>
      projectPoint([x, y, 0], camera),
    'Near points shrink. The eye is at +z, so the distance is D − z.': ([[x, y, z], camera]) =>
      projectPoint([x, y, -z], camera),
    'The image is centred on the canvas’s corner. Add half the width and height.': ([p, camera]) =>
      projectPoint(p, { ...camera, width: 0, height: 0 }),
    'The image is rotated by 180°. The distance is D − z, not z − D.': ([[x, y, z], camera]) =>
      projectPoint([-x, -y, z], camera),
  },
});

const SPHERE_PREVIEW = {
  model: { kind: 'icosphere', level: 1 },
  options: { ...DIAGRAM_EDGES, frequency: 2 },
} as const;

const normals = defineExercise('computeNormal', {
  starterBody: 'return [0, 0, 1];',
  createPreview: () => SPHERE_PREVIEW,
  async createTestCases() {
    // On terrain a normal differs from the direction of the face's centre.
    const shape = { frequency: 2, relief: 0.3, seaLevel: 0 };
    const { triangles } = await createTriangleMesh(shape);
    const faces = await projectAllFaces(shape);
    return triangles.map(({ corners, face }) => ({
      args: [...corners],
      check: (value) => {
        if (isClose(value, faces[face].normal)) return true;
        const cosine = dot(normalize(value), faces[face].normal);
        if (isClose(cosine, -1, 1e-5)) {
          return 'The normal points inwards, as if the winding were reversed. Swap the two edges of the cross product.';
        }
        return (
          isClose(cosine, 1, 1e-5) &&
          'The direction is right, but the length is not 1. Normalise it.'
        );
      },
    }));
  },
  mistakes: {
    'This is the direction from the origin, which is the normal only on a perfect sphere. Use two edges.':
      ([a, b, c]) => normalize(getCentroid([a, b, c])),
    'This crosses two positions. Cross two edges, b − a and c − a.': ([a, b]) =>
      computeNormal(ORIGIN, a, b),
  },
});

const culling = defineExercise('isFrontFacing', {
  starterBody: 'return true;',
  createPreview: () => ({ ...SPHERE_PREVIEW, scene: { cameraDistance: 2 } }),
  async createTestCases() {
    const caseLists = [1.5, 6].map(async (cameraDistance) => {
      const faces = await projectAllFaces({ frequency: 2, yaw: 20, pitch: 15, cameraDistance });
      return faces.map(({ normal, center, front }) => ({
        args: [normal, center, [0, 0, cameraDistance]] as [Vec3, Vec3, Vec3],
        check: (value: boolean) => value === front,
      }));
    });
    return (await Promise.all(caseLists)).flat();
  },
  mistakes: {
    'Nothing is culled.': () => true,
    'This keeps the back faces and culls the front ones. The vector runs from the face to the eye.':
      (args) => !isFrontFacing(...args),
    'This holds only for an orthographic camera. In perspective, the direction to the eye depends on the point.':
      ([normal]) => normal[2] > 0,
  },
});

const TERRAIN = { frequency: 6, relief: 0.3, seaLevel: 0.3, pattern: 'height' } as const;
const SAMPLE_GRID_SIZE = 64;
/** The library's order is exact; one by centroid shows another face in under 1% of the samples. */
const MAX_WRONG_SAMPLE_RATIO = 0.012;

function containsPoint(triangle: Vec2[], [x, y]: Vec2) {
  const signs = triangle.map((a, index) => {
    const b = triangle[(index + 1) % 3];
    return Math.sign((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
  });
  return signs[0] === signs[1] && signs[1] === signs[2];
}

const depthSort = defineExercise('sortByDepth', {
  starterBody: 'return faces;',
  allowsModifiedArguments: true,
  createPreview: async () => ({
    model: { kind: 'static', model: await createLibraryModel(TERRAIN) },
    options: TERRAIN,
    scene: { ...SOFT_LIGHT, yaw: -50 },
  }),
  async createTestCases() {
    const options = { ...TERRAIN, yaw: 20, pitch: 15, width: SAMPLE_GRID_SIZE };
    const allFaces = await projectAllFaces(options);
    const libraryOrder = (await projectFaces(options)).faces.map(({ face }) => face ?? 0);
    // For each pixel of the mesh, the faces that cover it.
    const samples = createArray(SAMPLE_GRID_SIZE ** 2, (index) => {
      const point: Vec2 = [
        (index % SAMPLE_GRID_SIZE) + 0.5,
        Math.floor(index / SAMPLE_GRID_SIZE) + 0.5,
      ];
      return allFaces.flatMap(({ points }, face) => (containsPoint(points, point) ? [face] : []));
    }).filter((faces) => faces.length > 0);
    function getTopFaces(order: number[]) {
      const ranks = new Map(order.map((face, rank) => [face, rank]));
      const getRank = (face: number) => ranks.get(face) ?? -1;
      return samples.map((faces) => faces.reduce((a, b) => (getRank(a) > getRank(b) ? a : b)));
    }
    const expected = getTopFaces(libraryOrder);
    const getWrongRatio = (order: number[]) =>
      getTopFaces(order).filter((face, index) => face !== expected[index]).length / samples.length;

    const faces = allFaces.map(({ center }, index) => ({ index, center }));
    function check(sorted: { center: Vec3 }[]) {
      const order = (sorted as typeof faces).map(({ index }) => index);
      if (
        !isClose(
          order.toSorted((a, b) => a - b),
          createArray(faces.length, (index) => index),
        )
      ) {
        return 'Return the same face objects, each exactly once.';
      }
      const wrongRatio = getWrongRatio(order);
      if (wrongRatio <= MAX_WRONG_SAMPLE_RATIO) return true;
      if (getWrongRatio(order.toReversed()) <= MAX_WRONG_SAMPLE_RATIO) {
        return 'The order is reversed. z points at the viewer, so the smallest z is drawn first.';
      }
      if (order.every((face, rank) => face === rank)) {
        return 'The order is unchanged. A comparator must return a negative or positive number, not a boolean.';
      }
      return `${formatFixed(100 * wrongRatio, 0)}% of the pixels show another face than in the library’s image. Sort by center[2].`;
    }
    return [{ args: [faces], check }];
  },
});

export const VIEW_EXERCISES = [rotation, projection, normals, culling, depthSort];
