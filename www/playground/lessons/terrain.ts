import { measureMesh } from 'lowpoly-sphere';
import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger, formatRgb } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import {
  createArray,
  distance,
  fromPolar,
  sampleCurve,
  scale,
  sinDegrees,
  toDegrees,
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
  strokePolygon,
  translate,
} from '../figure/svg.ts';
import { GOLD, GREEN, PLANET } from '../sphere-styles.ts';
import { cutContours, type Sample } from '../renderer/meshes.ts';
import * as solutions from '../renderer/solutions.ts';

export { default as html } from './terrain.md';

const SEA_COLOR = '#4f93e0';
const LATTICE_PERIOD = 8;
const NOISE_SAMPLE_COUNT = 320;

/** Hashes a lattice point to the range −1 to 1. */
function hashLatticePoint(index: number, octave: number) {
  const product = Math.imul(index * 7919 + octave * 104_729 + 11, 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x85ebca6b) / 2 ** 31;
}

/** Returns one octave of value noise at `x`, with period 1 and smoothstep interpolation. */
function sampleOctave(x: number, octave: number) {
  const cellCount = LATTICE_PERIOD * 2 ** octave;
  const cell = Math.floor(x * cellCount);
  const t = x * cellCount - cell;
  const [left, right] = [cell, cell + 1].map((i) => hashLatticePoint(i % cellCount, octave));
  return left + (right - left) * t * t * (3 - 2 * t);
}

const noise = defineFigure({
  initialState: { octaveCount: 4, gain: 0.5, seaLevel: 0.16 },
  panels: {
    graph: {
      title: 'Height field',
      alt: 'A graph of fractal noise and its last octave',
      width: 560,
    },
    section: { title: 'Displaced circle', alt: 'The same heights wrapped around a circle' },
  },
  controls: {
    octaveCount: { label: 'Octaves', min: 1, max: 6 },
    gain: { label: 'Gain g', min: 0.2, max: 0.7, step: 0.01 },
    seaLevel: { label: 'Sea level', min: -1, max: 1, step: 0.02, format: formatFixed },
  },
  draw({ octaveCount, gain, seaLevel }, { graph, section }) {
    const getTerm = (x: number, octave: number) => gain ** octave * sampleOctave(x, octave);
    const getHeight = (x: number) =>
      createArray(octaveCount, (octave) => getTerm(x, octave)).reduce((sum, term) => sum + term);
    const sample = <Value>(getValue: (x: number) => Value) =>
      sampleCurve(0, 1, getValue, NOISE_SAMPLE_COUNT);
    const toGraph = (x: number, height: number): Vec2 => [520 * (x - 0.5), -75 - 62 * height];
    const toCircle = (x: number, height: number) => fromPolar([0, 0], 135 + 30 * height, 360 * x);
    const curve = sample((x) => toGraph(x, getHeight(x)));
    const floor = [toGraph(1, -2), toGraph(0, -2)];
    graph.setOverlay(
      fillPolygon([toGraph(0, seaLevel), toGraph(1, seaLevel), ...floor], SEA_COLOR, 0.35, ''),
      fillPolygon([...curve, ...floor], GREEN, 1, ''),
      drawPolyline(curve, 'blue bold'),
      drawSymbol(
        translate(
          curve.reduce((a, b) => (a[1] < b[1] ? a : b)),
          0,
          -24,
        ),
        'h',
        'blue',
      ),
      drawPolyline(
        sample((x) => toGraph(x, getTerm(x, octaveCount - 1) - 3.2)),
        'violet',
      ),
    );
    section.setOverlay(
      fillPolygon(
        sample((x) => toCircle(x, seaLevel)),
        SEA_COLOR,
        0.35,
        '',
      ),
      fillPolygon(
        sample((x) => toCircle(x, getHeight(x))),
        GREEN,
        1,
        '',
      ),
      drawPolyline(
        sample((x) => toCircle(x, Math.max(seaLevel, getHeight(x)))),
        'blue bold',
      ),
    );
    const landCount = sample(getHeight).filter((height) => height > seaLevel).length;
    return { Land: `${formatFixed((100 * landCount) / (NOISE_SAMPLE_COUNT + 1), 0)}%` };
  },
});

const planet = defineFigure({
  initialState: {
    seed: 4,
    relief: 0.12,
    seaLevel: 0.55,
    frequency: 16,
    hasTiles: false,
    yaw: 0,
    pitch: 15,
  },
  panels: { mesh: { alt: 'A planet with seas, plains and snowy peaks' } },
  controls: {
    seed: { label: 'Seed', min: 1, max: 50 },
    frequency: { label: 'Frequency', min: 2, max: 48 },
    relief: { label: 'Relief', min: 0, max: 0.4, step: 0.01 },
    seaLevel: defineFractionSlider('Sea level'),
    hasTiles: { label: 'Hexagons', isSwitch: true },
  },
  onDrag: rotateByDrag,
  async draw({ hasTiles, ...options }, { mesh }) {
    const shape = hasTiles ? 'hexsphere' : 'icosphere';
    const sphere = await mesh.renderSphere({ ...PLANET, ...options, shape });
    return { Faces: formatInteger(sphere.stats.faces) };
  },
});

/** The heights of a patch of triangles, by row. Odd rows are offset by half an edge. */
const PATCH_HEIGHTS = [
  [-0.8, -0.4, -0.6, -0.9],
  [-0.5, 0.7, 0.2, -0.3, -0.7],
  [0.1, 0.9, 0.6, -0.2],
  [-0.9, -0.3, 0.3, 0.5, -0.6],
];
const PATCH_EDGE_LENGTH = 125;
const PATCH = PATCH_HEIGHTS.map((heights, row) =>
  heights.map((height, column): Sample => {
    const x = column - (heights.length - 1) / 2;
    return { position: scale([x, 0.87 * (row - 1.5), 0], PATCH_EDGE_LENGTH), height };
  }),
);
const PATCH_TRIANGLES = PATCH.slice(1).flatMap((lower, row) => {
  const strip = [...PATCH[row], ...lower].sort((a, b) => a.position[0] - b.position[0]);
  return strip.slice(2).map((_, index) => strip.slice(index, index + 3));
});

const marching = defineFigure({
  initialState: { level: 0, isCut: true },
  panels: {
    patch: { alt: 'A patch of triangles, cut into sea and land along a contour', width: 560 },
  },
  controls: {
    level: { label: 'Level ℓ', min: -0.45, max: 0.65, step: 0.01, format: formatFixed },
    isCut: { label: 'Cut the faces', isSwitch: true },
  },
  draw({ level, isCut }, { patch }) {
    const toPanel = ([x, y]: Vec3): Vec2 => [x, y];
    const colors: Vec3[] = [
      [79, 147, 224],
      [79, 191, 139],
    ];
    const pieces = PATCH_TRIANGLES.flatMap((triangle) => {
      if (isCut) return cutContours(solutions, triangle, [level], colors);
      const isLand = triangle.reduce((sum, { height }) => sum + height, 0) / 3 >= level;
      return { vertices: triangle.map(({ position }) => position), color: colors[Number(isLand)] };
    });
    const [a, b] = PATCH[1];
    const crossing = solutions.findCrossing(a.position, b.position, a.height, b.height, level);
    const drawMark = (position: Vec3, symbol: string, color: string, dy: number) => [
      drawPoint(toPanel(position), color, 8),
      drawSymbol(translate(toPanel(position), 0, dy), symbol, color),
    ];
    patch.setOverlay(
      pieces.map(({ vertices, color }) =>
        fillPolygon(vertices.map(toPanel), formatRgb(color), 0.4, ''),
      ),
      PATCH_TRIANGLES.map((triangle) =>
        strokePolygon(
          triangle.map(({ position }) => toPanel(position)),
          'muted',
        ),
      ),
      PATCH.flat().map(({ position, height }) => [
        drawPoint(toPanel(position), '', 4),
        drawLabel(translate(toPanel(position), 0, 22), formatFixed(height, 1), 'small'),
      ]),
      drawMark(a.position, 'A', 'coral', -28),
      drawMark(b.position, 'B', 'green', -28),
      drawMark(crossing, 'C', 'violet', -28),
    );
    return {
      t: formatFixed(distance(a.position, crossing) / PATCH_EDGE_LENGTH),
      Polygons: `${pieces.length}`,
    };
  },
});

const terraces = defineFigure({
  initialState: { terraces: 6, frequency: 10, contours: true, yaw: 0, pitch: 15 },
  panels: { mesh: { alt: 'A planet whose land rises in level steps' } },
  controls: {
    terraces: { label: 'Terraces k', min: 0, max: 12 },
    frequency: { label: 'Frequency', min: 3, max: 20 },
    contours: { label: 'Contour colours', isSwitch: true },
  },
  onDrag: rotateByDrag,
  async draw(state, { mesh }) {
    const options = { ...PLANET, relief: 0.18, ...state };
    const { faces, triangles } = await measureMesh(options);
    await mesh.renderSphere(options);
    return {
      'Base faces': formatInteger(faces),
      'Triangles after cutting': formatInteger(triangles),
    };
  },
});

const CONE_COUNT = 14;
const CONE_ANGLE = 360 / CONE_COUNT;
const SECTION_CENTER: Vec2 = [-110, 0];
const BASE_RADIUS = 105;
const EYE_DISTANCE = 390;

const cones = defineFigure({
  initialState: { rayAngle: 11, rotation: 5, relief: 0.5 },
  panels: {
    section: { alt: 'A cross-section of a planet in numbered cones, crossed by a ray', width: 620 },
  },
  controls: {
    rayAngle: { ...defineAngleSlider('Ray', -20, 20), step: 0.5 },
    rotation: defineAngleSlider('Rotation', 0, 90),
    relief: { label: 'Relief', min: 0, max: 0.6, step: 0.01 },
  },
  draw({ rayAngle, rotation, relief }, { section }) {
    const eye = translate(SECTION_CENTER, EYE_DISTANCE, 0);
    const getPoint = (radius: number, index: number) =>
      fromPolar(SECTION_CENTER, radius, rotation + index * CONE_ANGLE);
    const getPeak = (index: number) =>
      getPoint(
        BASE_RADIUS * (1 + (relief * (1 + hashLatticePoint(index % CONE_COUNT, 3))) / 2),
        index,
      );
    // Proportional to m · E, since every m has the same length.
    const getSortKey = (index: number) => sinDegrees(rotation + (index + 0.5) * CONE_ANGLE);
    const drawOrder = createArray(CONE_COUNT, (index) => index).sort(
      (a, b) => getSortKey(a) - getSortKey(b),
    );
    const rayPoints = sampleCurve(0, 580, (t) => fromPolar(eye, t, rayAngle - 90), 2000);
    const crossedCones = new Set(
      rayPoints.map(([x, y]) => {
        const angle = toDegrees(Math.atan2(x - SECTION_CENTER[0], SECTION_CENTER[1] - y));
        return Math.floor((angle - rotation + 720) / CONE_ANGLE) % CONE_COUNT;
      }),
    );
    const nearestCone = drawOrder[CONE_COUNT - 1] + 0.5;
    section.setOverlay(
      drawOrder.map((index, rank) => {
        const isCrossed = crossedCones.has(index);
        const outline = [SECTION_CENTER, getPoint(195, index), getPoint(195, index + 1)];
        return [
          fillPolygon(outline, GOLD, isCrossed ? 0.16 : 0, 'face faint'),
          fillPolygon([SECTION_CENTER, getPeak(index), getPeak(index + 1)], GREEN, 0.55),
          drawLine(getPoint(BASE_RADIUS, index), getPoint(BASE_RADIUS, index + 1), 'muted dashed'),
          drawLabel(getPoint(176, index + 0.5), rank + 1, isCrossed ? 'strong' : 'muted'),
        ];
      }),
      drawArrow(SECTION_CENTER, getPoint(BASE_RADIUS, nearestCone), 'coral', 'm'),
      drawLine(eye, rayPoints[rayPoints.length - 1], 'gold bold'),
      drawPoint(eye, 'gold', 8),
      drawSymbol(translate(eye, 0, -30), 'E', 'gold'),
    );
    const ranks = [...crossedCones].map((index) => drawOrder.indexOf(index) + 1);
    return { 'Ranks along the ray': ranks.join(' → ') };
  },
});

export const figures = { noise, planet, marching, terraces, cones };
