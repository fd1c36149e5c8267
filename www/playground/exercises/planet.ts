// The exercises of lessons 11 and 12.
import { createMesh, type SphereOptions } from 'lowpoly-sphere';
import { formatRgb } from '../figure/format.ts';
import {
  createArray,
  distance,
  lerp,
  normalize,
  toDegrees,
  wrapAngle,
  type Vec3,
} from '../figure/math.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import { findCrossing, locationToDirection } from '../renderer/solutions.ts';
import { defineExercise, isClose } from './check.ts';
import { createLibraryModel, SOFT_LIGHT } from './library-output.ts';

const SEA_AND_LAND: Vec3[] = [
  [70, 140, 230],
  [120, 205, 110],
];

const getHeight = ([x, y, z]: Vec3) =>
  0.6 * Math.sin(3 * x + 2 * z + 0.4) * Math.cos(3 * y + 1) + 0.2 * y - 0.07;

/** Returns a coarse mesh with given heights, and the options that cut it along its shoreline. */
async function createContourScene(frequency: number) {
  // Below a roundness of 1, the library leaves cut vertices on their edges.
  const shape = { frequency, roundness: 0.999 };
  const mesh = await createTriangleMesh(shape);
  const heights = mesh.vertices.map(getHeight);
  const palette = SEA_AND_LAND.map(formatRgb);
  const options = { ...shape, heights, palette, pattern: 'height', contours: true } as const;
  return { ...mesh, heights, options };
}

const contours = defineExercise('findCrossing', {
  starterBody: '// The midpoint, whatever the heights.\nreturn lerp(a, b, 0.5);',
  async createPreview() {
    const { triangles, options } = await createContourScene(4);
    const samples = triangles.map(({ corners }) =>
      corners.map((position) => ({ position, height: getHeight(position) })),
    );
    return {
      model: { kind: 'contours', triangles: samples, levels: [0], colors: SEA_AND_LAND },
      options,
      scene: SOFT_LIGHT,
    };
  },
  async createTestCases() {
    const { vertices, triangles, heights, options } = await createContourScene(2);
    const cutVertices = (await createTriangleMesh(options)).vertices.slice(vertices.length);
    const crossedEdges = triangles
      .flatMap(({ indices }) => indices.map((from, corner) => [from, indices[(corner + 1) % 3]]))
      .filter(([from, to]) => heights[from] * heights[to] < 0);
    return crossedEdges.map(([from, to], index) => {
      const [a, b] = [vertices[from], vertices[to]];
      const isOnEdge = (p: Vec3) => isClose(distance(a, p) + distance(p, b), distance(a, b), 1e-5);
      // Raising the heights and the level equally does not move the crossing.
      const level = (index % 3) / 4;
      return {
        args: [a, b, heights[from] + level, heights[to] + level, level],
        check: (value) => isClose(value, cutVertices.find(isOnEdge)),
      };
    });
  },
  mistakes: {
    'This is the midpoint. The crossing is nearer to the vertex whose height is nearer to the level.':
      ([a, b]) => lerp(a, b, 0.5),
    'This measures t from b. It is 0 when the level equals heightA.': ([a, b, ...heights]) =>
      findCrossing(b, a, ...heights),
    'The crossing is outside the edge: t has the wrong sign.': ([a, b, heightA, heightB, level]) =>
      lerp(a, b, (heightA - level) / (heightB - heightA)),
    'This finds height 0. Use level.': ([a, b, heightA, heightB]) =>
      findCrossing(a, b, heightA, heightB, 0),
    't must start from heightA. Subtract it from the level.': ([a, b, heightA, heightB, level]) =>
      lerp(a, b, level / (heightB - heightA)),
  },
});

/** Returns the library's vertices, each with the location that its texture coordinates encode. */
async function getLocatedVertices(options: SphereOptions) {
  const { positions, uvs = [] } = await createMesh({ ...options, uv: true });
  return createArray(positions.length / 3, (index) => {
    const [x, y, z] = positions.subarray(3 * index, 3 * index + 3);
    const [u, v] = [uvs[2 * index], uvs[2 * index + 1]];
    const location: [number, number] = [180 * (v - 0.5), wrapAngle(360 * (u - 0.5))];
    return { location, direction: normalize([x, y, z]), radius: Math.hypot(x, y, z) };
  });
}

const locations = defineExercise('locationToDirection', {
  starterBody: '// A flat map.\nreturn [longitude / 220, latitude / 220, 1];',
  async createPreview() {
    await import('lowpoly-sphere/earth');
    const vertices = await getLocatedVertices({ terrain: 'earth', frequency: 22, relief: 0.5 });
    const land = vertices.filter(({ radius }) => radius > 1.0001);
    const options = { frequency: 4, color: '#2553b8' };
    const model = await createLibraryModel(options);
    return {
      model: { kind: 'locations', model, locations: land.map(({ location }) => location) },
      expectedDots: land.map(({ direction }) => direction),
      options,
      scene: { ...SOFT_LIGHT, yaw: 10 },
    };
  },
  async createTestCases() {
    return (await getLocatedVertices({ frequency: 2 })).map(({ location, direction }) => ({
      args: location,
      check: (value) => isClose(value, direction),
    }));
  },
  mistakes: {
    'The angles are in degrees, and Math.sin takes radians.': ([latitude, longitude]) =>
      locationToDirection(toDegrees(latitude), toDegrees(longitude)),
    'Latitude and longitude are swapped.': ([latitude, longitude]) =>
      locationToDirection(longitude, latitude),
    'The map is mirrored. East is towards +x.': ([latitude, longitude]) =>
      locationToDirection(latitude, -longitude),
    'x and z are swapped, which mirrors the map. Longitude 0 is on +z.': ([latitude, longitude]) =>
      locationToDirection(latitude, 90 - longitude),
    'This treats latitude as the polar angle of lesson 5. It is measured from the equator.': ([
      latitude,
      longitude,
    ]) => locationToDirection(90 - latitude, longitude),
  },
});

export const PLANET_EXERCISES = [contours, locations];
