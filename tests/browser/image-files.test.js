// renderPng and renderAnimation in a browser, read back by the browser's own decoders.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const site = await useSite();

test("the files decode in the browser's ImageDecoder to the frames of renderPixels", async () => {
  const page = await site.openHtml('');
  const [png, apng, gif] = await page.evaluate(async () => {
    const { renderAnimation, renderPixels, renderPng } = await import('lowpoly-sphere');
    const options = { width: 64, decal: 'A', background: 'white' };
    async function inspect(type, data, frameIndex) {
      const decoder = new ImageDecoder({ type, data });
      const { image } = await decoder.decode({ frameIndex });
      const context = new OffscreenCanvas(64, 64).getContext('2d');
      context.drawImage(image, 0, 0);
      image.close();
      const actual = context.getImageData(0, 0, 64, 64).data;
      const expected = (await renderPixels({ ...options, yaw: 45 * frameIndex })).data;
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
      const maxError = Math.max(...actual.map((value, index) => Math.abs(value - expected[index])));
      return { frameCount, loops: repetitionCount === Infinity, maxError };
    }
    return [
      await inspect('image/png', await renderPng(options), 0),
      await inspect('image/png', await renderAnimation('apng', { ...options, frameCount: 8 }), 7),
      await inspect('image/gif', await renderAnimation('gif', { ...options, frameCount: 8 }), 7),
    ];
  });
  assert.equal(png.maxError, 0);
  assert.deepEqual(apng, { frameCount: 8, loops: true, maxError: 0 });
  assert.deepEqual([gif.frameCount, gif.loops], [8, true]);
  assert.ok(gif.maxError <= 12, `the GIF has an error of ${gif.maxError}`);
  assert.deepEqual(page.errors, []);
});
