// Exports text, which needs a browser's fonts, and reads it back with three.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const site = await useSite();
const THREE_IMPORT_MAP = JSON.stringify({
  imports: { three: '/node_modules/three/build/three.module.js' },
});

test('a GLB has a text decal, in a colour that contrasts with the faces', async () => {
  const page = await site.openHtml(`<script type="importmap">${THREE_IMPORT_MAP}</script>`);
  const measureText = (color) =>
    page.evaluate(async (color) => {
      const { exportMesh } = await import('lowpoly-sphere');
      const { GLTFLoader } = await import('/node_modules/three/examples/jsm/loaders/GLTFLoader.js');
      const file = await exportMesh('glb', { color, decal: '8' });
      const { scene } = await new GLTFLoader().parseAsync(file.buffer, '');
      const { image } = scene.getObjectByName('decal').material.map;
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(image, image.width / 2, image.height * 0.47, 1, 1, 0, 0, 1, 1);
      const [red, , , alpha] = context.getImageData(0, 0, 1, 1).data;
      return { isLight: red > 128, alpha };
    }, color);
  assert.deepEqual(await measureText('navy'), { isLight: true, alpha: 255 });
  assert.deepEqual(await measureText('white'), { isLight: false, alpha: 255 });
});

test('a GLB has the face labels in an atlas, with a cell for each', async () => {
  const page = await site.openHtml(`<script type="importmap">${THREE_IMPORT_MAP}</script>`);
  const coverages = await page.evaluate(async () => {
    const { exportMesh } = await import('lowpoly-sphere');
    const { GLTFLoader } = await import('/node_modules/three/examples/jsm/loaders/GLTFLoader.js');
    const file = await exportMesh('glb', { shape: 'box', faceLabels: ['.', '', 'I', '', 'B', ''] });
    const { scene } = await new GLTFLoader().parseAsync(file.buffer, '');
    const { image } = scene.getObjectByName('labels').material.map;
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const side = image.width / 2;
    return [0, 1, 2, 3].map((cell) => {
      const { data } = context.getImageData((cell % 2) * side, (cell >> 1) * side, side, side);
      return data.filter((level, index) => index % 4 === 3 && level > 128).length;
    });
  });
  const [dot, stem, letter, unused] = coverages;
  assert.ok(unused === 0 && dot > 0 && stem > dot && letter > stem, String(coverages));
});
