// Page colours in forced-colours mode, such as Windows High Contrast.
/* global target, sphere, readCenter */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

await describeEngines(
  (browser) => {
    const skip = browser.engine === 'WebKit' && 'WebKit has no forced-colours mode';
    for (const [kind, markup] of Object.entries(TARGETS)) {
      test(
        `${kind}: var() follows the page, and currentColor is the forced colour`,
        { skip },
        async () => {
          await browser.openSphere(`<div style="--c: red; color: teal">${markup}</div>`, {
            color: 'var(--c)',
          });
          assert.ok(await browser.run(() => matchMedia('(forced-colors)').matches));
          await browser.waitForValue(() => readCenter(target), [255, 0, 0]);
          await browser.run(() => target.parentNode.style.setProperty('--c', 'blue'));
          await browser.waitForValue(() => readCenter(target), [0, 0, 255]);

          const forcedColor = await browser.run(() => {
            sphere.set({ color: 'currentColor' });
            return getComputedStyle(document.body).color.match(/\d+/g).map(Number);
          });
          await browser.waitForValue(() => readCenter(target), forcedColor);
          assert.deepEqual(await browser.getMessages(), []);
        },
      );
    }
  },
  { forcesColors: true },
);
