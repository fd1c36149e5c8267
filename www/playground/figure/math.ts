// Math for the figures. Angles are in degrees, as in the library's options.
import { getLightPosition } from '../renderer/solutions.ts';
import { add, length, scale, subtract, type Vec2, type Vec3 } from '../renderer/vector.ts';

export { normalize } from '../renderer/solutions.ts';
export * from '../renderer/vector.ts';

export const ORIGIN: Vec3 = [0, 0, 0];

export const distance = (a: Vec3, b: Vec3) => length(subtract(a, b));
export const getCentroid = (points: readonly Vec3[]) =>
  scale(points.reduce(add), 1 / points.length);

export const toRadians = (degrees: number) => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number) => (radians * 180) / Math.PI;
export const sinDegrees = (angle: number) => Math.sin(toRadians(angle));
export const cosDegrees = (angle: number) => Math.cos(toRadians(angle));

/** Wraps `angle` to the range −180 to 180. */
export const wrapAngle = (angle: number) => ((angle + 540) % 360) - 180;

/** Returns the unit vector `azimuth` to the right of +z and `elevation` above it. */
export const getDirection = (azimuth: number, elevation: number) =>
  getLightPosition(toRadians(azimuth), toRadians(elevation), 1);

/** Converts polar coordinates about `center` to a panel point; `angle` is clockwise from up. */
export const fromPolar = (center: Vec2, radius: number, angle: number): Vec2 => [
  center[0] + radius * sinDegrees(angle),
  center[1] - radius * cosDegrees(angle),
];

export const clamp = (value: number, min: number, max: number) =>
  Math.min(max, Math.max(min, value));

export const createArray = <Item>(count: number, createItem: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => createItem(index));

/** Samples a parametric curve uniformly from `start` to `end` inclusive. */
export const sampleCurve = <Point>(
  start: number,
  end: number,
  getPoint: (t: number) => Point,
  segmentCount = 48,
) => createArray(segmentCount + 1, (i) => getPoint(start + ((end - start) * i) / segmentCount));
