import { createProjector, projectToPanel } from '../figure/camera.ts';
import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatDegrees, formatFixed, formatRgb, formatVector } from '../figure/format.ts';
import { MAX_LIGHT_ELEVATION, orbitLightByDrag } from '../figure/gestures.ts';
import {
  add,
  clamp,
  cosDegrees,
  createArray,
  dot,
  fromPolar,
  getDirection,
  normalize,
  sampleCurve,
  scale,
  subtract,
  toDegrees,
  toRadians,
  type Vec2,
  type Vec3,
} from '../figure/math.ts';
import {
  drawArrow,
  drawLabel,
  drawLine,
  drawPoint,
  drawPolyline,
  drawSymbol,
  fillPolygon,
  strokeCircle,
  strokePolygon,
  translate,
} from '../figure/svg.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { BLUE, CORAL, GOLD, GREEN } from '../sphere-styles.ts';
import { computeBrightness } from '../renderer/solutions.ts';

export { default as html } from './light.md';

const LIGHT_DISTANCE = 5;

const drawSun = (center: Vec2) => [
  createArray(8, (index) =>
    drawLine(fromPolar(center, 13, 45 * index), fromPolar(center, 18, 45 * index), 'gold bold'),
  ),
  drawPoint(center, 'gold', 9),
];

const cosine = defineFigure({
  initialState: { theta: 40 },
  panels: { beam: { alt: 'Parallel rays falling on a tilted face: some hit it and some miss' } },
  controls: { theta: defineAngleSlider('Angle θ', 0, 90) },
  draw({ theta }, { beam }) {
    const [center, halfWidth, rayCount] = [[0, 40] as Vec2, 150, 20];
    const ends = [theta - 90, theta + 90].map((angle) => fromPolar(center, halfWidth, angle));
    const rayOffsets = createArray(rayCount, (i) => halfWidth * ((2 * i + 1) / rayCount - 1));
    const isHit = (x: number) => Math.abs(x) < halfWidth * cosDegrees(theta);
    const color = `color-mix(in srgb, ${GOLD} ${formatFixed(100 * cosDegrees(theta))}%, #2b2f3a)`;
    beam.setOverlay(
      rayOffsets.map((x) => {
        const endY = isHit(x) ? center[1] + x * Math.tan(toRadians(theta)) : 195;
        return drawLine([x, -190], [x, endY], isHit(x) ? 'gold' : 'faint');
      }),
      fillPolygon([...ends, ...ends.map((end) => fromPolar(end, -16, theta)).reverse()], color),
      drawPolyline(
        sampleCurve(0, theta, (angle) => fromPolar(center, 55, angle)),
        'violet bold',
      ),
      drawSymbol(fromPolar(center, 74, theta / 2), 'θ', 'violet'),
      drawArrow(center, fromPolar(center, 130, 0), 'gold', 'L'),
      drawArrow(center, fromPolar(center, 130, theta), 'coral', 'N'),
    );
    return {
      'Rays that hit': `${rayOffsets.filter(isHit).length} of ${rayCount}`,
      'cos θ': formatFixed(cosDegrees(theta)),
    };
  },
});

const { triangles } = await createTriangleMesh({ frequency: 2 });
const frontFaces = triangles.filter(({ normal }) => normal[2] > 0.3).map(({ face }) => face);
const BASE_RGB: Vec3 = [91, 157, 240];

const lambert = defineFigure({
  initialState: { face: 6, ambient: 0.3, diffuse: 0.7, lightAzimuth: 5, lightElevation: 55 },
  panels: {
    mesh: { alt: 'A lit sphere, with the normal and the light direction of one face', zoom: 0.8 },
  },
  controls: { ambient: defineFractionSlider('Ambient'), diffuse: defineFractionSlider('Diffuse') },
  actions: {
    'Next face': ({ face }) => ({ face: frontFaces.find((next) => next > face) ?? frontFaces[0] }),
  },
  onDrag: orbitLightByDrag,
  onPick: (face) => ({ face }),
  async draw({ face, ...light }, { mesh }) {
    const { center, normal, corners } = triangles[face];
    const lightDirection = getDirection(light.lightAzimuth, light.lightElevation);
    const toLight = normalize(subtract(scale(lightDirection, LIGHT_DISTANCE), center));
    const project = (point: Vec3) => projectToPanel(point, 0.8);
    const getArrowTip = (direction: Vec3) => project(add(center, scale(direction, 0.55)));

    const color = formatRgb(BASE_RGB);
    await mesh.renderSphere({ ...light, frequency: 2, color, lightDistance: LIGHT_DISTANCE });
    mesh.setOverlay(
      strokePolygon(corners.map(project), 'white bold'),
      drawArrow(project(center), getArrowTip(normal), 'coral', 'N'),
      drawArrow(project(center), getArrowTip(toLight), 'gold', 'L'),
      drawPoint(project(center), 'white probe', 3.5),
    );
    const cosTheta = dot(normal, toLight);
    const brightness = computeBrightness(normal, toLight, light.ambient, light.diffuse);
    return {
      θ: formatDegrees(toDegrees(Math.acos(clamp(cosTheta, -1, 1)))),
      'N · L': formatFixed(cosTheta),
      Brightness: formatFixed(brightness),
      Pixel: formatRgb(scale(BASE_RGB, brightness)),
    };
  },
});

const DIAGRAM_VIEW = { yaw: -28, pitch: 22 };

const orbit = defineFigure({
  initialState: { lightAzimuth: 70, lightElevation: 35 },
  panels: {
    diagram: { title: 'Light position', alt: 'The light on its orbit, with its two angles' },
    mesh: { title: 'Rendered image', alt: 'The sphere, lit from that position', zoom: 0.85 },
  },
  controls: {
    lightAzimuth: defineAngleSlider('Azimuth a', -180, 180),
    lightElevation: defineAngleSlider('Elevation e', -MAX_LIGHT_ELEVATION, MAX_LIGHT_ELEVATION),
  },
  onDrag: orbitLightByDrag,
  capturesVerticalDrag: true,
  async draw(light, { diagram, mesh }) {
    const { lightAzimuth: a, lightElevation: e } = light;
    const project = (azimuth: number, elevation: number, radius = 1) =>
      createProjector(DIAGRAM_VIEW, 0.9)(scale(getDirection(azimuth, elevation), radius));
    const drawSector = (arc: Vec2[], fill: string, className: string) => [
      fillPolygon([[0, 0], ...arc], fill, 0.22, ''),
      drawPolyline(arc, `bold ${className}`),
    ];
    await mesh.renderSphere({ ...light, frequency: 3, color: BLUE });
    diagram.setOverlay(
      strokeCircle([0, 0], 162, 'faint'),
      drawPolyline(
        sampleCurve(0, 360, (azimuth) => project(azimuth, 0)),
        'muted dashed',
      ),
      drawPolyline(
        sampleCurve(-90, 90, (elevation) => project(a, elevation)),
        'muted dashed',
      ),
      drawSector(
        sampleCurve(0, a, (azimuth) => project(azimuth, 0)),
        GREEN,
        'green',
      ),
      drawSector(
        sampleCurve(0, e, (elevation) => project(a, elevation)),
        CORAL,
        'coral',
      ),
      drawArrow([0, 0], project(0, 0, 1.3), 'muted'),
      drawLabel(translate(project(0, 0, 1.3), -22, 24), 'eye', 'muted'),
      drawLine([0, 0], project(a, e), 'gold bold'),
      drawPoint([0, 0], 'blue', 20),
      drawSymbol(project(a / 2, 0, 0.72), 'a', 'green'),
      drawSymbol(project(a, e / 2, 0.75), 'e', 'coral'),
      drawSymbol(project(a, e + 20, 0.6), 'd', 'gold'),
      drawSun(project(a, e)),
    );
    return { Position: formatVector(scale(getDirection(a, e), LIGHT_DISTANCE)) };
  },
});

export const figures = { cosine, lambert, orbit };
