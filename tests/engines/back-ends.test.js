// Each engine displays SVG and canvas paths as the rasteriser draws the same scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderPixels } from 'lowpoly-sphere';
import { countOutliers, decodePng, encodePng } from '../support/image.js';
import { describeEngines } from './harness.js';

const WIDTH = 200;
const DECAL = { width: 1, height: 1, data: Uint8Array.of(255, 200, 0, 255) };

/** Runs in the page. Returns the image as a PNG in base64. */
async function renderInPage(backend, options, width) {
  const { createSphere } = await import('lowpoly-sphere');
  const canvas = Object.assign(document.createElement('canvas'), { width, height: width });
  const sphere = await createSphere(canvas, { ...options, spin: 0, renderer: 'paths' });
  await sphere.settled();
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([sphere.toSvg()], { type: 'image/svg+xml' }));
  sphere.dispose();
  if (backend === 'SVG') {
    await image.decode();
    canvas.getContext('2d').reset();
    canvas.getContext('2d').drawImage(image, 0, 0);
  }
  return canvas.toDataURL().split(',')[1];
}

await describeEngines((browser) => {
  browser.routes.set('/decal.png', { type: 'image/png', body: encodePng(DECAL) });
  for (const [name, scene] of Object.entries({
    'a decal': { decal: '/decal.png', yaw: 30 },
    'a smooth beach ball': { pattern: 'beachball', shading: 'smooth', specular: 0.6, yaw: 25 },
    'hexagonal columns': { shape: 'hexsphere', frequency: 6, relief: 0.15, pattern: 'height' },
  })) {
    for (const backend of ['SVG', 'paths']) {
      test(`${backend}: ${name} matches the rasteriser`, async () => {
        const options = { ...scene, background: 'white' };
        await browser.openHtml('');
        const png = await browser.run(renderInPage, backend, options, WIDTH);
        const expected = await renderPixels({
          ...options,
          decal: scene.decal && DECAL,
          width: WIDTH,
        });
        const outlierCount = countOutliers(decodePng(Buffer.from(png, 'base64')), expected, 16);
        // The seam stroke widens the silhouette, most at its corners.
        assert.ok(outlierCount <= 100, `${outlierCount} outliers`);
      });
    }
  }
});
