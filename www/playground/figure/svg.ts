// SVG markup for diagrams. Class names select the theme's colours: see styles/figure.css.
import { sampleCurve, type Vec2 } from './math.ts';

export type SvgMarkup = string | false | readonly SvgMarkup[];

export function joinMarkup(markup: SvgMarkup): string {
  return typeof markup === 'string' ? markup : markup ? markup.map(joinMarkup).join('') : '';
}

const formatPoints = (points: readonly Vec2[]) =>
  points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');

export const drawPolyline = (points: readonly Vec2[], className = '') =>
  `<polyline class="${className}" points="${formatPoints(points)}"/>`;

export const drawLine = (from: Vec2, to: Vec2, className = '') =>
  drawPolyline([from, to], className);

export const strokePolygon = (points: readonly Vec2[], className = '') =>
  `<polygon class="outline ${className}" points="${formatPoints(points)}"/>`;

export const fillPolygon = (
  points: readonly Vec2[],
  color: string,
  opacity = 1,
  className = 'face',
) =>
  `<polygon class="${className}" fill="${color}" fill-opacity="${opacity}" points="${formatPoints(points)}"/>`;

export const strokeCircle = ([x, y]: Vec2, radius: number, className = '') =>
  `<circle class="outline ${className}" cx="${x}" cy="${y}" r="${radius}"/>`;

export const drawPoint = ([x, y]: Vec2, className = '', radius = 4.5) =>
  `<circle class="point ${className}" cx="${x}" cy="${y}" r="${radius}"/>`;

export const drawLabel = ([x, y]: Vec2, text: string | number, className = '') =>
  `<text class="${className}" x="${x}" y="${y}">${text}</text>`;

/** Labels a mathematical symbol. `color` must match the lesson's `::symbols` directive. */
export const drawSymbol = (point: Vec2, symbol: string, color: string) =>
  drawLabel(point, symbol, `symbol ${color}`);

export const drawBadge = (point: Vec2, text: string | number, className = '') =>
  `<g class="badge ${className}">${drawPoint(point, '', 13)}${drawLabel(point, text)}</g>`;

export const translate = ([x, y]: Vec2, dx: number, dy: number): Vec2 => [x + dx, y + dy];

export function drawArrow(from: Vec2, to: Vec2, className = '', symbol = '') {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const offsetTip = (along: number, across: number) =>
    translate(to, along * dx - across * dy, along * dy + across * dx);
  const headLength = Math.min(12, length * 0.6);
  const head = [to, ...[0.42, -0.42].map((side) => offsetTip(-headLength, headLength * side))];
  return [
    symbol && drawLine(from, offsetTip(-headLength, 0), 'halo'),
    `<polygon class="arrowhead ${className}" points="${formatPoints(head)}"/>`,
    drawLine(from, offsetTip(-headLength * 0.8, 0), `bold ${className}`),
    symbol && drawSymbol(offsetTip(13, 0), symbol, className),
  ];
}

/** Draws a curve from `start` to `end` over a sphere, faded where `getSample` says it is hidden. */
export function drawSurfaceCurve(
  start: number,
  end: number,
  getSample: (t: number) => { point: Vec2; isVisible: boolean },
  className: string,
) {
  const samples = sampleCurve(start, end, getSample);
  const segments = samples.slice(1).map((to, index) => ({ from: samples[index].point, ...to }));
  return [
    segments.map(({ from, point, isVisible }) => isVisible && drawLine(from, point, 'halo')),
    segments.map(({ from, point, isVisible }) =>
      drawLine(from, point, `${className} ${isVisible ? 'bold' : 'faded'}`),
    ),
  ];
}

export const getRectanglePoints = (topLeft: Vec2, width: number, height: number) => [
  topLeft,
  translate(topLeft, width, 0),
  translate(topLeft, width, height),
  translate(topLeft, 0, height),
];
