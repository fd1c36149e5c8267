import { projectFaces, renderPixels, type Sphere } from 'lowpoly-sphere';
import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { clamp, createArray, type Vec2 } from '../figure/math.ts';
import { drawLabel, fillPolygon, getRectanglePoints, strokePolygon } from '../figure/svg.ts';
import { BLUE, GOLD, PLANET } from '../sphere-styles.ts';

export { default as html } from './speed.md';

const SEAM_IMAGE_SIZE = 96;
const FILL_MODES = ['fill', 'fill + stroke', 'add coverage'] as const;

const seams = defineFigure({
  initialState: { mode: 'fill' as (typeof FILL_MODES)[number], yaw: 20, pitch: 15 },
  panels: {
    image: { alt: 'A dark sphere on yellow, magnified so that its pixels show', zoom: 0.85 },
  },
  controls: { mode: { label: 'Method', choices: FILL_MODES } },
  onDrag: rotateByDrag,
  async draw({ mode, ...view }, { image }) {
    const size = { width: SEAM_IMAGE_SIZE, height: SEAM_IMAGE_SIZE };
    const scene = { ...size, ...view, frequency: 2, color: '#2553b8', background: '#ffe9a8' };
    const [{ faces }, { data }] = await Promise.all([projectFaces(scene), renderPixels(scene)]);
    const context = image.getContext();
    Object.assign(image.canvas, size, { className: 'pixelated' });
    if (mode === 'add coverage') {
      context.putImageData(new ImageData(data, SEAM_IMAGE_SIZE), 0, 0);
      return {};
    }
    context.fillStyle = scene.background;
    context.fillRect(0, 0, SEAM_IMAGE_SIZE, SEAM_IMAGE_SIZE);
    context.lineJoin = 'round';
    for (const { points, color } of faces) {
      const path = new Path2D(`M${points.join('L')}Z`);
      context.fillStyle = context.strokeStyle = color;
      context.fill(path);
      if (mode === 'fill + stroke') context.stroke(path);
    }
    return {};
  },
});

const PIXEL_COUNT = 9;
const CELL_SIZE = 66;
const SAMPLE_COUNT = 100;
/** The value that is drawn fully opaque. */
const MAX_VALUE = 150;

/** An edge that crosses the scanline from `topX` to `bottomX`, with the value to its right. */
interface Edge {
  topX: number;
  bottomX: number;
  value: number;
}

/** Returns the fraction of pixel `x` that is right of `edge`, by numerical integration. */
function getCoverage({ topX, bottomX }: Edge, x: number) {
  const samples = createArray(SAMPLE_COUNT, (index) =>
    clamp(x + 1 - topX - ((bottomX - topX) * (index + 0.5)) / SAMPLE_COUNT, 0, 1),
  );
  return samples.reduce((sum, sample) => sum + sample) / SAMPLE_COUNT;
}

const scanline = defineFigure({
  initialState: { edgeX: 5.3, slope: 1.2 },
  panels: {
    pixels: {
      alt: 'Two faces crossing a scanline, the deltas at their edges, and the prefix sum',
      width: 620,
    },
  },
  controls: {
    edgeX: { label: 'Edge x', min: 3, max: 6, step: 0.02 },
    slope: { label: 'Slope', min: 0, max: 2, step: 0.02 },
  },
  draw({ edgeX, slope }, { pixels }) {
    const edges: Edge[] = [
      { topX: 1.5, bottomX: 1.5, value: 40 },
      { topX: edgeX + slope / 2, bottomX: edgeX - slope / 2, value: 100 },
      { topX: PIXEL_COUNT, bottomX: PIXEL_COUNT, value: 0 },
    ];
    const faces = [0, 1].map((index) => ({ left: edges[index], right: edges[index + 1] }));
    const values = createArray(PIXEL_COUNT, (x) =>
      Math.round(
        faces.reduce(
          (sum, { left, right }) =>
            sum + left.value * (getCoverage(left, x) - getCoverage(right, x)),
          0,
        ),
      ),
    );

    const toPanel = (x: number, row: number, y: number): Vec2 => [
      (x - PIXEL_COUNT / 2) * CELL_SIZE,
      130 * row - 150 + y * CELL_SIZE,
    ];
    const getCell = (x: number, row: number) =>
      getRectanglePoints(toPanel(x, row, 0), CELL_SIZE, CELL_SIZE);
    pixels.setOverlay(
      ['Two faces, with values 40 and 100', 'Accumulation buffer', 'Prefix sum'].map((title, row) =>
        drawLabel(toPanel(0, row, -0.35), title, 'muted start'),
      ),
      faces.map(({ left, right }) => {
        const top = [left, right].map(({ topX }) => toPanel(topX, 0, 0));
        const bottom = [right, left].map(({ bottomX }) => toPanel(bottomX, 0, 1));
        return fillPolygon([...top, ...bottom], BLUE, left.value / MAX_VALUE, 'source-face');
      }),
      values.map((value, x) => {
        const delta = value - (values[x - 1] ?? 0);
        return [
          delta !== 0 && [
            fillPolygon(getCell(x, 1), GOLD, 0.35, ''),
            drawLabel(toPanel(x + 0.5, 1, 0.5), `+${delta}`, 'no-halo delta'),
          ],
          fillPolygon(getCell(x, 2), BLUE, value / MAX_VALUE, ''),
          drawLabel(toPanel(x + 0.5, 2, 0.5), value, 'no-halo sum'),
          createArray(3, (row) => strokePolygon(getCell(x, row), 'muted')),
        ];
      }),
    );
    return {};
  },
});

const MAX_TIMED_FRAME_COUNT = 40;
const TIMING_BUDGET_MS = 60;

/** Returns the mean milliseconds per frame over a batch, because browsers coarsen their clocks. */
function measureFrameTime(sphere: Sphere, context: CanvasRenderingContext2D) {
  const { yaw } = sphere.options;
  const startTime = performance.now();
  let frameCount = 0;
  do {
    sphere.set({ yaw: yaw + ++frameCount / 100 });
    sphere.render();
    // Canvas drawing is deferred; a readback flushes it.
    context.getImageData(0, 0, 1, 1);
  } while (frameCount < MAX_TIMED_FRAME_COUNT && performance.now() - startTime < TIMING_BUDGET_MS);
  return (performance.now() - startTime) / frameCount;
}

const defineFaceCountSlider = (minLevel: number, maxLevel: number) => ({
  label: 'Faces',
  min: minLevel,
  max: maxLevel,
  format: (level: number) => formatInteger(20 * 4 ** level),
});
const formatDuration = (ms: number) => `${formatFixed(ms, ms < 10 ? 2 : 0)}\u00a0ms`;

const benchmark = defineFigure({
  initialState: { level: 3, yaw: 20 },
  panels: {
    paths: { title: 'Paths', alt: 'A sphere drawn with one canvas path for each face' },
    pixels: { title: 'Pixels', alt: 'The same sphere drawn by the rasteriser' },
  },
  controls: { level: defineFaceCountSlider(0, 5) },
  actions: { 'Measure again': ({ yaw }) => ({ yaw: (yaw + 20) % 360 }) },
  async draw({ level, yaw }, panels) {
    const frameTimes = { paths: 0, pixels: 0 };
    for (const renderer of ['paths', 'pixels'] as const) {
      const context = panels[renderer].getContext();
      const options = { renderer, yaw, pitch: 15, frequency: 2 ** level, color: BLUE };
      const sphere = await panels[renderer].renderSphere(options);
      context.getImageData(0, 0, 1, 1);
      frameTimes[renderer] = measureFrameTime(sphere, context);
      panels[renderer].caption.textContent = `${formatDuration(frameTimes[renderer])} per frame`;
    }
    const ratio = frameTimes.paths / frameTimes.pixels;
    const { width, height } = panels.pixels.canvas;
    return {
      Canvas: `${width} × ${height} pixels`,
      'Faster here': `${ratio > 1 ? 'pixels' : 'paths'}, ${formatFixed(Math.max(ratio, 1 / ratio), 1)}×`,
    };
  },
});

const cache = defineFigure({
  initialState: { yaw: 20, seaLevel: 0.55 },
  panels: { mesh: { alt: 'A finely subdivided planet' } },
  controls: {
    yaw: defineAngleSlider('Yaw', -180, 180),
    seaLevel: defineFractionSlider('Sea level'),
  },
  async draw(state, { mesh }) {
    const isCached = Math.abs((mesh.sphere?.options.seaLevel ?? -1) - state.seaLevel) < 1e-6;
    const startTime = performance.now();
    const sphere = await mesh.renderSphere({ ...PLANET, ...state, frequency: 64 });
    return {
      'Last frame': formatDuration(performance.now() - startTime),
      Mesh: isCached ? 'cached' : 'rebuilt',
      Faces: formatInteger(sphere.stats.faces),
    };
  },
});

const worker = defineFigure({
  initialState: { level: 6, yaw: 20, pitch: 15 },
  panels: {
    mainThread: { title: 'Main thread', alt: 'A sphere drawn on the main thread' },
    workerThread: { title: 'Web Worker', alt: 'The same sphere drawn by a worker' },
  },
  controls: { level: defineFaceCountSlider(3, 7) },
  onDrag: rotateByDrag,
  async draw({ level, ...view }, { mainThread, workerThread }) {
    for (const panel of [workerThread, mainThread]) {
      const options = {
        ...view,
        frequency: 2 ** level,
        pattern: 'position',
        worker: panel === workerThread,
      } as const;
      // Excludes initialisation from the measurement.
      if (!panel.sphere) await panel.renderSphere({ ...options, yaw: 0 });
      const startTime = performance.now();
      await panel.renderSphere(options);
      panel.caption.textContent = `blocks ${formatDuration(performance.now() - startTime)}`;
    }
    await workerThread.sphere?.settled();
    return {};
  },
});

export const figures = { seams, scanline, benchmark, cache, worker };
