import { createProjector, rotateToView } from '../figure/camera.ts';
import { defineAngleSlider, defineFigure } from '../figure/figure.ts';
import { formatFixed, formatVector } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { distance, normalize, ORIGIN, sampleCurve, type Vec2, type Vec3 } from '../figure/math.ts';
import {
  drawArrow,
  drawLabel,
  drawLine,
  drawPoint,
  drawPolyline,
  drawSymbol,
  fillPolygon,
  strokeCircle,
  translate,
} from '../figure/svg.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { BLUE, OUTLINED } from '../sphere-styles.ts';

export { default as html } from './camera.md';

const CUBE_VERTEX = normalize([1, 1, 1]);
const TRANSLUCENT_BOX = {
  ...OUTLINED,
  shape: 'box',
  opacity: 0.45,
  edges: 'all',
  edgeColor: '#5b8fd6',
  edgeWidth: 1.5,
} as const;

const rotation = defineFigure({
  initialState: { yaw: -25, pitch: 20 },
  panels: {
    mesh: { alt: 'A cube with its axes, and the circles that one vertex follows', zoom: 0.8 },
  },
  controls: {
    yaw: defineAngleSlider('Yaw α', -180, 180),
    pitch: defineAngleSlider('Pitch β', -90, 90),
  },
  onDrag: rotateByDrag,
  async draw(view, { mesh }) {
    const project = (point: Vec3, patch = {}) => createProjector({ ...view, ...patch }, 0.8)(point);
    await mesh.renderSphere({ ...TRANSLUCENT_BOX, ...view });
    mesh.setOverlay(
      drawPolyline(
        sampleCurve(0, 360, (yaw) => project(CUBE_VERTEX, { yaw })),
        'green dashed',
      ),
      drawPolyline(
        sampleCurve(0, 360, (pitch) => project(CUBE_VERTEX, { pitch })),
        'coral dashed',
      ),
      drawSymbol(translate(project(CUBE_VERTEX, { yaw: -135 }), -14, 0), 'α', 'green'),
      drawSymbol(translate(project(CUBE_VERTEX, { pitch: 130 }), 0, 18), 'β', 'coral'),
      drawArrow([0, 0], project([1.15, 0, 0]), 'coral', 'x'),
      drawArrow([0, 0], project([0, 1.15, 0]), 'green', 'y'),
      drawArrow([0, 0], project([0, 0, 1.15]), 'blue', 'z'),
      drawPoint(project(CUBE_VERTEX), 'gold', 8),
    );
    return {
      'Model space': formatVector(CUBE_VERTEX),
      'View space': formatVector(rotateToView(CUBE_VERTEX, view)),
    };
  },
});

const SIDE_VIEW_SCALE = 96;
const IMAGE_PLANE_Z = 1.1;
/** The z at the right edge of the side view. A more distant eye is off the panel. */
const MAX_VISIBLE_Z = 5;

/** Projects to a view along the x axis, in which z runs to the right. */
const toSideView = ([, y, z]: Vec3): Vec2 => [-200 + z * SIDE_VIEW_SCALE, -y * SIDE_VIEW_SCALE];

const projection = defineFigure({
  initialState: {
    projection: 'perspective' as 'perspective' | 'orthographic',
    logDistance: 0.5,
    yaw: -25,
    pitch: 20,
  },
  panels: {
    side: {
      title: 'Side view',
      alt: 'Rays from the vertices of a cube, through the image plane, to the eye',
      width: 600,
    },
    image: { title: 'Projected image', alt: 'The cube as the camera sees it' },
  },
  controls: {
    projection: { label: 'Projection', choices: ['perspective', 'orthographic'] },
    logDistance: {
      label: 'Distance D',
      min: 0.15,
      max: 2.3,
      step: 0.01,
      format: (exponent) => formatFixed(10 ** exponent, 1),
    },
  },
  onDrag: rotateByDrag,
  async draw({ logDistance, projection, ...view }, { side, image }) {
    const cameraDistance = 10 ** logDistance;
    const { vertices, triangles } = await createTriangleMesh({ shape: 'box' });
    const toView = (point: Vec3) => rotateToView(normalize(point), view);
    const viewVertices = vertices.map(toView);
    const isPerspective = projection === 'perspective';
    const rayEndZ = Math.min(cameraDistance, MAX_VISIBLE_Z);
    const rayEnd = toSideView([0, 0, rayEndZ]);
    const getRayPoint = ([, y, z]: Vec3, atZ: number) =>
      toSideView([0, isPerspective ? (y * (cameraDistance - atZ)) / (cameraDistance - z) : y, atZ]);

    await image.renderSphere({ ...TRANSLUCENT_BOX, ...view, projection, cameraDistance });
    side.setOverlay(
      strokeCircle(toSideView(ORIGIN), SIDE_VIEW_SCALE, 'faint dashed'),
      triangles.map(({ corners }) =>
        fillPolygon(corners.map(toView).map(toSideView), BLUE, 0.2, ''),
      ),
      viewVertices.map((from, index) =>
        viewVertices
          .slice(index + 1)
          .map(
            (to) => distance(from, to) < 1.2 && drawLine(toSideView(from), toSideView(to), 'blue'),
          ),
      ),
      viewVertices.map((vertex) =>
        drawLine(toSideView(vertex), getRayPoint(vertex, rayEndZ), 'gold'),
      ),
      drawLine(toSideView([0, 1.3, IMAGE_PLANE_Z]), toSideView([0, -1.3, IMAGE_PLANE_Z]), 'bold'),
      drawLabel(toSideView([0, 1.55, IMAGE_PLANE_Z]), 'image plane'),
      viewVertices.map((vertex) => [
        drawPoint(toSideView(vertex), 'blue'),
        drawPoint(getRayPoint(vertex, IMAGE_PLANE_Z), 'gold'),
      ]),
      isPerspective &&
        (cameraDistance > MAX_VISIBLE_Z
          ? drawLabel(translate(rayEnd, 0, -120), 'eye →', 'end')
          : [drawPoint(rayEnd, '', 8), drawLabel(translate(rayEnd, 0, -26), 'eye')]),
      drawArrow(toSideView([0, -1.55, 0]), toSideView([0, -1.55, rayEndZ]), 'violet'),
      drawSymbol(toSideView([0, -1.82, rayEndZ / 2]), 'D', 'violet'),
    );
    const depths = viewVertices.map(([, , z]) => cameraDistance - z);
    const ratio = isPerspective ? Math.max(...depths) / Math.min(...depths) : 1;
    return { 'Scale at the nearest vertex ÷ at the farthest': formatFixed(ratio) };
  },
});

export const figures = { rotation, projection };
