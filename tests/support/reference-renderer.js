// Naive reference rasterizer: flat Lambert shading, one sample per pixel, double precision.

const CAMERA_DISTANCE = 6;
const COLOR = [0x4a, 0x90, 0xe2];
const LIGHT = [(5 * Math.sqrt(3)) / 4, 5 / 2, (5 * 3) / 4];

const subtract = (a, b) => a.map((item, axis) => item - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** Renders an unrotated unit icosphere, lit from azimuth 30° and elevation 30°, `side` px square. */
export function renderReference({ positions, indices }, side) {
  const data = new Uint8ClampedArray(4 * side * side);
  const project = ([x, y, z]) => {
    const scale = (0.45 * side * Math.sqrt(CAMERA_DISTANCE ** 2 - 1)) / (CAMERA_DISTANCE - z);
    return [side / 2 + scale * x, side / 2 - scale * y];
  };
  const getVertex = (index) => [0, 1, 2].map((axis) => positions[3 * indices[index] + axis]);

  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [first, first + 1, first + 2].map(getVertex);
    const normal = cross(subtract(b, a), subtract(c, a));
    if (dot(normal, subtract([0, 0, CAMERA_DISTANCE], a)) <= 0) continue;
    const center = a.map((item, axis) => (item + b[axis] + c[axis]) / 3);
    const toLight = subtract(LIGHT, center);
    const cosine = dot(normal, toLight) / Math.hypot(...normal) / Math.hypot(...toLight);
    const color = [...COLOR.map((level) => level * (0.3 + 0.7 * Math.max(0, cosine))), 255];
    rasterizeTriangle([a, b, c].map(project), (x, y) => data.set(color, 4 * (y * side + x)));
  }
  return { width: side, height: side, data };
}

/** Visits the pixels whose centres pass the edge-function test of a front-facing triangle. */
function rasterizeTriangle(vertices, visit) {
  const [xs, ys] = [0, 1].map((axis) => vertices.map((vertex) => vertex[axis]));
  for (let y = Math.floor(Math.min(...ys)); y < Math.max(...ys); y++) {
    for (let x = Math.floor(Math.min(...xs)); x < Math.max(...xs); x++) {
      const isInsideEdge = (from, to) =>
        (xs[to] - xs[from]) * (y + 0.5 - ys[from]) <=
        (ys[to] - ys[from]) * (x + 0.5 - xs[from]) + 1e-9;
      if (isInsideEdge(0, 1) && isInsideEdge(1, 2) && isInsideEdge(2, 0)) visit(x, y);
    }
  }
}
