// Pointer input under CSS zoom, and inside links and other clickable ancestors.
/* global target, sphere, getCanvas, clicks */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

const ANCESTORS = {
  'a link': (markup) => `<a href="#followed" style="display: block">${markup}</a>`,
  'a link with draggable=false': (markup) =>
    `<a href="#followed" draggable="false" style="display: block">${markup}</a>`,
  'a draggable card': (markup) =>
    `<div draggable="true" onclick="location.hash = 'followed'">${markup}</div>`,
};

await describeEngines((browser) => {
  for (const [kind, markup] of Object.entries(TARGETS)) {
    test(`${kind}: under CSS zoom, picking, dragging and the bitmap size are correct`, async () => {
      const html = `<div style="zoom: 1.2"><div style="zoom: 1.25">${markup}</div></div>`;
      await browser.openSphere(html, { frequency: 4, lightAzimuth: 0 });
      await browser.run(() => {
        window.clicks = [];
        sphere.addEventListener('faceclick', ({ detail }) => clicks.push(detail));
      });
      await browser.click([210, 120]);
      await browser.waitForValue(() => clicks.length, 1);
      const [{ face, x, y }, expectedFace] = await browser.run(() => [
        clicks[0],
        sphere.pick(140, 80),
      ]);
      assert.deepEqual([face, Math.round(x), Math.round(y)], [expectedFace, 140, 80]);
      assert.equal(await browser.run(() => getCanvas(target).width / devicePixelRatio), 300);
      // The shape is 270 pixels wide on screen, and a drag across it is 180°.
      await browser.drag([100, 150], [190, 150]);
      await browser.waitForValue(() => Math.round(sphere.options.lightAzimuth), 60);
    });

    for (const [name, wrap] of Object.entries(ANCESTORS)) {
      test(`${kind}: inside ${name}, a drag rotates without clicking, and a click activates it`, async () => {
        await browser.openSphere(wrap(markup), { lightAzimuth: 0 });
        await browser.drag([40, 100], [160, 100]);
        await browser.waitForValue(() => Math.round(sphere.options.lightAzimuth), 120);
        assert.equal(await browser.run(() => location.hash), '');
        await browser.click([100, 100]);
        await browser.waitForValue(() => location.hash, '#followed');
      });
    }
  }

  test('touch-action follows drag, and dispose restores the attributes of the canvas', async () => {
    await browser.openHtml(
      '<style>canvas { width: 100px; height: 100px }</style><canvas></canvas>',
    );
    const [touchActions, attributes] = await browser.run(async () => {
      const { createSphere } = await import('lowpoly-sphere');
      const canvas = document.querySelector('canvas');
      const sphere = await createSphere(canvas, { drag: 'none', color: 'currentColor' });
      const touchActions = [getComputedStyle(canvas).touchAction];
      for (const drag of ['light', 'none', 'object']) {
        sphere.set({ drag });
        touchActions.push(getComputedStyle(canvas).touchAction.split(' ')[0]);
      }
      sphere.dispose();
      return [touchActions, [...canvas.getAttributeNames().sort(), canvas.childNodes.length]];
    });
    assert.deepEqual(touchActions, ['auto', 'pan-y', 'auto', 'pan-y']);
    assert.deepEqual(attributes, ['height', 'width', 0]);
  });
});
