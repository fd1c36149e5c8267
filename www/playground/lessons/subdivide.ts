import { measureMesh } from 'lowpoly-sphere';
import { createProjector, isVisibleOnSphere, SPHERE_RADIUS } from '../figure/camera.ts';
import { divideChord, drawChord } from '../figure/chord.ts';
import { defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { lerp, type Vec3 } from '../figure/math.ts';
import { drawArrow, drawLabel, drawLine, drawPoint, drawSymbol, translate } from '../figure/svg.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { OUTLINED, PALE } from '../sphere-styles.ts';

export { default as html } from './subdivide.md';

/** The angle that an icosahedron's edge subtends at its centre, in degrees. */
const EDGE_ANGLE = 63.435;
const UNIT_SPHERE_VOLUME = (4 / 3) * Math.PI;
const LEVEL_SLIDER = { label: 'Level', min: 0, max: 3 };

const subdivision = defineFigure({
  initialState: { level: 1, yaw: 20, pitch: 15 },
  panels: { mesh: { alt: 'An icosahedron whose flat faces are subdivided into small triangles' } },
  controls: { level: LEVEL_SLIDER },
  onDrag: rotateByDrag,
  async draw({ level, ...view }, { mesh }) {
    const shape = { frequency: 2 ** level, roundness: 0 };
    const { faces, vertices, volume } = await measureMesh(shape);
    const [, a, b] = (await createTriangleMesh({ frequency: 1 })).triangles[1].corners;
    const project = createProjector(view);
    const drawVertex = (point: Vec3, symbol: string, color: string) => [
      drawPoint(project(point), color, 7),
      drawSymbol(translate(project(point), -20, 4), symbol, color),
    ];
    await mesh.renderSphere({ ...OUTLINED, ...shape, ...view, color: PALE });
    mesh.setOverlay(
      isVisibleOnSphere(lerp(a, b, 0.5), view) && [
        drawVertex(a, 'A', 'coral'),
        drawVertex(b, 'B', 'green'),
        drawVertex(lerp(a, b, 0.5), 'M', 'violet'),
      ],
    );
    return {
      Faces: formatInteger(faces),
      Vertices: formatInteger(vertices),
      Volume: formatFixed(volume, 3),
    };
  },
});

const normalization = defineFigure({
  initialState: { roundness: 0.4, level: 2, yaw: 20, pitch: 15 },
  panels: {
    mesh: { alt: 'The subdivided icosahedron, interpolated towards a sphere' },
    section: { alt: 'The vertices of one edge moving out along rays from the centre' },
  },
  controls: { roundness: defineFractionSlider('Roundness'), level: LEVEL_SLIDER },
  onDrag: rotateByDrag,
  async draw({ level, roundness, ...view }, { mesh, section }) {
    const shape = { frequency: 2 ** level, roundness, method: 'projected' } as const;
    const { faces, volume } = await measureMesh(shape);
    await mesh.renderSphere({ ...OUTLINED, ...shape, ...view });
    const labelledIndex = level ? shape.frequency / 2 : undefined;
    section.setOverlay(
      drawChord(divideChord(EDGE_ANGLE, shape.frequency), { roundness, labelledIndex }),
    );
    return {
      Faces: formatInteger(faces),
      'Volume, relative to the sphere': `${formatFixed((100 * volume) / UNIT_SPHERE_VOLUME, 1)}%`,
    };
  },
});

const scaling = defineFigure({
  initialState: { radius: 1.4 },
  panels: { mesh: { alt: 'A sphere growing over a fixed grid' } },
  controls: { radius: { label: 'Radius r', min: 0.5, max: 2, step: 0.01 } },
  async draw({ radius }, { mesh }) {
    const gridSpacing = SPHERE_RADIUS / 2;
    const { area, volume } = await measureMesh({ frequency: 4, radius });
    const view = { pitch: 15, projection: 'orthographic' } as const;
    await mesh.renderSphere({ ...OUTLINED, ...view, frequency: 4, color: PALE });
    // The library fits any radius to its canvas, so the canvas is scaled instead.
    mesh.canvas.style.scale = `${radius / 2}`;
    mesh.setOverlay(
      [-2, -1, 0, 1, 2].map((tick) => {
        const offset = tick * gridSpacing;
        return [
          drawLine([offset, -SPHERE_RADIUS], [offset, SPHERE_RADIUS], 'faint'),
          drawLine([-SPHERE_RADIUS, offset], [SPHERE_RADIUS, offset], 'faint'),
          drawLabel([offset, SPHERE_RADIUS + 12], formatFixed(tick, 0), 'muted'),
        ];
      }),
      drawArrow([0, 0], [radius * gridSpacing, 0], 'violet', 'r'),
    );
    return { Area: formatFixed(area), Volume: formatFixed(volume) };
  },
});

export const figures = { subdivision, normalization, scaling };
