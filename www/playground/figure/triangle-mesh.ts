import { createMesh, type SphereOptions } from 'lowpoly-sphere';
import type { Triangle } from '../renderer/solutions.ts';
import { createArray, cross, getCentroid, length, normalize, subtract, type Vec3 } from './math.ts';

/** Creates the library's mesh as objects, which are easier to annotate than typed arrays. */
export async function createTriangleMesh(options: SphereOptions) {
  const { positions, indices, faceOf } = await createMesh(options);
  const vertices = createArray(positions.length / 3, (index): Vec3 => [
    positions[3 * index],
    positions[3 * index + 1],
    positions[3 * index + 2],
  ]);
  const triangles = createArray(indices.length / 3, (index) => {
    const vertexIndices = [...indices.subarray(3 * index, 3 * index + 3)];
    const [a, b, c] = vertexIndices.map((vertexIndex) => vertices[vertexIndex]);
    const areaVector = cross(subtract(b, a), subtract(c, a));
    return {
      face: faceOf[index],
      indices: vertexIndices,
      corners: [a, b, c] as Triangle,
      center: getCentroid([a, b, c]),
      normal: normalize(areaVector),
      area: length(areaVector) / 2,
    };
  });
  return { vertices, triangles };
}

/** Caches the results of `compute` by the JSON of its arguments. */
export function memoize<Args extends unknown[], Result>(compute: (...args: Args) => Result) {
  const cache = new Map<string, Result>();
  return (...args: Args): Result => {
    const key = JSON.stringify(args);
    const result = cache.get(key) ?? compute(...args);
    cache.set(key, result);
    return result;
  };
}
