// Screenshot tests of rendering, dragging and resizing in each browser engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderPixels } from 'lowpoly-sphere';
import { waitUntil } from '../support/wait.js';
import { cropImage, getDiffRatio } from '../support/image.js';
import { findHighlight } from '../support/highlight.js';
import { describeEngines, SCRIPT_TAG } from './harness.js';

const MODULE = '<script type="module">import "lowpoly-sphere/element"</script>';

const SCENE = { frequency: 6, color: 'royalblue', background: 'black', yaw: 20, spin: 0 };
const CASES = {
  paths: [SCRIPT_TAG, { renderer: 'paths' }],
  pixels: [SCRIPT_TAG, { renderer: 'pixels' }],
  'smooth light, as a module': [MODULE, { shading: 'smooth', specular: 0.5 }],
  'paths in a worker': [SCRIPT_TAG, { renderer: 'paths', worker: true }],
  'pixels in a worker': [SCRIPT_TAG, { renderer: 'pixels', worker: true }],
  'a worker, as a module': [MODULE, { renderer: 'pixels', worker: true }],
};

await describeEngines((browser) => {
  const captureRegion = async (width, height) =>
    cropImage(await browser.screenshot(), width, height);

  /** Waits until the screenshot matches `renderPixels`. Paths differ from it along edges only. */
  async function waitForImage(options, width, height) {
    const expected = await renderPixels({ ...options, renderer: 'pixels', width, height });
    const maxDiffRatio = options.renderer === 'paths' ? 0.03 : 0.001;
    await waitUntil(async () => {
      const diffRatio = getDiffRatio(await captureRegion(width, height), expected, 10);
      assert.ok(
        diffRatio <= maxDiffRatio,
        `${diffRatio} of the pixels differ at ${width} x ${height}`,
      );
    });
  }

  for (const [name, [script, overrides]] of Object.entries(CASES)) {
    test(`${name}: draws, resizes, drags and spins`, async () => {
      const options = { ...SCENE, ...overrides };
      const attributes = Object.entries(options).map(([name, value]) => `${name}="${value}"`);
      const style = 'display: block; width: 300px; height: 300px; outline: none';
      const markup = `<lowpoly-sphere style="${style}" ${attributes.join(' ')}></lowpoly-sphere>`;
      await browser.openHtml(script + markup);
      await waitForImage(options, 300, 300);

      await browser.run(() => {
        Object.assign(document.querySelector('lowpoly-sphere').style, {
          width: '480px',
          height: '400px',
        });
      });
      await waitForImage(options, 480, 400);

      for (const [axis, to] of [
        ['x', [140, 200]],
        ['y', [240, 300]],
      ]) {
        const before = findHighlight(await captureRegion(480, 400));
        await browser.drag([240, 200], to);
        await waitUntil(async () => {
          const moved = findHighlight(await captureRegion(480, 400))[axis] - before[axis];
          assert.ok(axis === 'x' ? moved < -50 : moved > 50, `the light moved ${moved} in ${axis}`);
        });
      }

      await browser.run(() => void (document.querySelector('lowpoly-sphere').spin = 40));
      await waitUntil(async () => {
        const yaw = await browser.run(() => document.querySelector('lowpoly-sphere').yaw);
        assert.ok(yaw > SCENE.yaw + 15, `yaw is ${yaw}`);
      });
      assert.deepEqual(await browser.getMessages(), []);
    });
  }
});
