// The exercises of lessons 1 to 5.
import {
  add,
  cross,
  distance,
  dot,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  toRadians,
  type Vec3,
} from '../figure/math.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { slerp, sphericalToCartesian, type Triangle } from '../renderer/solutions.ts';
import { defineExercise, isClose, type TestCase } from './check.ts';
import { DIAGRAM_EDGES, SOFT_LIGHT } from './library-output.ts';

const getSortedDistances = (vertices: Vec3[]) =>
  vertices
    .flatMap((a, index) => vertices.slice(index + 1).map((b) => distance(a, b)))
    .sort((a, b) => a - b);

/** Compares pairwise distances, so that any order, orientation and size of `vertices` passes. */
function checkIcosahedron(vertices: Vec3[], libraryVertices: Vec3[]) {
  if (vertices.length !== 12) {
    return `An icosahedron has 12 vertices, four on each of three rectangles. You returned ${vertices.length}.`;
  }
  const distances = getSortedDistances(vertices);
  const radius = Math.max(...vertices.map(length));
  if (distances[0] <= 1e-6 * radius) {
    return 'Two vertices are the same. Each rectangle needs all four combinations of signs.';
  }
  if (!vertices.every((vertex) => isClose(length(vertex) / radius, 1))) {
    return 'The vertices are not all equally far from the origin. Centre three equal rectangles on it.';
  }
  const unitDistances = distances.map((value) => value / radius);
  if (isClose(unitDistances, getSortedDistances(libraryVertices), 2e-3)) return true;

  const [, short, long] = vertices[0].map(Math.abs).sort((a, b) => a - b);
  if (!vertices[0].includes(0) || isClose(long / short, (1 + Math.sqrt(5)) / 2, 0.01)) {
    return 'The rectangles do not interlock. Each needs its long side along a different axis: shift (0, 1, φ) cyclically instead of swapping two coordinates.';
  }
  return `The edges are not all equal: your aspect ratio is ${(long / short).toFixed(3)}, not the golden ratio.`;
}

const icosahedron = defineExercise('createIcosahedronVertices', {
  starterBody: `const r = 2;
// One rectangle of the three.
return [[0, 1, r], [0, -1, r], [0, 1, -r], [0, -1, -r]];`,
  createPreview: () => ({
    model: { kind: 'icosahedron' },
    options: { ...DIAGRAM_EDGES, frequency: 1 },
    scene: SOFT_LIGHT,
  }),
  async createTestCases() {
    const { vertices } = await createTriangleMesh({ frequency: 1 });
    return [{ args: [], check: (value) => checkIcosahedron(value, vertices) }];
  },
});

function checkSubdivision(triangles: Triangle[], parent: Triangle, expected: Triangle[]) {
  const isAmong = (points: readonly Vec3[], point: Vec3) => points.some((p) => isClose(p, point));
  const newVertices = triangles.flat().filter((vertex) => !isAmong(parent, vertex));
  const stray = newVertices.find((vertex) => !isAmong(expected.flat(), vertex));
  if (stray && isAmong(expected.flat(), scale(stray, 0.5))) {
    return 'The new vertices are twice too far from the origin. A midpoint is half of the sum.';
  }
  if (stray && isClose(length(stray), 1)) {
    return 'The new vertices are normalised. Leave them on the flat face; that step comes next.';
  }
  if (stray) return 'A new vertex is not the midpoint of an edge.';

  const hasSameVertices = (a: Triangle, b: Triangle) => b.every((vertex) => isAmong(a, vertex));
  const missing = expected.filter((a) => !triangles.some((b) => hasSameVertices(b, a)));
  if (missing.length === 1 && !missing[0].some((vertex) => isAmong(parent, vertex))) {
    return 'The middle triangle, which joins the three midpoints, is missing.';
  }
  if (triangles.length !== 4) return `Return 4 triangles. You returned ${triangles.length}.`;
  if (missing.length)
    return 'The triangles leave a gap. Join each corner to its two nearest midpoints.';

  const reversedIndex = triangles.findIndex(
    ([a, b, c]) => dot(cross(subtract(b, a), subtract(c, a)), a) < 0,
  );
  return (
    reversedIndex < 0 ||
    `The winding of triangle ${reversedIndex} is reversed, so it is culled. Swap two of its vertices.`
  );
}

const subdivision = defineExercise('subdivideTriangle', {
  starterBody: 'return [[a, b, c]];',
  createPreview: () => ({
    model: { kind: 'subdivided', level: 2 },
    options: { ...DIAGRAM_EDGES, frequency: 4, roundness: 0 },
    scene: SOFT_LIGHT,
  }),
  async createTestCases() {
    const parents = await createTriangleMesh({ frequency: 1 });
    const children = await createTriangleMesh({ frequency: 2, roundness: 0 });
    return parents.triangles.map(({ corners, normal }) => {
      const coplanar = children.triangles.filter((child) => isClose(child.normal, normal));
      const expected = coplanar.map((child) => child.corners);
      return { args: [...corners], check: (value) => checkSubdivision(value, corners, expected) };
    });
  },
});

const normalization = defineExercise('normalize', {
  starterBody: 'const [x, y, z] = vector;\nreturn [x, y, z];',
  createPreview: () => ({
    model: { kind: 'icosphere', level: 2 },
    options: { ...DIAGRAM_EDGES, frequency: 4, method: 'projected' },
    scene: SOFT_LIGHT,
  }),
  async createTestCases() {
    const shape = { frequency: 3, method: 'projected' } as const;
    const round = await createTriangleMesh(shape);
    const flat = await createTriangleMesh({ ...shape, roundness: 0, radius: 2 });
    return flat.vertices.map((vertex, index) => ({
      args: [vertex],
      check: (value) =>
        isClose(value, round.vertices[index]) ||
        (isClose(normalize(value), round.vertices[index]) &&
          `The direction is right, but the length is ${length(value).toFixed(3)} instead of 1.`),
    }));
  },
  mistakes: {
    'This divides by the squared length. Take its square root.': ([v]) => scale(v, 1 / dot(v, v)),
    'This multiplies by the length. Divide by it.': ([v]) => scale(v, length(v)),
    'The length leaves out z.': ([v]) => scale(v, 1 / Math.hypot(v[0], v[1])),
  },
});

const EDGE_FREQUENCY = 5;

const interpolation = defineExercise('slerp', {
  starterBody:
    '// Equal steps along the chord, not equal angles.\nreturn normalize(lerp(a, b, t));',
  async createPreview() {
    const { triangles } = await createTriangleMesh({ shape: 'octasphere', frequency: 1 });
    return {
      model: { kind: 'geodesic', base: triangles.map(({ corners }) => corners), frequency: 8 },
      options: { ...DIAGRAM_EDGES, shape: 'octasphere', frequency: 8 },
      scene: { ...SOFT_LIGHT, yaw: -8, pitch: 8 },
    };
  },
  async createTestCases() {
    const cases: TestCase<[Vec3, Vec3, number], Vec3>[] = [];
    for (const shape of ['octasphere', 'icosphere'] as const) {
      const [a, b] = (await createTriangleMesh({ shape, frequency: 1 })).triangles[0].corners;
      const { vertices } = await createTriangleMesh({ shape, frequency: EDGE_FREQUENCY });
      const edgeVertices = vertices
        .filter((v) => isClose(dot(v, cross(a, b)), 0))
        .filter((v) => Math.min(dot(v, a), dot(v, b)) > dot(a, b) - 1e-4)
        .sort((u, v) => dot(v, a) - dot(u, a));
      for (const [step, expected] of edgeVertices.entries()) {
        cases.push({ args: [a, b, step / EDGE_FREQUENCY], check: (v) => isClose(v, expected) });
      }
    }
    return cases;
  },
  mistakes: {
    'This is nlerp: on the arc, but not at equal angles. Weight a and b by sines.': ([a, b, t]) =>
      normalize(lerp(a, b, t)),
    'This is lerp: the points are on the chord, inside the sphere.': ([a, b, t]) => lerp(a, b, t),
    'This runs from b to a. The weight of a uses 1 − t.': ([a, b, t]) => slerp(b, a, t),
    'The direction is right but not the length. Divide by sin Ω.': ([a, b, t]) =>
      scale(slerp(a, b, t), length(cross(a, b))),
    'The dot product is the cosine of Ω, not Ω. Apply Math.acos.': ([a, b, t]) => {
      const getWeight = (s: number) => Math.sin(s * dot(a, b)) / Math.sin(dot(a, b));
      return add(scale(a, getWeight(1 - t)), scale(b, getWeight(t)));
    },
  },
});

const SEGMENT_COUNT = 6;

const uvSphere = defineExercise('sphericalToCartesian', {
  starterBody: `// A cylinder: every ring has the same radius.
const x = 0.5 * Math.sin(phi);
const z = 0.5 * Math.cos(phi);
return [x, Math.cos(theta), z];`,
  createPreview: () => ({
    model: { kind: 'uvsphere', segments: 8 },
    options: { ...DIAGRAM_EDGES, shape: 'uvsphere', segments: 8, sides: 16 },
    scene: { ...SOFT_LIGHT, pitch: 25 },
  }),
  async createTestCases() {
    const shape = { shape: 'uvsphere', segments: SEGMENT_COUNT, sides: 2 * SEGMENT_COUNT } as const;
    const step = Math.PI / SEGMENT_COUNT;
    const snapToGrid = (angle: number) =>
      step * (Math.round(angle / step + 24) % (2 * SEGMENT_COUNT));
    return (await createTriangleMesh(shape)).vertices.map((vertex) => ({
      args: [snapToGrid(Math.acos(vertex[1])), snapToGrid(Math.atan2(vertex[0], vertex[2]))],
      check: (value) => isClose(value, vertex),
    }));
  },
  mistakes: {
    'x and z are swapped, which reverses the winding. At phi = 0 the point is towards +z.': ([
      t,
      p,
    ]) => sphericalToCartesian(t, Math.PI / 2 - p),
    'This measures theta from the equator. It starts at the north pole, where y is 1.': ([t, p]) =>
      sphericalToCartesian(Math.PI / 2 - t, p),
    'This has z up, as in many mathematics texts. Here y is up.': ([t, p]) => {
      const [x, y, z] = sphericalToCartesian(t, p);
      return [z, x, y];
    },
    'Every ring has radius 1. Multiply x and z by sin θ.': ([t, p]) => [
      Math.sin(p),
      Math.cos(t),
      Math.cos(p),
    ],
    'theta and phi are swapped.': ([t, p]) => sphericalToCartesian(p, t),
    'The angles are already in radians.': ([t, p]) =>
      sphericalToCartesian(toRadians(t), toRadians(p)),
  },
});

export const GEOMETRY_EXERCISES = [
  icosahedron,
  subdivision,
  normalization,
  interpolation,
  uvSphere,
];
