import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger, formatRgb } from '../figure/format.ts';
import { orbitLightByDrag, rotateByDrag } from '../figure/gestures.ts';
import {
  cosDegrees,
  fromPolar,
  lerp,
  sampleCurve,
  scale,
  type Vec2,
  type Vec3,
} from '../figure/math.ts';
import {
  drawArrow,
  drawSymbol,
  fillPolygon,
  getRectanglePoints,
  strokeCircle,
  translate,
} from '../figure/svg.ts';
import { BEACH_BALL, BLUE, GOLD } from '../sphere-styles.ts';

export { default as html } from './shading.md';

const FREQUENCY_SLIDER = { label: 'Frequency', min: 1, max: 12 };

const interpolation = defineFigure({
  initialState: { frequency: 2, lightAzimuth: 35, lightElevation: 30 },
  panels: {
    flat: { title: 'Flat', alt: 'A sphere lit once per face' },
    smooth: { title: 'Smooth', alt: 'The same sphere lit once per pixel' },
  },
  controls: { frequency: FREQUENCY_SLIDER },
  onDrag: orbitLightByDrag,
  async draw(state, { flat, smooth }) {
    const options = { ...state, color: BLUE, yaw: 12, pitch: 15 };
    await flat.renderSphere(options);
    await smooth.renderSphere({ ...options, shading: 'smooth' });
    return { 'Faces in each': formatInteger(20 * state.frequency ** 2) };
  },
});

const BASE_RGB: Vec3 = [242, 112, 93];
/** The light is distant enough to be directional, so that L is as the diagram draws it. */
const LIGHT = { lightDistance: 10_000, lightElevation: 0, ambient: 0.3, diffuse: 0.7 };

const highlight = defineFigure({
  initialState: { specular: 0.8, shininess: 20, lightAzimuth: -25 },
  panels: {
    diagram: {
      title: 'At the circled pixel',
      width: 480,
      alt: 'Light reflected from a surface in a lobe around the mirror direction',
    },
    mesh: { title: 'Rendered image', alt: 'A glossy sphere with a specular highlight' },
  },
  controls: {
    specular: defineFractionSlider('Specular'),
    shininess: { label: 'Shininess', min: 1, max: 100 },
    lightAzimuth: defineAngleSlider('Light’s azimuth', -80, 80),
  },
  async draw(state, { diagram, mesh }) {
    const { specular, shininess, lightAzimuth } = state;
    const origin: Vec2 = [0, 100];
    const mirrorAngle = -lightAzimuth;
    const getHighlight = (angle: number) =>
      specular * Math.max(0, cosDegrees(angle - mirrorAngle)) ** shininess;
    const getLobePoint = (angle: number) => fromPolar(origin, 190 * getHighlight(angle), angle);
    const lobe = [
      ...sampleCurve(Math.max(-90, mirrorAngle - 80), mirrorAngle, getLobePoint),
      ...sampleCurve(mirrorAngle, Math.min(90, mirrorAngle + 80), getLobePoint),
    ];
    const color = formatRgb(BASE_RGB);
    await mesh.renderSphere({ ...LIGHT, ...state, frequency: 12, shading: 'smooth', color });
    mesh.setOverlay(strokeCircle([0, 0], 8, 'black probe'));
    diagram.setOverlay(
      fillPolygon(getRectanglePoints([-180, 100], 360, 22), color, 1, ''),
      fillPolygon([origin, ...lobe], GOLD, 0.4, ''),
      drawArrow(origin, fromPolar(origin, 175, lightAzimuth), 'gold', 'L'),
      drawArrow(origin, fromPolar(origin, 175, mirrorAngle), 'violet', 'R'),
      drawArrow(origin, fromPolar(origin, 240, 0), 'blue', 'V'),
      drawArrow(origin, fromPolar(origin, 110, 0), 'coral'),
      drawSymbol(translate(origin, lightAzimuth < 0 ? -20 : 20, -128), 'N', 'coral'),
    );
    const litRgb = scale(BASE_RGB, LIGHT.ambient + LIGHT.diffuse * cosDegrees(lightAzimuth));
    return {
      'R · V': formatFixed(cosDegrees(mirrorAngle)),
      Highlight: formatFixed(getHighlight(0)),
      Pixel: formatRgb(lerp(litRgb, [255, 255, 255], getHighlight(0))),
    };
  },
});

const beachball = defineFigure({
  initialState: { shading: 'smooth' as 'flat' | 'smooth', frequency: 8, yaw: -25, pitch: -25 },
  panels: { mesh: { alt: 'A beach ball with six panels and a yellow cap' } },
  controls: {
    shading: { label: 'Shading', choices: ['flat', 'smooth'] },
    frequency: FREQUENCY_SLIDER,
  },
  onDrag: rotateByDrag,
  async draw(state, { mesh }) {
    await mesh.renderSphere({ ...BEACH_BALL, ...state });
    return { 'Pattern evaluated': state.shading === 'flat' ? 'per face' : 'per pixel' };
  },
});

export const figures = { interpolation, highlight, beachball };
