// Checks mesh exports with Khronos's glTF validator and three.js's loaders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { Color, Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { createMesh, exportMesh, measureMesh, renderPixels } from 'lowpoly-sphere';
import { getPixel } from '../support/image.js';

const SHAPES = ['icosphere', 'octasphere', 'cubesphere', 'uvsphere', 'hexsphere', 'box'];
const VARIANTS = [
  { frequency: 1 },
  { frequency: 3, uv: true, shading: 'smooth', pattern: 'sides' },
  { frequency: 4, uv: true, roundness: 0.4, shading: 'none', opacity: 0.5, size: [1, 2, 3] },
  { frequency: 9, relief: 0.5, pattern: 'height', radius: 1e6 },
  { frequency: 5, relief: 0.2, terraces: 3, shading: 'smooth', uv: true, radius: 1e-6 },
  { frequency: 6, relief: 0.15, contours: true, jitter: 1, pattern: 'height' },
  { frequency: 4, relief: 0.2, terraces: 9, contours: true, pattern: 'height', faceInset: 0.2 },
];
const CASES = SHAPES.flatMap((shape) => VARIANTS.map((variant) => ({ shape, ...variant })));

/** They overlap nowhere, and the balls that the surface cuts face the viewer. */
const OVERLAYS = {
  markers: [
    { id: 'a', lat: 0, lng: -11, size: 30, color: 'lime' },
    { lat: -25, lng: 35, size: 40, altitude: 0.3 },
    { lat: 0, lng: 11, size: 40, color: '#ffff0080' },
    { lat: 20, lng: 0, size: 0 },
  ],
  arcs: [
    { from: { lat: 25, lng: -40 }, to: { lat: 35, lng: 30 }, width: 14, color: 'cyan' },
    { from: 'a', to: 'a', color: 'lime' },
  ],
};

const LOADERS = {
  obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)).children[0],
  stl: (bytes) => ({ geometry: new STLLoader().parse(bytes.buffer) }),
  glb: async (bytes) => (await new GLTFLoader().parseAsync(bytes.buffer, '')).scene.children[0],
};

const loadExport = async (format, options) => LOADERS[format](await exportMesh(format, options));

/** Returns an attribute's value at each corner of each triangle. */
function getTriangleAttribute(geometry, name) {
  const attribute = (geometry.index ? geometry.toNonIndexed() : geometry).attributes[name];
  const getCorner = (index) => new Vector3().fromBufferAttribute(attribute, index);
  return Array.from({ length: attribute.count / 3 }, (_, t) =>
    [0, 1, 2].map((k) => getCorner(3 * t + k)),
  );
}

test('the glTF validator finds no error and no warning', async () => {
  const data = Uint8Array.from({ length: 4 * 16 * 8 }, (_, index) => 37 * index);
  const image = { width: 16, height: 8, data };
  const layered = [
    { edges: 'all', opacity: 0 },
    { ...OVERLAYS, scaffold: true, opacity: 0.3, relief: 0.2 },
    { shading: 'smooth', pattern: 'beachball' },
    { shape: 'hexsphere', relief: 0.2, edges: 'visible', decal: image },
    { colorMap: image, shading: 'smooth', pattern: 'sides', faceInset: 0.2 },
  ];
  for (const options of [...CASES, ...layered]) {
    const { issues } = await validator.validateBytes(await exportMesh('glb', options));
    const problems = issues.messages.filter(({ severity }) => severity <= 1);
    assert.deepEqual(problems, [], JSON.stringify(options));
  }
});

for (const format of Object.keys(LOADERS)) {
  test(`three.js reads the same counts and volume from ${format}`, async () => {
    for (const options of CASES) {
      const triangles = getTriangleAttribute(
        (await loadExport(format, options)).geometry,
        'position',
      );
      const expected = await measureMesh(options);
      const volume = triangles.reduce((sum, [a, b, c]) => sum + a.dot(b.clone().cross(c)) / 6, 0);
      assert.ok(Math.abs(volume / expected.volume - 1) < 1e-6, JSON.stringify(options));

      const { indices } = await createMesh({ ...options, uv: options.uv && format !== 'stl' });
      assert.equal(triangles.length, indices.length / 3);
      const uniquePositions = new Set(triangles.flat().map((corner) => corner.toArray().join()));
      assert.equal(
        uniquePositions.size,
        triangles.length / 2 + 2,
        'Euler characteristic of the welded mesh',
      );
    }
  });
}

test('GLB has each face in its colour', async () => {
  const faceColors = ['#ff0000', '#010203', '#808080', '#4a90e2', '#ffffff', '#0a7b0c'];
  const options = { shape: 'cubesphere', frequency: 1, faceColors, shading: 'smooth' };
  const { faceOf } = await createMesh(options);
  getTriangleAttribute((await loadExport('glb', options)).geometry, 'color').forEach(
    (triangle, index) => {
      for (const linear of triangle) {
        assert.equal(`#${new Color(...linear).getHexString()}`, faceColors[faceOf[index]]);
      }
    },
  );
});

test('OBJ has the mean colour of the faces at each vertex, unless all faces have one colour', async () => {
  const faceColors = ['#000', '#000', '#000', '#000', '#f00', '#000'];
  const { position, color } = (await loadExport('obj', { shape: 'box', faceColors })).geometry
    .attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    assert.equal(color.getX(vertex) > 0, position.getY(vertex) > 0);
    assert.equal(color.getY(vertex), 0);
  }
  assert.equal((await loadExport('obj', {})).geometry.attributes.color, undefined);
});

for (const [name, content] of Object.entries({
  'markers and arcs': OVERLAYS,
  'the scaffold': { scaffold: true, opacity: 0 },
})) {
  test(`a GLB shows ${name} as the image does, in three.js`, async () => {
    // At this width the radius is 150 pixels, to which sizes in a GLB refer.
    const [width, pixelRadius, radius] = [333, 150, 4];
    const view = {
      shading: 'none',
      projection: 'orthographic',
      fit: 'radius',
      background: 'black',
    };
    const options = { ...view, radius, color: 'navy', ...content };
    const image = await renderPixels({ ...options, width });
    const bare = await renderPixels({
      ...options,
      width,
      markers: null,
      arcs: null,
      scaffold: null,
    });
    const { scene } = await new GLTFLoader().parseAsync(
      (await exportMesh('glb', options)).buffer,
      '',
    );

    function traceColor(x, y) {
      const origin = new Vector3(x + 0.5 - width / 2, width / 2 - y - 0.5, width);
      const caster = new Raycaster(
        origin.multiplyScalar(radius / pixelRadius),
        new Vector3(0, 0, -1),
      );
      const color = new Color(0, 0, 0);
      for (const { object, face } of caster.intersectObject(scene).reverse()) {
        const { color: colors } = object.geometry.attributes;
        const layer = new Color().fromBufferAttribute(colors, face.a).convertLinearToSRGB();
        const alpha = object.material.transparent
          ? object.material.opacity * colors.getW(face.a)
          : 1;
        color.lerp(layer, alpha);
      }
      return color.toArray().map((channel) => 255 * channel);
    }

    let [contentCount, mismatchCount] = [0, 0];
    for (let y = 4; y < width - 4; y += 5) {
      for (let x = 4; x < width - 4; x += 5) {
        const expected = getPixel(image, x, y);
        const isInterior = [-2, 2].every((dx) =>
          [-2, 2].every((dy) => `${getPixel(image, x + dx, y + dy)}` === `${expected}`),
        );
        if (!isInterior) continue;
        contentCount += `${getPixel(bare, x, y)}` !== `${expected}`;
        mismatchCount += traceColor(x, y).some(
          (level, channel) => Math.abs(level - expected[channel]) > 3,
        );
      }
    }
    assert.ok(contentCount > 50, `${contentCount} samples`);
    assert.equal(mismatchCount, 0);
  });
}

test('OBJ and STL warn once about the content that they omit', async (context) => {
  const { mock } = context.mock.method(console, 'warn', () => {});
  const options = { edges: 'all', decal: 'Hi', scaffold: true, ...OVERLAYS };
  await exportMesh('stl', { preset: 'planet' });
  await exportMesh('glb', { ...options, decal: null });
  assert.equal(mock.callCount(), 0);
  for (const format of ['obj', 'stl']) await exportMesh(format, options);
  assert.equal(mock.callCount(), 1);
  assert.match(mock.calls[0].arguments[0], /omit edges, decal, markers, arcs, scaffold; use glb/);
});

test('three.js reads a GLB wireframe as line segments', async () => {
  const lines = await loadExport('glb', { frequency: 1, opacity: 0, edges: 'all' });
  assert.ok(lines.isLineSegments);
  assert.equal(lines.geometry.index.count, 2 * 30);
});

for (const format of ['glb', 'obj']) {
  test(`${format} has flat or smooth normals according to shading, and a box keeps hard edges`, async () => {
    const getFaceNormal = ([a, b, c]) => b.clone().sub(a).cross(c.clone().sub(a)).normalize();
    for (const [options, expected] of [
      [{}, getFaceNormal],
      [{ shading: 'smooth' }, (triangle, corner) => triangle[corner]],
      [{ shading: 'smooth', shape: 'box' }, getFaceNormal],
      [{ shading: 'smooth', shape: 'hexsphere', relief: 0.3 }, getFaceNormal],
    ]) {
      const { geometry } = await loadExport(format, options);
      const normals = getTriangleAttribute(geometry, 'normal');
      getTriangleAttribute(geometry, 'position').forEach((triangle, index) => {
        normals[index].forEach((normal, corner) => {
          assert.ok(normal.distanceTo(expected(triangle, corner)) < 1e-5);
        });
      });
    }
  });

  test(`${format} has north at the top of the texture`, async () => {
    const { position, uv } = (await loadExport(format, { uv: true })).geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const colatitude = Math.acos(position.getY(vertex)) / Math.PI;
      const expected = format === 'glb' ? colatitude : 1 - colatitude;
      assert.ok(Math.abs(uv.getY(vertex) - expected) < 1e-5);
    }
  });
}
