// The solutions of the exercises, in lesson order. The build strips the types and shows each
// function to the reader; its doc comment and signature also become the starter code.
import { add, cross, dot, length, lerp, scale, subtract, type Vec2, type Vec3 } from './vector.ts';

/** The functions of this module, or the reader's versions of them. */
export type Stages = typeof import('./solutions.ts');

export type Triangle = readonly [Vec3, Vec3, Vec3];

export interface Camera {
  distance: number;
  focalLength: number;
  width: number;
  height: number;
}

export interface Fragment {
  color: Vec3;
  coverage: number;
}

/** Returns the 12 vertices of an icosahedron, as [x, y, z]. */
export function createIcosahedronVertices(): Vec3[] {
  const phi = (1 + Math.sqrt(5)) / 2;
  const vertices: Vec3[] = [];
  for (const short of [1, -1]) {
    for (const long of [phi, -phi]) {
      vertices.push([0, short, long]);
      vertices.push([short, long, 0]);
      vertices.push([long, 0, short]);
    }
  }
  return vertices;
}

/**
 * Splits a triangle into four at its edge midpoints.
 * Each has the same winding order as a, b, c.
 */
export function subdivideTriangle(a: Vec3, b: Vec3, c: Vec3): Triangle[] {
  const ab = scale(add(a, b), 0.5);
  const bc = scale(add(b, c), 0.5);
  const ca = scale(add(c, a), 0.5);
  return [
    [a, ab, ca],
    [ab, b, bc],
    [ca, bc, c],
    [ab, bc, ca],
  ];
}

/** Returns the unit vector in the direction of `vector`. */
export function normalize(vector: Vec3): Vec3 {
  return scale(vector, 1 / length(vector));
}

/**
 * Returns the point a fraction t along the arc between
 * the distinct unit vectors a and b.
 */
export function slerp(a: Vec3, b: Vec3, t: number): Vec3 {
  const angle = Math.acos(dot(a, b));
  const weightA = Math.sin((1 - t) * angle) / Math.sin(angle);
  const weightB = Math.sin(t * angle) / Math.sin(angle);
  return add(scale(a, weightA), scale(b, weightB));
}

/**
 * Returns the point of the unit sphere at polar angle
 * theta and azimuthal angle phi, both in radians.
 */
export function sphericalToCartesian(theta: number, phi: number): Vec3 {
  const ringRadius = Math.sin(theta);
  const x = ringRadius * Math.sin(phi);
  const z = ringRadius * Math.cos(phi);
  return [x, Math.cos(theta), z];
}

/**
 * Rotates a point by yaw about the y axis, then by pitch
 * about the x axis. Angles are in radians.
 */
export function rotatePoint([x, y, z]: Vec3, yaw: number, pitch: number): Vec3 {
  const x1 = x * Math.cos(yaw) + z * Math.sin(yaw);
  const z1 = z * Math.cos(yaw) - x * Math.sin(yaw);
  const y2 = y * Math.cos(pitch) - z1 * Math.sin(pitch);
  const z2 = y * Math.sin(pitch) + z1 * Math.cos(pitch);
  return [x1, y2, z2];
}

/**
 * Returns the pixel [x, y] of a point in view space.
 * camera is { distance, focalLength, width, height }.
 */
export function projectPoint([x, y, z]: Vec3, camera: Camera): Vec2 {
  const { distance, focalLength, width, height } = camera;
  const s = focalLength / (distance - z);
  return [width / 2 + s * x, height / 2 - s * y];
}

/** Returns the unit normal of a counter-clockwise triangle. */
export function computeNormal(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  return normalize(cross(subtract(b, a), subtract(c, a)));
}

/**
 * Returns true if the face with this normal, through
 * `point`, faces the position `eye`.
 */
export function isFrontFacing(normal: Vec3, point: Vec3, eye: Vec3): boolean {
  return dot(normal, subtract(eye, point)) > 0;
}

/**
 * Returns the faces in drawing order. Each has a `center`,
 * [x, y, z] in view space, where z points at the viewer.
 */
export function sortByDepth<Face extends { center: Vec3 }>(faces: Face[]): Face[] {
  return faces.toSorted((a, b) => a.center[2] - b.center[2]);
}

/**
 * Returns the brightness of a surface, from 0 to 1.
 * normal and toLight are unit vectors.
 */
export function computeBrightness(normal: Vec3, toLight: Vec3, ambient: number, diffuse: number) {
  const cosine = Math.max(0, dot(normal, toLight));
  return Math.min(1, ambient + diffuse * cosine);
}

/** Returns the light's [x, y, z]. Angles are in radians. */
export function getLightPosition(azimuth: number, elevation: number, distance: number): Vec3 {
  const ringRadius = distance * Math.cos(elevation);
  const x = ringRadius * Math.sin(azimuth);
  const z = ringRadius * Math.cos(azimuth);
  return [x, distance * Math.sin(elevation), z];
}

/**
 * Returns Phong's specular term, from 0 to 1.
 * normal, toLight and toEye are unit vectors.
 */
export function computeHighlight(normal: Vec3, toLight: Vec3, toEye: Vec3, shininess: number) {
  const along = scale(normal, 2 * dot(normal, toLight));
  const reflected = subtract(along, toLight);
  return Math.max(0, dot(reflected, toEye)) ** shininess;
}

/**
 * Returns a pixel's [r, g, b]. Each fragment is the part of one
 * face inside it: { color: [r, g, b], coverage: 0 to 1 }.
 */
export function resolvePixel(fragments: Fragment[], background: Vec3): Vec3 {
  let sum: Vec3 = [0, 0, 0];
  let totalCoverage = 0;
  for (const { color, coverage } of fragments) {
    sum = add(sum, scale(color, coverage));
    totalCoverage += coverage;
  }
  return add(sum, scale(background, 1 - totalCoverage));
}

/**
 * Returns the point between a and b where the height is
 * `level`, which lies between heightA and heightB.
 */
export function findCrossing(a: Vec3, b: Vec3, heightA: number, heightB: number, level: number) {
  const t = (level - heightA) / (heightB - heightA);
  return lerp(a, b, t);
}

/** Returns the unit vector of a location given in degrees. */
export function locationToDirection(latitude: number, longitude: number): Vec3 {
  const phi = (latitude * Math.PI) / 180;
  const lambda = (longitude * Math.PI) / 180;
  const x = Math.cos(phi) * Math.sin(lambda);
  const z = Math.cos(phi) * Math.cos(lambda);
  return [x, Math.sin(phi), z];
}
