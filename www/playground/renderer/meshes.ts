// Mesh generators. A mesh is an array of faces, each with its vertices and its base colour.
import type { Stages, Triangle } from './solutions.ts';
import { add, cross, dot, length, lerp, scale, subtract, type Vec3 } from './vector.ts';

export interface Face {
  vertices: readonly Vec3[];
  color: Vec3;
}

export const BASE_COLOR: Vec3 = [91, 157, 240];

export const toFaces = (polygons: (readonly Vec3[])[]): Face[] =>
  polygons.map((vertices) => ({ vertices, color: BASE_COLOR }));

/** Scales `vertices` into the unit sphere, with the first on +y and its neighbour towards +z. */
export function orientVertices(stages: Stages, vertices: Vec3[]): Vec3[] {
  const [pole, ...others] = vertices;
  const [neighbor] = others.sort((a, b) => dot(b, pole) - dot(a, pole));
  const yAxis = stages.normalize(pole);
  const xAxis = stages.normalize(cross(pole, neighbor));
  const zAxis = cross(xAxis, yAxis);
  const radius = Math.max(...vertices.map(length));
  return vertices.map((v) => scale([dot(v, xAxis), dot(v, yAxis), dot(v, zAxis)], 1 / radius));
}

/** Returns the convex hull by brute force: the triangles with no vertex in front of them. */
export function findConvexHull(vertices: Vec3[]): Triangle[] {
  const triangles: Triangle[] = [];
  for (const [index, a] of vertices.entries()) {
    const rest = vertices.slice(index + 1);
    for (const b of rest) {
      for (const c of rest) {
        const normal = cross(subtract(b, a), subtract(c, a));
        const isOuter = vertices.every((vertex) => dot(normal, subtract(vertex, a)) < 1e-9);
        if (isOuter && length(normal) > 1e-9) triangles.push([a, b, c]);
      }
    }
  }
  return triangles;
}

export function createIcosahedron(stages: Stages): Triangle[] {
  return findConvexHull(orientVertices(stages, stages.createIcosahedronVertices()));
}

export function subdivideMesh(stages: Stages, triangles: Triangle[], level: number): Triangle[] {
  if (level === 0) return triangles;
  const subdivided = triangles.flatMap(([a, b, c]) => stages.subdivideTriangle(a, b, c));
  return subdivideMesh(stages, subdivided, level - 1);
}

export function createIcosphere(stages: Stages, base: Triangle[], level: number): Vec3[][] {
  const triangles = subdivideMesh(stages, base, level);
  return triangles.map((triangle) => triangle.map((vertex) => stages.normalize(vertex)));
}

/** Divides each base triangle into n² by slerp from each of its corners, averaging the three. */
export function createGeodesicSphere(stages: Stages, base: Triangle[], n: number): Vec3[][] {
  function slerpFromCorner(a: Vec3, b: Vec3, c: Vec3, stepsB: number, stepsC: number) {
    const row = stepsB + stepsC;
    if (row === 0) return a;
    return stages.slerp(stages.slerp(a, b, row / n), stages.slerp(a, c, row / n), stepsC / row);
  }
  return base.flatMap(([a, b, c]) => {
    function getVertex(j: number, k: number) {
      const i = n - j - k;
      const sum = add(slerpFromCorner(a, b, c, j, k), slerpFromCorner(b, c, a, k, i));
      // The length is that of a slerp result, which keeps an error in `slerp` visible.
      const third = slerpFromCorner(c, a, b, i, j);
      return scale(stages.normalize(add(sum, third)), length(third));
    }
    const triangles: Vec3[][] = [];
    for (let j = 0; j < n; j++) {
      for (let k = 0; j + k < n; k++) {
        const [right, below] = [getVertex(j + 1, k), getVertex(j, k + 1)];
        triangles.push([getVertex(j, k), right, below]);
        if (j + k < n - 1) triangles.push([right, getVertex(j + 1, k + 1), below]);
      }
    }
    return triangles;
  });
}

export function createUvSphere(stages: Stages, segments: number): Vec3[][] {
  const step = Math.PI / segments;
  const getVertex = (row: number, side: number) =>
    stages.sphericalToCartesian(row * step, side * step);
  const polygons: Vec3[][] = [];
  for (let row = 0; row < segments; row++) {
    for (let side = 0; side < 2 * segments; side++) {
      // A quad at a pole degenerates to a triangle.
      const polygon = [getVertex(row, side), getVertex(row + 1, side)];
      if (row < segments - 1) polygon.push(getVertex(row + 1, side + 1));
      if (row > 0) polygon.push(getVertex(row, side + 1));
      polygons.push(polygon);
    }
  }
  return polygons;
}

export interface Sample {
  position: Vec3;
  height: number;
}

/** Cuts a polygon along each of the ascending `levels`, and colours piece i with `colors[i]`. */
export function cutContours(stages: Stages, polygon: Sample[], levels: number[], colors: Vec3[]) {
  const pieces: Sample[][] = [];
  let remainder = polygon;
  for (const level of levels) {
    const below: Sample[] = [];
    const above: Sample[] = [];
    for (const [index, a] of remainder.entries()) {
      const b = remainder[(index + 1) % remainder.length];
      (a.height < level ? below : above).push(a);
      if (a.height < level === b.height < level) continue;
      const position = stages.findCrossing(a.position, b.position, a.height, b.height, level);
      below.push({ position, height: level });
      above.push({ position, height: level });
    }
    pieces.push(below);
    remainder = above;
  }
  return [...pieces, remainder]
    .map((piece, band): Face => ({ vertices: piece.map((s) => s.position), color: colors[band] }))
    .filter(({ vertices }) => vertices.length >= 3);
}

const PLANET_LEVELS = [-0.25, 0, 0.08, 0.35, 0.6, 0.8];
const PLANET_COLORS: Vec3[] = [
  [36, 98, 200],
  [66, 160, 232],
  [240, 220, 150],
  [110, 190, 80],
  [50, 140, 76],
  [150, 140, 135],
  [250, 250, 255],
];

/** Displaces an icosphere by three octaves of sine waves, a short substitute for noise. */
export function createPlanet(stages: Stages): Face[] {
  function getSample(direction: Vec3): Sample {
    const [x, y, z] = direction;
    let height = 0;
    for (const f of [2.3, 4.9, 9.7]) {
      height += (Math.sin(f * x + 2 * Math.sin(f * y + f)) * Math.cos(f * z + f) * 1.6) / f;
    }
    return { position: lerp(scale(direction, 0.86), direction, Math.max(0, height)), height };
  }
  return createIcosphere(stages, createIcosahedron(stages), 3).flatMap((triangle) =>
    cutContours(stages, triangle.map(getSample), PLANET_LEVELS, PLANET_COLORS),
  );
}

/** Returns points along the great-circle arcs between consecutive `locations`. */
export function createRoute(stages: Stages, locations: [number, number][]): Vec3[] {
  const stops = locations.map(([lat, lon]) => stages.locationToDirection(lat, lon));
  return stops
    .slice(1)
    .flatMap((to, index) =>
      Array.from({ length: 25 }, (_, step) => stages.slerp(stops[index], to, step / 24)),
    );
}
