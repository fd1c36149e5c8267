// SVG output, as librsvg renders it, agrees with the rasteriser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { renderPixels, renderSvg } from 'lowpoly-sphere';
import which from 'which';
import { countOutliers, decodePng, getPixel } from '../support/image.js';

const skip = !process.env.CI && !which.sync('rsvg-convert', { nothrow: true }) && 'needs librsvg';

function rasterizeSvg(svg) {
  return decodePng(execFileSync('rsvg-convert', { input: svg, maxBuffer: 2 ** 28 }));
}

function createImage(width, height, getColor) {
  const data = new Uint8Array(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    data.set(getColor(index % width, Math.floor(index / width)), 4 * index);
  }
  return { width, height, data };
}

const decal = createImage(64, 64, (x, y) =>
  Math.hypot(x - 32, y - 32) < 30 ? [255, 4 * y, 0, x < 20 ? 128 : 255] : [0, 0, 0, 0],
);
const colorMap = createImage(64, 32, (x, y) => [4 * x, 8 * y, (x >> 3) % 2 ? 255 : 0, 255]);

for (const [name, options, hasImage, maxOutlierCount = 100] of [
  ['a decal', { decal, yaw: 30 }, true],
  ['a decal on glass, seen from behind', { decal, yaw: 160, opacity: 0.5 }, true],
  ['a smooth colour map', { colorMap, shading: 'smooth', frequency: 4, pitch: 40 }, true],
  ['a flat colour map', { colorMap, frequency: 4 }, false],
  [
    'a smooth beach ball',
    { pattern: 'beachball', shading: 'smooth', specular: 0.6, yaw: 25 },
    false,
  ],
  ['smooth light, cropped', { preset: 'orb', zoom: 2.5, offsetX: 0.4, roll: 30 }, false],
  [
    'hexagonal columns',
    { shape: 'hexsphere', frequency: 6, relief: 0.15, pattern: 'height' },
    false,
    40,
  ],
]) {
  test(`${name} matches the rasteriser`, { skip }, async () => {
    const scene = { width: 200, background: 'white', ...options };
    const svg = await renderSvg(scene);
    assert.equal(svg.includes('<image'), hasImage);
    const outlierCount = countOutliers(rasterizeSvg(svg), await renderPixels(scene), 16);
    // The seam stroke widens the silhouette, most at its corners.
    assert.ok(outlierCount <= maxOutlierCount, `${outlierCount} outliers`);
  });
}

test('no attribute reaches the 10 MB that libxml2 allows', { skip }, async () => {
  const wireframe = await renderSvg({ frequency: 200, edges: 'all', opacity: 0, width: 256 });
  assert.ok(wireframe.length > 1e7);
  assert.ok(rasterizeSvg(wireframe).data.some((level) => level > 0));

  let state = 1;
  const getRandom = () => (state = Math.imul(state, 48271) >>> 0) >>> 24;
  const noise = createImage(4096, 2048, () => [getRandom(), getRandom(), getRandom(), 255]);
  const textured = await renderSvg({ colorMap: noise, shading: 'smooth', width: 1024, zoom: 1.5 });
  assert.ok(textured.length > 1e7);
  assert.equal(getPixel(rasterizeSvg(textured), 512, 512)[3], 255);
});
