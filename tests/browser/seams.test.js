// Checks for anti-aliasing seams between faces and miter spikes at their corners.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const site = await useSite();

/** Runs in the page. Returns the minimum alpha inside the silhouette and the maximum outside it. */
async function measureAlphaRange(options, side) {
  const { createSphere } = await import('lowpoly-sphere');
  const canvas = new OffscreenCanvas(side, side);
  // A frame with lines comes first, because it leaves the context's state changed.
  const sphere = await createSphere(canvas, { renderer: 'paths', edges: 'all', spin: 0 });
  sphere.set({ ...options, edges: 'none', yaw: 7.3, pitch: 3.1 });
  sphere.render();
  const { data } = canvas.getContext('2d').getImageData(0, 0, side, side);
  let [inside, outside] = [255, 0];
  for (let pixel = 0; pixel < side * side; pixel++) {
    const radius = Math.hypot(
      (pixel % side) + 0.5 - side / 2,
      Math.floor(pixel / side) + 0.5 - side / 2,
    );
    if (radius < 0.34 * side) inside = Math.min(inside, data[4 * pixel + 3]);
    if (radius > 0.45 * side + 1.5) outside = Math.max(outside, data[4 * pixel + 3]);
  }
  return { inside, outside };
}

for (const [renderer, minAlpha] of Object.entries({ pixels: 255, paths: 240 })) {
  test(`${renderer}: no seams from 20 to 327,680 faces, and no spikes on a small canvas`, async () => {
    const page = await site.openHtml('');
    for (const [frequency, side] of [
      [1, 1024],
      [4, 1024],
      [8, 1024],
      [32, 1024],
      [128, 1024],
      [1, 24],
      [6, 24],
    ]) {
      const { inside, outside } = await page.evaluate(
        measureAlphaRange,
        { renderer, frequency },
        side,
      );
      assert.ok(inside >= minAlpha, `alpha falls to ${inside} at frequency ${frequency}`);
      assert.equal(outside, 0);
    }
  });
}
