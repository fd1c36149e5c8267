// User-supplied heights, through the JavaScript API.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMesh, exportMesh, renderPixels } from 'lowpoly-sphere';

const getRadius = ({ positions }, vertex) =>
  Math.hypot(...positions.subarray(3 * vertex, 3 * vertex + 3));

test('heights displace the vertices, as an array, a typed array or text', async () => {
  const heights = Array.from({ length: 12 }, (_, vertex) => vertex / 8 - 0.5);
  for (const value of [
    heights,
    Float32Array.from(heights),
    JSON.stringify(heights),
    heights.join(' '),
  ]) {
    const mesh = await createMesh({ frequency: 1, relief: 0.4, heights: value });
    heights.forEach((height, vertex) => {
      assert.ok(Math.abs(getRadius(mesh, vertex) - 1 - 0.4 * Math.max(0, height)) < 1e-6);
    });
  }
});

test('invalid heights are rejected by every function', async () => {
  for (const heights of [
    [0],
    Array(12).fill(NaN),
    Array(12).fill(1.1),
    Array(12).fill(null),
    'high',
    {},
  ]) {
    for (const call of [createMesh, renderPixels, (options) => exportMesh('stl', options)]) {
      await assert.rejects(call({ frequency: 1, relief: 0.1, heights }), {
        name: 'RangeError',
        code: 'invalid-value',
        option: 'heights',
      });
    }
  }
});

test('a height map that is white in the north raises only the north', async () => {
  const data = Uint8Array.from({ length: 4 * 16 * 8 }, (_, index) =>
    index < 4 * 16 * 4 || index % 4 === 3 ? 255 : 0,
  );
  const mesh = await createMesh({
    frequency: 4,
    relief: 0.2,
    heightMap: { width: 16, height: 8, data },
  });
  for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
    const y = mesh.positions[3 * vertex + 1];
    if (Math.abs(y) > 0.3) assert.ok(Math.abs(getRadius(mesh, vertex) - (y > 0 ? 1.2 : 1)) < 1e-5);
  }
});

test('a stretched UV sphere with visible edges is generated and drawn', async () => {
  const options = { shape: 'uvsphere', sides: 360, relief: 0.1, edges: 'visible', opacity: 0 };
  assert.equal((await createMesh(options)).faceOf.at(-1), 1439);
  const { data } = await renderPixels({ ...options, width: 100 });
  assert.ok(data.some((byte) => byte > 0));
});
