// Mesh generation through the wasm bindings.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createMesh, exportMesh, measureMesh } from 'lowpoly-sphere';
import { isRangeError } from '../support/errors.js';

const readFixture = (name) => JSON.parse(readFileSync(new URL(`../data/${name}`, import.meta.url)));

test('every reference row matches', async () => {
  for (const row of readFixture('mesh-figures.json')) {
    const actual = await measureMesh(row.options);
    const minimumTolerance = row.options.frequency >= 12 ? 1e-4 : 1e-5;
    const tolerances = {
      vertices: 0,
      triangles: 0,
      area: 1e-5,
      volume: 1e-5,
      maxEdge: 1e-5,
      minEdge: minimumTolerance,
      areaRatio: minimumTolerance,
    };
    for (const [name, tolerance] of Object.entries(tolerances)) {
      const error = Math.abs(actual[name] / row[name] - 1);
      assert.ok(error <= tolerance, `${name} of ${JSON.stringify(row.options)}`);
    }
  }
});

test('a seed gives the same bits as it does natively', async () => {
  for (const { options, hash } of readFixture('planets.json')) {
    const words = new Uint32Array((await createMesh(options)).positions.buffer);
    const actual = words.reduce((sum, word) => (Math.imul(sum, 31) + word) >>> 0, 0);
    assert.equal(actual, hash, JSON.stringify(options));
  }
});

test('uvs and neighbours are returned only on request', async () => {
  const plain = await createMesh({ shape: 'hexsphere' });
  assert.deepEqual(Object.keys(plain).sort(), ['faceOf', 'indices', 'normals', 'positions']);
  const full = await createMesh({ shape: 'hexsphere', uv: true, neighbors: true });
  assert.equal(full.uvs.length / 2, full.positions.length / 3);
  assert.equal(full.neighbors.length, 42);
  assert.equal(full.neighbors.filter((others) => others.length === 5).length, 12);
});

/** Options, then the terms that the message must contain: the option, the value and the limit. */
const INVALID_OPTIONS = [
  [{ frequency: 2.5 }, 'frequency', '2.5'],
  [{ frequency: 0 }, 'frequency', '0'],
  [{ frequency: -1 }, 'frequency', '-1'],
  [{ frequency: NaN }, 'frequency', 'NaN'],
  [{ frequency: Infinity }, 'frequency', 'Infinity'],
  [{ frequency: 513 }, 'frequency', '513', '512'],
  [{ frequency: 1e9 }, 'frequency', '1000000000', '512'],
  [{ frequency: 1e12 }, 'frequency', '1e12', '5242880'],
  [{ shape: 'hexsphere', relief: 0.1, frequency: 210 }, 'frequency', '210', '209'],
  [{ method: 'recursive', frequency: 3 }, 'frequency', '3'],
  [{ shape: 'uvsphere', sides: 2 }, 'sides', '2', '3'],
];

test('an invalid mesh size is rejected, and the next call succeeds', async () => {
  for (const [options, ...terms] of INVALID_OPTIONS) {
    for (const call of [createMesh, measureMesh, (options) => exportMesh('stl', options)]) {
      await assert.rejects(call(options), isRangeError(...terms));
      assert.equal((await createMesh({ frequency: 1 })).indices.length, 60);
    }
  }
  await assert.rejects(exportMesh('fbx'), isRangeError('format', 'obj', 'stl', 'glb', 'fbx'));
});
