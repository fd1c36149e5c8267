import { createMesh, measureMesh } from 'lowpoly-sphere';
import { createProjector, isVisibleOnSphere, projectSurfacePoint } from '../figure/camera.ts';
import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger, formatVector } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import { getDirection, scale, type Vec3 } from '../figure/math.ts';
import {
  drawPoint,
  drawSurfaceCurve,
  drawSymbol,
  strokePolygon,
  translate,
} from '../figure/svg.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { BLUE, CORAL, GOLD, OUTLINED, PALE, SIDES } from '../sphere-styles.ts';

export { default as html } from './shapes.md';

const defineSizeSlider = (label: string) => ({ label, min: 0.2, max: 2, step: 0.05 });

const box = defineFigure({
  initialState: { width: 1.4, height: 1, depth: 1, yaw: -32, pitch: 24 },
  panels: { mesh: { alt: 'A box with a different colour on each side' } },
  controls: {
    width: defineSizeSlider('Width w'),
    height: defineSizeSlider('Height h'),
    depth: defineSizeSlider('Depth d'),
  },
  onDrag: rotateByDrag,
  async draw({ width, height, depth, ...view }, { mesh }) {
    await mesh.renderSphere({ ...SIDES, ...view, shape: 'box', size: [width, height, depth] });
    return { Vertices: '8', Faces: '6', Triangles: '12' };
  },
});

const cubesphere = defineFigure({
  initialState: { roundness: 0.7, frequency: 6, yaw: -32, pitch: 24 },
  panels: { mesh: { alt: 'A cube with a grid on each side, interpolated towards a sphere' } },
  controls: {
    roundness: defineFractionSlider('Roundness'),
    frequency: { label: 'Frequency', min: 1, max: 16 },
  },
  onDrag: rotateByDrag,
  async draw(state, { mesh }) {
    const options = { ...SIDES, ...state, shape: 'cubesphere' } as const;
    const { faces, areaRatio } = await measureMesh(options);
    await mesh.renderSphere(options);
    return { Faces: formatInteger(faces), 'Max ÷ min triangle area': formatFixed(areaRatio) };
  },
});

const uvsphere = defineFigure({
  initialState: { theta: 60, phi: 60, sides: 18, segments: 9, yaw: -25, pitch: 28 },
  panels: { mesh: { alt: 'A UV sphere with one point marked by its two angles' } },
  controls: {
    theta: defineAngleSlider('Angle θ', 0, 180),
    phi: defineAngleSlider('Angle φ', 0, 360),
    segments: { label: 'Segments', min: 2, max: 24 },
    sides: { label: 'Sides', min: 3, max: 48 },
  },
  onDrag: rotateByDrag,
  async draw({ theta, phi, sides, segments, ...view }, { mesh }) {
    const shape = { shape: 'uvsphere', sides, segments } as const;
    const getSample = (polarAngle: number, azimuth: number) =>
      projectSurfacePoint(getDirection(azimuth, 90 - polarAngle), view);
    const { point, isVisible } = getSample(theta, phi);
    await mesh.renderSphere({
      ...OUTLINED,
      ...shape,
      ...view,
      color: PALE,
      edgeColor: '#10254a55',
    });
    mesh.setOverlay(
      drawSurfaceCurve(0, theta, (angle) => getSample(angle, 0), 'coral'),
      drawSurfaceCurve(0, phi, (angle) => getSample(theta, angle), 'blue'),
      drawSymbol(translate(getSample(theta / 2, 0).point, -18, -4), 'θ', 'coral'),
      drawSymbol(translate(getSample(theta, phi / 2).point, 0, 18), 'φ', 'blue'),
      drawPoint(point, isVisible ? 'gold' : 'gold faded', 7),
    );
    const { areaRatio } = await measureMesh(shape);
    return {
      Point: formatVector(getDirection(phi, 90 - theta)),
      'Max ÷ min triangle area': formatFixed(areaRatio),
    };
  },
});

const hexsphere = defineFigure({
  initialState: { frequency: 3, showsIcosphere: false, tile: 4, yaw: -10, pitch: 25 },
  panels: { mesh: { alt: 'A sphere of hexagons and twelve pentagons, with one tile selected' } },
  controls: {
    frequency: { label: 'Frequency', min: 1, max: 8 },
    showsIcosphere: { label: 'Show the icosphere', isSwitch: true },
  },
  onDrag: rotateByDrag,
  onPick: (tile) => ({ tile }),
  async draw({ frequency, showsIcosphere, tile, ...view }, { mesh }) {
    const shape = { shape: 'hexsphere', frequency } as const;
    const { neighbors = [], positions } = await createMesh({ ...shape, neighbors: true });
    const selected = Math.min(tile, neighbors.length - 1);
    const faceColors = neighbors.map((adjacent, face) => {
      if (face === selected) return CORAL;
      if (adjacent.includes(selected)) return GOLD;
      return adjacent.length === 5 ? BLUE : PALE;
    });
    await mesh.renderSphere({ ...OUTLINED, ...shape, ...view, faceColors });

    const triangles = showsIcosphere ? (await createTriangleMesh({ frequency })).triangles : [];
    const boundingRadius = Math.hypot(...positions.subarray(0, 3));
    const project = (point: Vec3) => createProjector(view)(scale(point, 1 / boundingRadius));
    mesh.setOverlay(
      triangles
        .filter(({ normal }) => isVisibleOnSphere(normal, view))
        .map(({ corners }) => strokePolygon(corners.map(project), 'dark-red')),
    );
    return {
      Hexagons: formatInteger(neighbors.length - 12),
      Pentagons: '12',
      [`Neighbours of tile ${selected}`]: neighbors[selected].join(', '),
    };
  },
});

export const figures = { box, cubesphere, uvsphere, hexsphere };
