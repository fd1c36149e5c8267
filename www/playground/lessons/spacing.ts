import { measureMesh } from 'lowpoly-sphere';
import {
  CHORD_PANEL_WIDTH,
  divideArc,
  divideChord,
  drawChord,
  getGapRatio,
} from '../figure/chord.ts';
import { defineAngleSlider, defineFigure } from '../figure/figure.ts';
import { formatFixed } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { clamp, createArray, lerp, type Vec2, type Vec3 } from '../figure/math.ts';
import { drawLabel, drawLine, drawPoint, drawPolyline, translate } from '../figure/svg.ts';
import { createTriangleMesh, memoize } from '../figure/triangle-mesh.ts';
import { OUTLINED } from '../sphere-styles.ts';

export { default as html } from './spacing.md';

const METHODS = ['projected', 'recursive', 'geodesic', 'even'] as const;
const SHAPES = ['icosphere', 'octasphere'] as const;
type Method = (typeof METHODS)[number];
type Shape = (typeof SHAPES)[number];

const interpolation = defineFigure({
  initialState: { span: 90, segmentCount: 5 },
  panels: {
    lerp: {
      width: CHORD_PANEL_WIDTH,
      title: 'Equal steps (nlerp)',
      alt: 'Rays through equal segments of a chord are denser at its ends',
    },
    slerp: {
      width: CHORD_PANEL_WIDTH,
      title: 'Equal angles (slerp)',
      alt: 'Rays at equal angles divide the arc evenly',
    },
  },
  controls: {
    span: defineAngleSlider('Angle Ω', 60, 130),
    segmentCount: { label: 'Segments', min: 2, max: 7 },
  },
  draw({ span, segmentCount }, panels) {
    for (const [panel, angles] of [
      [panels.lerp, divideChord(span, segmentCount)],
      [panels.slerp, divideArc(span, segmentCount)],
    ] as const) {
      panel.setOverlay(drawChord(angles, { hasLabels: true, spanSymbol: 'Ω' }));
      panel.caption.textContent = `max ÷ min arc = ${formatFixed(getGapRatio(angles))}`;
    }
    return {};
  },
});

const SMALL_AREA_RGB: Vec3 = [38, 104, 214];
const MEAN_AREA_RGB: Vec3 = [244, 240, 232];
const LARGE_AREA_RGB: Vec3 = [222, 64, 38];
/** The relative deviation from the mean area at which the colour scale saturates. */
const MAX_DEVIATION = 0.25;

const getAreaColors = memoize(async (shape: Shape, method: Method, frequency: number) => {
  const { triangles } = await createTriangleMesh({ shape, method, frequency });
  const meanArea = triangles.reduce((sum, { area }) => sum + area, 0) / triangles.length;
  const channels = triangles.flatMap(({ area }) => {
    const t = clamp((area / meanArea - 1) / MAX_DEVIATION, -1, 1);
    return lerp(MEAN_AREA_RGB, t < 0 ? SMALL_AREA_RGB : LARGE_AREA_RGB, Math.abs(t));
  });
  return new Uint8Array(channels);
});

const getAreaRatio = memoize(
  async (shape: Shape, method: Method, frequency: number) =>
    (await measureMesh({ shape, method, frequency })).areaRatio,
);

const definePanel = (title: Method) => ({ title, alt: `The ${title} sphere, coloured by area` });

const methods = defineFigure({
  initialState: { shape: 'icosphere' as Shape, level: 3, yaw: 20, pitch: 25 },
  panels: {
    projected: definePanel('projected'),
    recursive: definePanel('recursive'),
    geodesic: definePanel('geodesic'),
    even: definePanel('even'),
  },
  controls: {
    shape: { label: 'Shape', choices: SHAPES },
    level: { label: 'Frequency', min: 1, max: 5, format: (level) => `${2 ** level}` },
  },
  actions: {
    'Top view': () => ({ yaw: 0, pitch: 90 }),
    'Back view': () => ({ yaw: 180, pitch: 0 }),
    'Side view': () => ({ yaw: 90, pitch: 0 }),
  },
  onDrag: rotateByDrag,
  async draw({ shape, level, ...view }, panels) {
    const frequency = 2 ** level;
    const style = { ...OUTLINED, ambient: 0.86, diffuse: 0.16, edgeColor: '#10254a40' };
    for (const method of METHODS) {
      const panel = panels[method];
      const faceColors = await getAreaColors(shape, method, frequency);
      await panel.renderSphere({ ...style, ...view, shape, method, frequency, faceColors });
      panel.caption.textContent = formatFixed(await getAreaRatio(shape, method, frequency), 3);
    }
    return {};
  },
});

const MAX_FREQUENCY = 32;
const TICK_COUNT = 4;
const CURVE_COLORS = { projected: 'coral', recursive: 'violet', geodesic: 'green', even: 'blue' };

const plot = defineFigure({
  initialState: { shape: 'icosphere' as Shape, frequency: 8 },
  panels: { chart: { alt: 'Area ratio against frequency for the four methods', width: 620 } },
  controls: {
    shape: { label: 'Shape', choices: SHAPES },
    frequency: { label: 'Frequency', min: 1, max: MAX_FREQUENCY },
  },
  async draw({ shape, frequency }, { chart }) {
    const tickStep = shape === 'icosphere' ? 0.25 : 1;
    const toPanel = (n: number, ratio: number): Vec2 => [
      -245 + (385 * (n - 1)) / (MAX_FREQUENCY - 1),
      135 - (285 * (ratio - 1)) / (tickStep * TICK_COUNT),
    ];
    const curves = await Promise.all(
      METHODS.map(async (method) => {
        const frequencies = createArray(MAX_FREQUENCY, (index) => index + 1).filter(
          (n) => method !== 'recursive' || Number.isInteger(Math.log2(n)),
        );
        const ratios = await Promise.all(frequencies.map((n) => getAreaRatio(shape, method, n)));
        const points = frequencies.map((n, index) => toPanel(n, ratios[index]));
        const currentRatio: number | undefined = ratios[frequencies.indexOf(frequency)];
        return { method, points, end: points[points.length - 1], currentRatio };
      }),
    );

    let labelY = -Infinity;
    chart.setOverlay(
      drawLabel([-300, -182], 'max ÷ min triangle area', 'muted start'),
      drawLabel([-40, 186], 'frequency', 'muted'),
      createArray(TICK_COUNT + 1, (index) => 1 + index * tickStep).map((ratio) => [
        drawLine(toPanel(1, ratio), toPanel(MAX_FREQUENCY, ratio), 'faint'),
        drawLabel(translate(toPanel(1, ratio), -10, 0), ratio, 'muted end'),
      ]),
      [1, 4, 8, 16, 24, 32].map((n) => drawLabel(translate(toPanel(n, 1), 0, 22), n, 'muted')),
      drawLine(
        toPanel(frequency, 1),
        toPanel(frequency, 1 + tickStep * TICK_COUNT),
        'muted dashed',
      ),
      curves
        .toSorted((a, b) => a.end[1] - b.end[1])
        .map(({ method, points, currentRatio, end }) => {
          const color = CURVE_COLORS[method];
          labelY = Math.max(end[1], labelY + 24);
          return [
            drawPolyline(points, `bold ${color}`),
            currentRatio !== undefined && drawPoint(toPanel(frequency, currentRatio), color, 6),
            drawLabel([end[0] + 12, labelY], method, `start ${color}`),
          ];
        }),
    );
    return Object.fromEntries(
      curves.map(({ method, currentRatio }) => [
        method,
        currentRatio ? formatFixed(currentRatio, 3) : 'n/a',
      ]),
    );
  },
});

export const figures = { interpolation, methods, plot };
