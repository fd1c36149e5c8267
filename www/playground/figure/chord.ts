// A cross-section through one edge of a polyhedron: its chord, and the arc of the sphere above it.
import { cosDegrees, createArray, fromPolar, sampleCurve, sinDegrees, toDegrees } from './math.ts';
import { drawLabel, drawLine, drawPoint, drawPolyline, drawSymbol, translate } from './svg.ts';

export const CHORD_PANEL_WIDTH = 480;
const MAX_RADIUS = 310;

/** Returns the angles of the points that divide the chord of an arc of `span` degrees equally. */
export const divideChord = (span: number, segmentCount: number) =>
  createArray(segmentCount + 1, (index) => {
    const x = sinDegrees(span / 2) * ((2 * index) / segmentCount - 1);
    return toDegrees(Math.atan2(x, cosDegrees(span / 2)));
  });

export const divideArc = (span: number, segmentCount: number) =>
  createArray(segmentCount + 1, (index) => span * (index / segmentCount - 0.5));

const getGaps = (angles: number[]) => angles.slice(1).map((angle, index) => angle - angles[index]);

/** Returns the largest gap between consecutive `angles` divided by the smallest. */
export const getGapRatio = (angles: number[]) =>
  Math.max(...getGaps(angles)) / Math.min(...getGaps(angles));

interface ChordOptions {
  /** Interpolates the points from the chord (0) to the arc (1). */
  roundness?: number;
  /** Labels the ends A and B, and each gap with its angle. */
  hasLabels?: boolean;
  /** Angles of the earlier subdivision levels, drawn instead of the divided chord. */
  coarserLevels?: number[][];
  /** Labels the angle of the whole arc with this symbol. */
  spanSymbol?: string;
  /** Index of a point to label P on the chord and Q on the arc. */
  labelledIndex?: number;
}

export function drawChord(angles: number[], options: ChordOptions) {
  const { roundness = 1, hasLabels = false, coarserLevels, spanSymbol, labelledIndex } = options;
  const halfSpan = -angles[0];
  const radius = Math.min(MAX_RADIUS, (hasLabels ? 205 : 172) / sinDegrees(halfSpan));
  const center = [0, 160 + (radius - MAX_RADIUS) / 2] as const;
  const getChordRadius = (angle: number) => (radius * cosDegrees(halfSpan)) / cosDegrees(angle);
  const getArcPoint = (angle: number) => fromPolar(center, radius, angle);
  const chordPoints = angles.map((angle) => fromPolar(center, getChordRadius(angle), angle));
  const points = angles.map((angle) =>
    fromPolar(center, getChordRadius(angle) * (1 - roundness) + radius * roundness, angle),
  );
  return [
    angles.map((angle) => drawLine(center, getArcPoint(angle), 'faint')),
    drawPolyline(sampleCurve(-halfSpan - 5, halfSpan + 5, getArcPoint), 'muted dashed'),
    coarserLevels
      ? coarserLevels.map((level) => drawPolyline(level.map(getArcPoint), 'muted'))
      : [drawPolyline(chordPoints, 'muted'), chordPoints.map((p) => drawPoint(p, 'muted', 3.5))],
    drawPolyline(points, 'blue bold'),
    points.map((point) => drawPoint(point, 'blue')),
    hasLabels && [
      getGaps(angles).map((gap, index) => {
        const position = fromPolar(center, radius + 26, angles[index] + gap / 2);
        return drawLabel(position, `${gap.toFixed(angles.length > 6 ? 0 : 1)}°`, 'small');
      }),
      drawPoint(points[0], 'coral', 7),
      drawSymbol(translate(points[0], -8, 34), 'A', 'coral'),
      drawPoint(getArcPoint(halfSpan), 'green', 7),
      drawSymbol(translate(getArcPoint(halfSpan), 8, 34), 'B', 'green'),
    ],
    spanSymbol !== undefined && [
      drawPolyline(
        sampleCurve(-halfSpan, halfSpan, (angle) => fromPolar(center, 40, angle)),
        'violet bold',
      ),
      drawSymbol(fromPolar(center, 68, 0), spanSymbol, 'violet'),
    ],
    labelledIndex !== undefined && [
      drawPoint(chordPoints[labelledIndex], 'coral', 6),
      drawSymbol(translate(chordPoints[labelledIndex], 0, 26), 'P', 'coral'),
      drawPoint(getArcPoint(0), 'green', 6),
      drawSymbol(translate(getArcPoint(0), 0, -24), 'Q', 'green'),
    ],
    drawPoint(center),
    drawLabel(translate(center, 0, 20), 'centre', 'muted'),
  ];
}
