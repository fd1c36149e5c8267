// Unfolds an octahedron or icosahedron into a net of strips. Vertex and face indices are looked up
// by position in the library's mesh, so the drawing cannot disagree with it.
import {
  add,
  createArray,
  distance,
  getCentroid,
  scale,
  type Vec2,
  type Vec3,
} from '../figure/math.ts';
import { createTriangleMesh, memoize } from '../figure/triangle-mesh.ts';

export const NET_PANEL_WIDTH = 760;

type Shape = 'icosphere' | 'octasphere';

/** A vertex with its position on the polyhedron, and in the net (where z is 0). */
interface NetVertex {
  position: Vec3;
  netPosition: Vec3;
}

/** Returns the base faces of each strip, from the north pole down. */
async function createBaseStrips(shape: Shape): Promise<NetVertex[][][]> {
  const { vertices } = await createTriangleMesh({ shape, frequency: 1 });
  const getLongitude = ([x, , z]: Vec3) => (Math.atan2(x, z) + 2 * Math.PI + 1e-3) % (2 * Math.PI);
  const getRing = (height: number) =>
    vertices
      .filter(([, y]) => Math.abs(y - height) < 0.1)
      .sort((a, b) => getLongitude(a) - getLongitude(b));
  const rings = shape === 'icosphere' ? [getRing(0.447), getRing(-0.447)] : [getRing(0)];
  const stripCount = rings[0].length;
  const [edgeLength, gap] = shape === 'icosphere' ? [100, 42] : [146, 44];
  const width = stripCount * (edgeLength + gap) - gap + ((rings.length - 1) * edgeLength) / 2;

  return createArray(stripCount, (strip) => {
    const createVertex = (position: Vec3, x: number, row: number): NetVertex => ({
      position,
      netPosition: [
        strip * (edgeLength + gap) + x * edgeLength - width / 2,
        (row - (rings.length + 1) / 2) * edgeLength * Math.sqrt(0.75),
        0,
      ],
    });
    const triangleStrip = [
      createVertex([0, 1, 0], 0.5, 0),
      ...rings.flatMap((ring, row) =>
        [0, 1].map((side) =>
          createVertex(ring[(strip + side) % stripCount], row / 2 + side, row + 1),
        ),
      ),
      createVertex([0, -1, 0], rings.length / 2, rings.length + 1),
    ];
    return createArray(triangleStrip.length - 2, (face) => triangleStrip.slice(face, face + 3));
  });
}

/** Subdivides `face` into n² triangles. */
function subdivideFace(face: NetVertex[], n: number): NetVertex[][] {
  const getVertex = (b: number, c: number): NetVertex => {
    const interpolate = (key: keyof NetVertex) =>
      face.map((vertex, i) => scale(vertex[key], [n - b - c, b, c][i] / n)).reduce(add);
    return { position: interpolate('position'), netPosition: interpolate('netPosition') };
  };
  return createArray(n, (b) =>
    createArray(n - b, (c) => [
      [getVertex(b, c), getVertex(b + 1, c), getVertex(b, c + 1)],
      ...(b + c < n - 1
        ? [[getVertex(b + 1, c), getVertex(b + 1, c + 1), getVertex(b, c + 1)]]
        : []),
    ]),
  ).flat(2);
}

export const createNet = memoize(async (shape: Shape, frequency: number) => {
  const mesh = await createTriangleMesh({ shape, frequency, roundness: 0, method: 'projected' });
  const isNear = (a: Vec3) => (b: Vec3) => distance(a, b) < 1e-3;
  const toPanel = ({ netPosition }: NetVertex): Vec2 => [netPosition[0], netPosition[1]];
  const triangles = (await createBaseStrips(shape)).flatMap((faces, strip) =>
    faces.flatMap((face) => subdivideFace(face, frequency)).map((corners) => ({ corners, strip })),
  );
  const centers = triangles.map(({ corners }) => getCentroid(corners.map((c) => c.position)));
  const uniqueVertices = new Map(
    triangles.flatMap(({ corners, strip }) =>
      corners.map((vertex) => {
        const key = vertex.netPosition.map((value) => Math.round(value + 0.01)).join();
        return [key, { vertex, strip }] as const;
      }),
    ),
  );
  return {
    vertexCount: mesh.vertices.length,
    triangles: triangles.map(({ corners, strip }) => ({ points: corners.map(toPanel), strip })),
    vertices: [...uniqueVertices.values()].map(({ vertex, strip }) => ({
      point: toPanel(vertex),
      strip,
      index: mesh.vertices.findIndex(isNear(vertex.position)),
    })),
    faceStrips: mesh.triangles.map(
      ({ center }) => triangles[centers.findIndex(isNear(center))].strip,
    ),
  };
});
