import { projectFaces } from 'lowpoly-sphere';
import { createProjector, PANEL_SIZE, rotateToView } from '../figure/camera.ts';
import { defineAngleSlider, defineFigure } from '../figure/figure.ts';
import { formatFixed, formatInteger } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { cosDegrees, createArray, fromPolar, sampleCurve, type Vec2 } from '../figure/math.ts';
import {
  drawArrow,
  drawPoint,
  drawPolyline,
  drawSymbol,
  fillPolygon,
  strokePolygon,
  translate,
} from '../figure/svg.ts';
import { BLUE, GOLD } from '../sphere-styles.ts';

export { default as html } from './painter.md';

const VERTEX_SYMBOLS = [
  ['A', 'violet'],
  ['B', 'green'],
  ['C', 'blue'],
];

const winding = defineFigure({
  initialState: { yaw: 40, pitch: -12 },
  panels: { triangle: { alt: 'A triangle with vertices A, B and C, and its normal' } },
  controls: { yaw: defineAngleSlider('Yaw', -180, 180) },
  onDrag: rotateByDrag,
  draw(view, { triangle }) {
    const project = createProjector(view);
    const projectPolar = (radius: number, angle: number) => {
      const [x, y] = fromPolar([0, 0], radius, -angle);
      return project([x, -y, 0]);
    };
    const points = createArray(3, (index) => projectPolar(0.9, 120 * index));
    const isFrontFacing = rotateToView([0, 0, 1], view)[2] > 0;
    const normalArrow = drawArrow([0, 0], project([0, 0, 0.85]), 'coral', 'N');
    triangle.setOverlay(
      !isFrontFacing && normalArrow,
      fillPolygon(points, isFrontFacing ? BLUE : '#7c8ba3', isFrontFacing ? 0.45 : 0.7),
      drawPolyline(
        sampleCurve(20, 290, (angle) => projectPolar(0.28, angle)),
        'bold',
      ),
      drawArrow(projectPolar(0.28, 285), projectPolar(0.28, 320)),
      VERTEX_SYMBOLS.map(([symbol, color], index) => [
        drawPoint(points[index], color, 7),
        drawSymbol(translate(points[index], 0, index ? 22 : -22), symbol, color),
      ]),
      isFrontFacing && normalArrow,
    );
    return {
      'Winding on screen': isFrontFacing ? 'counter-clockwise' : 'clockwise',
      'You see': isFrontFacing ? 'the front face' : 'the back face',
    };
  },
});

const culling = defineFigure({
  initialState: { eyeDistance: 3, rotation: 8 },
  panels: {
    section: {
      alt: 'A cross-section of a sphere: only faces whose normals point towards the eye are drawn',
      width: 640,
    },
  },
  controls: {
    eyeDistance: { label: 'Distance', min: 1.4, max: 4, step: 0.02 },
    rotation: defineAngleSlider('Rotation', 0, 90),
  },
  draw({ eyeDistance, rotation }, { section }) {
    const [center, radius, faceCount] = [[-155, 0] as Vec2, 110, 16];
    const eye = translate(center, radius * eyeDistance, 0);
    const halfAngle = 180 / faceCount;
    const faces = createArray(faceCount, (index) => {
      const angle = rotation + 2 * halfAngle * index;
      return {
        angle,
        ends: [-halfAngle, halfAngle].map((offset) => fromPolar(center, radius, angle + offset)),
        isFrontFacing: eyeDistance * cosDegrees(angle - 90) > cosDegrees(halfAngle),
      };
    });
    const frontFaces = faces.filter((face) => face.isFrontFacing);
    section.setOverlay(
      fillPolygon(
        faces.map(({ ends }) => ends[0]),
        BLUE,
        0.12,
        '',
      ),
      frontFaces.map(({ ends }) => fillPolygon([...ends, eye], GOLD, 0.2, '')),
      faces.map(({ angle, ends, isFrontFacing }) => [
        drawPolyline(ends, isFrontFacing ? 'blue bold' : 'muted dashed'),
        drawArrow(
          fromPolar(center, radius * cosDegrees(halfAngle), angle),
          fromPolar(center, radius + 36, angle),
          isFrontFacing ? 'coral' : 'muted faded',
          angle === frontFaces[0].angle ? 'N' : '',
        ),
      ]),
      drawPoint(eye, 'gold', 8),
      drawSymbol(translate(eye, 0, -30), 'E', 'gold'),
    );
    return { Drawn: `${frontFaces.length}`, Culled: `${faceCount - frontFaces.length}` };
  },
});

/** Larger than the panel, because only the highest peak reaches the bounding sphere. */
const IMAGE_SIZE = PANEL_SIZE + 40;
const ORDERS = ['sorted', 'reversed', 'unsorted'] as const;
const ROUGH_TERRAIN = {
  frequency: 6,
  relief: 0.4,
  seaLevel: 0.3,
  pattern: 'height',
  ambient: 0.5,
  wrap: 0.5,
} as const;

const order = defineFigure({
  initialState: {
    percentDrawn: 90,
    order: 'sorted' as (typeof ORDERS)[number],
    isCulled: false,
    yaw: 20,
    pitch: 15,
  },
  panels: { image: { alt: 'A mountainous sphere, drawn one face at a time' } },
  controls: {
    percentDrawn: {
      label: 'Drawn',
      min: 0,
      max: 100,
      step: 0.25,
      format: (percent) => `${formatFixed(percent, 0)}%`,
    },
    order: { label: 'Order', choices: ORDERS },
    isCulled: { label: 'Cull back faces', isSwitch: true },
  },
  onDrag: rotateByDrag,
  async draw({ percentDrawn, order, isCulled, ...view }, { image }) {
    // The library returns back faces only for a translucent mesh.
    const opacity = isCulled ? 1 : 0.99;
    const { faces } = await projectFaces({ ...ROUGH_TERRAIN, ...view, width: IMAGE_SIZE, opacity });
    if (order === 'reversed') faces.reverse();
    if (order === 'unsorted') faces.sort((a, b) => (a.face ?? 0) - (b.face ?? 0));
    const drawnCount = Math.round((faces.length * percentDrawn) / 100);
    const drawnFaces = faces.slice(0, drawnCount).map((face) => ({
      ...face,
      points: face.points.map((point) => translate(point, -IMAGE_SIZE / 2, -IMAGE_SIZE / 2)),
    }));
    const lastFace = drawnFaces.at(-1);
    image.setOverlay(
      drawnFaces.map(({ points, color, front }) =>
        fillPolygon(points, front ? color : `color-mix(in srgb, ${color} 25%, #8d72c4)`),
      ),
      lastFace !== undefined && percentDrawn < 100 && strokePolygon(lastFace.points, 'coral bold'),
    );
    return { 'Faces drawn': `${formatInteger(drawnCount)} of ${formatInteger(faces.length)}` };
  },
});

export const figures = { winding, culling, order };
