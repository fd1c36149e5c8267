import { createProjector, isVisibleOnSphere, rotateToView } from '../figure/camera.ts';
import { defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatVector } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import {
  createArray,
  distance,
  getCentroid,
  length,
  ORIGIN,
  scale,
  type Vec3,
} from '../figure/math.ts';
import {
  drawBadge,
  drawLine,
  drawPoint,
  drawPolyline,
  drawSymbol,
  fillPolygon,
} from '../figure/svg.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { BLUE, CORAL, GOLD, GREEN, OUTLINED } from '../sphere-styles.ts';

export { default as html } from './corners.md';

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const QUADRANT_SIGNS = [
  [1, 1],
  [1, -1],
  [-1, -1],
  [-1, 1],
] as const;

/** Returns a point of rectangle 0, 1 or 2: a cyclic permutation of (0, `short`, `long`). */
function getRectanglePoint(rectangle: number, short: number, long: number): Vec3 {
  const getCoordinate = (axis: number) => [0, short, long][(axis + rectangle) % 3];
  return [getCoordinate(0), getCoordinate(1), getCoordinate(2)];
}

const rectangles = defineFigure({
  initialState: { ratio: 2.2, yaw: 28, pitch: 18 },
  panels: { mesh: { alt: 'Three perpendicular rectangles whose vertices are joined by edges' } },
  controls: {
    ratio: {
      label: 'Aspect ratio r',
      min: 1,
      max: 2.6,
      step: 0.002,
      format: (ratio) => formatFixed(ratio, 3),
    },
  },
  actions: { 'Use the golden ratio': () => ({ ratio: GOLDEN_RATIO }) },
  onDrag: rotateByDrag,
  draw(state, { mesh }) {
    const project = createProjector(state);
    const getDepth = (points: Vec3[]) => rotateToView(getCentroid(points), state)[2];
    const short = 1 / Math.hypot(1, state.ratio);
    const long = short * state.ratio;

    // Intersecting rectangles cannot be depth-sorted, but their quadrants can.
    const quadrants = [CORAL, GREEN, BLUE].flatMap((color, rectangle) =>
      QUADRANT_SIGNS.map(([u, v]) => {
        const getPoint = (s: number, t: number) =>
          getRectanglePoint(rectangle, s * short, t * long);
        const vertex = getPoint(u, v);
        const points = [ORIGIN, getPoint(u, 0), vertex, getPoint(0, v)];
        return { color, rectangle, vertex, points, shortSideEnd: getPoint(-u, v) };
      }),
    );
    const edgeLength = distance(quadrants[0].vertex, quadrants[4].vertex);
    const edges = quadrants.flatMap((from, index) => [
      { ends: [from.vertex, from.shortSideEnd], className: 'gold bold' },
      ...quadrants
        .slice(index)
        .filter((to) => to.rectangle !== from.rectangle)
        .filter((to) => distance(from.vertex, to.vertex) < edgeLength + 1e-9)
        .map((to) => ({ ends: [from.vertex, to.vertex], className: '' })),
    ]);
    const drawEdges = (isNear: boolean) =>
      edges
        .filter(({ ends }) => getDepth(ends) > 0 === isNear)
        .map(({ ends, className }) =>
          drawPolyline(ends.map(project), isNear ? className : `${className} faded`),
        );
    const longSideEnd = project(getRectanglePoint(0, short, 0));

    mesh.setOverlay(
      drawEdges(false),
      quadrants
        .toSorted((a, b) => getDepth(a.points) - getDepth(b.points))
        .map(({ points, color }) => fillPolygon(points.map(project), color, 0.82, '')),
      drawEdges(true),
      drawLine(longSideEnd, project(quadrants[0].vertex), 'violet bold'),
      quadrants.map(({ vertex }) =>
        drawPoint(project(vertex), getDepth([vertex]) < -0.3 ? 'faded' : ''),
      ),
      drawSymbol(project(getRectanglePoint(0, short + 0.1, long / 2)), 'r', 'violet'),
    );
    return {
      'Short sides': formatFixed(2, 3),
      'Other edges': formatFixed(edgeLength / short, 3),
      Faces: Math.abs(edgeLength / short - 2) < 5e-4 ? 'all equilateral' : 'not equilateral',
    };
  },
});

const faces = defineFigure({
  initialState: { opacity: 0.35, yaw: 20, pitch: 15 },
  panels: { mesh: { alt: 'A translucent icosahedron around its three golden rectangles' } },
  controls: { opacity: defineFractionSlider('Face opacity') },
  onDrag: rotateByDrag,
  async draw(state, { mesh }) {
    const style = { ...OUTLINED, color: '#dfe8f5', edgeColor: '#6b7a93', edgeWidth: 1.5 };
    await mesh.renderSphere({ ...style, ...state, frequency: 1, scaffold: true });
    return { Vertices: '12', Edges: '30', Faces: '20' };
  },
});

const INDICES_ZOOM = 0.94;

const indices = defineFigure({
  initialState: { face: 1, yaw: -12, pitch: 23 },
  panels: {
    mesh: { alt: 'An icosahedron with numbered vertices and one gold face', zoom: INDICES_ZOOM },
  },
  controls: { face: { label: 'Face', min: 0, max: 19 } },
  onDrag: rotateByDrag,
  onPick: (face) => ({ face }),
  async draw({ face, ...view }, { mesh }) {
    const { vertices, triangles } = await createTriangleMesh({ frequency: 1 });
    const project = createProjector(view, INDICES_ZOOM);
    const frontTriangles = triangles.filter(({ normal, center }) =>
      isVisibleOnSphere(scale(normal, 1 / length(center)), view),
    );
    const selected = triangles[face];
    const faceColors = createArray(20, (index) => (index === face ? GOLD : BLUE));
    const drawBadges = (isFront: boolean) =>
      vertices.map(
        (vertex, index) =>
          frontTriangles.some(({ indices }) => indices.includes(index)) === isFront &&
          drawBadge(
            project(vertex),
            index,
            `${selected.indices.includes(index) ? 'gold' : ''} ${isFront ? '' : 'occluded'}`,
          ),
      );
    await mesh.renderSphere({ ...OUTLINED, ...view, frequency: 1, faceColors });
    mesh.setOverlay(
      !frontTriangles.includes(selected) &&
        fillPolygon(selected.corners.map(project), GOLD, 0.35, 'face dashed'),
      drawBadges(false),
      drawBadges(true),
    );
    return {
      [`Face ${face}`]: selected.indices.join(', '),
      ...Object.fromEntries(
        selected.indices.map((index) => [`Vertex ${index}`, formatVector(vertices[index])]),
      ),
    };
  },
});

export const figures = { rectangles, faces, indices };
