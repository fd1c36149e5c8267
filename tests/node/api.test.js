// The headless API.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  createMesh,
  exportMesh,
  measureMesh,
  optionTable,
  projectFaces,
  renderPixels,
  renderSvg,
} from 'lowpoly-sphere';
import { isRangeError } from '../support/errors.js';
import { getPixel } from '../support/image.js';

const renderCenterPixel = async (options) =>
  getPixel(await renderPixels({ width: 21, shading: 'none', ...options }), 10, 10);

test('the element can be imported on a server', async () => {
  await import('lowpoly-sphere/element');
  assert.equal(globalThis.customElements, undefined);
});

test('createMesh returns arrays with their own buffers, and optional attributes on request', async () => {
  const mesh = await createMesh({ shape: 'box' });
  const sizes = Object.entries(mesh).map(([name, array]) => [
    name,
    array.constructor,
    array.buffer.byteLength / 4,
  ]);
  assert.deepEqual(sizes, [
    ['positions', Float32Array, 24],
    ['normals', Float32Array, 24],
    ['indices', Uint32Array, 36],
    ['faceOf', Uint32Array, 12],
  ]);

  const { positions, uvs, neighbors } = await createMesh({
    shape: 'hexsphere',
    uv: true,
    neighbors: true,
  });
  assert.equal(uvs.length / 2, positions.length / 3);
  assert.deepEqual(
    [5, 6].map((sides) => neighbors.filter(({ length }) => length === sides).length),
    [12, 30],
  );
});

test('measureMesh and exportMesh describe the same octahedron', async () => {
  const options = { shape: 'octasphere', frequency: 1, width: 64, decal: 'unused' };
  const { vertices, edges, faces, volume, minEdge } = await measureMesh(options);
  assert.deepEqual([vertices, edges, faces], [6, 12, 8]);
  assert.ok(Math.abs(volume - 4 / 3) < 1e-5 && Math.abs(minEdge - Math.SQRT2) < 1e-5);
  assert.equal((await exportMesh('STL', options)).length, 84 + 50 * 8);
  await assert.rejects(exportMesh('fbx'), isRangeError('format', 'obj', 'fbx'));
  await assert.rejects(exportMesh(options), isRangeError('format'));
});

test('projectFaces lists the front-facing faces, and their edges', async () => {
  const box = {
    width: 200,
    height: 100,
    shape: 'box',
    projection: 'orthographic',
    shading: 'none',
    color: 'teal',
  };
  const { faces, edges, edgeWidth } = await projectFaces({ ...box, yaw: 30, edges: 'visible' });
  assert.deepEqual([faces.length, edges.length, edgeWidth], [2, 7, 1]);
  for (const { points, color, opacity, front, normal, center } of faces) {
    assert.deepEqual([points.length, color, opacity, front], [4, '#008080', 1, true]);
    const centerX = points.reduce((sum, [x]) => sum + x / 4, 0);
    assert.ok(normal[2] > 0 && Math.abs(centerX - (100 + 45 * center[0])) < 0.01);
  }
  const translucent = await projectFaces({ ...box, yaw: 30, pitch: 30, opacity: 0.5 });
  assert.deepEqual(
    translucent.faces.map(({ front }) => front),
    [false, false, false, true, true, true],
  );
});

test('any CSS colour works without a browser', async () => {
  for (const [color, expected] of Object.entries({
    ' RebeccaPurple ': [102, 51, 153],
    '#F80': [255, 136, 0],
    'rgb(1, 2, 3)': [1, 2, 3],
    'hsl(120deg 100% 25%)': [0, 128, 0],
    'oklch(62.796% 0.25768 29.234)': [255, 0, 0],
    'color(display-p3 0 1 0)': [0, 255, 0],
    'color-mix(in srgb, blue 20%, red)': [204, 0, 51],
  })) {
    assert.deepEqual(await renderCenterPixel({ color }), [...expected, 255], color);
  }
  const { data } = await renderPixels({ width: 20, background: 'rgb(255 0 0 / 40%)' });
  assert.deepEqual([...data.subarray(0, 4)], [255, 0, 0, 102]);
});

test('face colours and decals may be bytes', async () => {
  assert.deepEqual(
    await renderCenterPixel({ shape: 'box', faceColors: Buffer.alloc(18, 9) }),
    [9, 9, 9, 255],
  );
  const decal = { width: 1, height: 1, data: new Uint8ClampedArray([7, 8, 9, 255]) };
  assert.deepEqual(await renderCenterPixel({ decal }), [7, 8, 9, 255]);
});

test('the defaults in optionTable are the effective defaults', async () => {
  const defaults = Object.fromEntries(optionTable.map((option) => [option.name, option.default]));
  assert.equal(await renderSvg(defaults), await renderSvg());
});

test('a validation error names the option, and the next call succeeds', async () => {
  const circular = [];
  circular.push(circular);
  for (const [options, ...terms] of [
    [{ frequncy: 3 }, 'frequncy', 'frequency'],
    [{ frequency: 1e6 }, 'frequency'],
    [{ frequency: 2.5 }, 'frequency', '2.5'],
    [{ yaw: NaN }, 'yaw'],
    [{ yaw: Symbol() }, 'yaw'],
    [{ color: () => 'red' }, 'color'],
    [{ color: 'var(--brand)' }, 'color'],
    [{ color: 'red"/><script>' }, 'color'],
    [{ color: 'rgb(1 2' }, 'color'],
    [{ color: ')' }, 'color'],
    [{ palette: circular }, 'palette'],
    [{ faceColors: ['red'] }, 'faceColors', '80'],
    [{ decal: 'logo.png' }, 'decal'],
    [{ decal: { width: 2, height: 2, data: new Uint8Array(3) } }, 'decal'],
    [{ width: 8193 }, 'width', '8192', '8193'],
    [{ width: 10, height: 0 }, 'height'],
    ['big', 'options'],
  ]) {
    await assert.rejects(renderPixels(options), isRangeError(...terms));
  }
  assert.equal((await renderPixels({ width: '3px', height: 2 })).data.length, 24);
});
