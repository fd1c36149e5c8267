import { createProjector } from '../figure/camera.ts';
import {
  CHORD_PANEL_WIDTH,
  divideArc,
  divideChord,
  drawChord,
  getGapRatio,
} from '../figure/chord.ts';
import { defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { createArray, type Vec2 } from '../figure/math.ts';
import { drawBadge, drawLabel, drawPolyline, fillPolygon } from '../figure/svg.ts';
import { BLUE, CORAL, GOLD, GREEN, OUTLINED, VIOLET } from '../sphere-styles.ts';
import { createNet, NET_PANEL_WIDTH } from './net.ts';

export { default as html } from './frequency.md';

const STRIP_COLORS = [BLUE, GREEN, GOLD, CORAL, VIOLET];
const SHAPES = { octahedron: 'octasphere', icosahedron: 'icosphere' } as const;
type Base = keyof typeof SHAPES;
const BASE_CHOICE = { label: 'Base polyhedron', choices: Object.keys(SHAPES) };

const normalization = defineFigure({
  initialState: { level: 2 },
  panels: {
    projected: {
      width: CHORD_PANEL_WIDTH,
      title: 'Once, at the end',
      alt: 'Equal segments of a chord, normalised to unequal arcs',
    },
    recursive: {
      width: CHORD_PANEL_WIDTH,
      title: 'At every level',
      alt: 'An arc bisected repeatedly into equal parts',
    },
  },
  controls: { level: { label: 'Subdivision level', min: 0, max: 3 } },
  draw({ level }, { projected, recursive }) {
    const coarserLevels = createArray(level, (coarser) => divideArc(90, 2 ** coarser));
    for (const [panel, angles, options] of [
      [projected, divideChord(90, 2 ** level), {}],
      [recursive, divideArc(90, 2 ** level), { coarserLevels }],
    ] as const) {
      panel.setOverlay(drawChord(angles, { hasLabels: true, ...options }));
      panel.caption.textContent = `max ÷ min arc = ${formatFixed(getGapRatio(angles))}`;
    }
    return {};
  },
});

const strips = defineFigure({
  initialState: { base: 'octahedron' as Base, frequency: 3, roundness: 0, yaw: -70, pitch: 20 },
  panels: {
    mesh: { alt: 'The polyhedron, with one colour for each strip', zoom: 0.92 },
    net: { alt: 'The strips laid flat side by side', width: NET_PANEL_WIDTH },
  },
  controls: {
    base: BASE_CHOICE,
    frequency: { label: 'Frequency n', min: 1, max: 9 },
    roundness: defineFractionSlider('Roundness'),
  },
  onDrag: rotateByDrag,
  async draw({ base, frequency, roundness, ...view }, { mesh, net }) {
    const shape = SHAPES[base];
    const { triangles, faceStrips, vertexCount } = await createNet(shape, frequency);
    const faceColors = faceStrips.map((strip) => STRIP_COLORS[strip]);
    await mesh.renderSphere({ ...OUTLINED, ...view, shape, frequency, roundness, faceColors });
    const pole = createProjector(view, 0.92)([0, view.pitch < 0 ? -1 : 1, 0]);
    mesh.setOverlay(drawBadge(pole, view.pitch < 0 ? 'S' : 'N'));
    net.setOverlay(triangles.map(({ points, strip }) => fillPolygon(points, STRIP_COLORS[strip])));
    return { Vertices: formatInteger(vertexCount), Triangles: formatInteger(triangles.length) };
  },
});

const indexing = defineFigure({
  initialState: { base: 'octahedron' as Base, frequency: 3, fraction: 0.16 },
  panels: { net: { alt: 'One strip, with the index of every vertex' } },
  controls: {
    base: BASE_CHOICE,
    frequency: { label: 'Frequency n', min: 1, max: 5 },
    fraction: {
      label: 'Vertex',
      min: 0,
      max: 1,
      step: 0.002,
      format: (fraction) => `${formatFixed(100 * fraction, 0)}%`,
    },
  },
  async draw({ base, frequency: n, fraction }, { net }) {
    const { triangles, vertices, vertexCount } = await createNet(SHAPES[base], n);
    const rowCount = base === 'octahedron' ? n : 2 * n;
    const getAddress = (index: number) => ({
      strip: Math.floor(index / (rowCount * n)),
      row: Math.floor(index / n) % rowCount,
      column: (index % n) + 1,
    });
    // The two poles are last, and belong to no strip.
    const selectedIndex = Math.round(fraction * (vertexCount - 3));
    const { strip, row, column } = getAddress(selectedIndex);
    const stripVertices = vertices.filter((vertex) => vertex.strip === strip);
    const ownedVertices = stripVertices.filter(({ index }) => getAddress(index).strip === strip);

    // Stretches the strip to the panel, so that three-digit indices fit at 360 px.
    const stretchAxis = (point: Vec2, axis: 0 | 1) => {
      const values = stripVertices.map((vertex) => vertex.point[axis]);
      const [min, max] = [Math.min(...values), Math.max(...values)];
      return 368 * ((point[axis] - min) / (max - min) - 0.5);
    };
    const stretch = (point: Vec2): Vec2 => [0.9 * stretchAxis(point, 0), stretchAxis(point, 1)];
    const drawGridLine = (key: 'row' | 'column', value: number, color: string) =>
      drawPolyline(
        ownedVertices
          .filter(({ index }) => getAddress(index)[key] === value)
          .sort((a, b) => a.index - b.index)
          .map(({ point }) => stretch(point)),
        `${color} bold`,
      );
    net.setOverlay(
      triangles.map(
        (triangle) =>
          triangle.strip === strip &&
          fillPolygon(triangle.points.map(stretch), STRIP_COLORS[strip], 0.2, 'face faint'),
      ),
      drawGridLine('row', row, 'coral'),
      drawGridLine('column', column, 'green'),
      stripVertices.map((vertex) =>
        vertex.index === selectedIndex
          ? drawBadge(stretch(vertex.point), vertex.index, 'gold')
          : drawLabel(
              stretch(vertex.point),
              vertex.index,
              ownedVertices.includes(vertex) ? 'strong' : 'muted italic',
            ),
      ),
    );
    return {
      Strip: `${strip}`,
      Row: `${row}`,
      Column: `${column}`,
      Index: `(${strip} · ${rowCount} + ${row}) · ${n} + ${column} − 1 = ${selectedIndex}`,
    };
  },
});

export const figures = { normalization, strips, indexing };
