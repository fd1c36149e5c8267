/* global sphere, canvas */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import {
  findRedHighlight,
  getEvents,
  NO_ACTIVITY,
  openSphere,
  measureActivity,
} from './instrumentation.js';

const site = await useSite();

const HEAD_ON = { color: 'red', frequency: 8, lightAzimuth: 0, lightElevation: 0 };
const TALL_PAGE = '<canvas style="width: 300px; height: 300px"></canvas><p style="height: 3000px">';
const getOptions = (page) => page.evaluate(() => sphere.options);
const assertNear = (actual, expected, tolerance = 0.01) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

async function dragWithMouse(page, from, to, button = 'left') {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up({ button });
}

async function dragWithTouch(page, [x, y], [toX, toY]) {
  const touch = await page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= 6; step++) {
    await touch.move(x + ((toX - x) * step) / 6, y + ((toY - y) * step) / 6);
  }
  await touch.end();
}

for (const [device, drag] of Object.entries({ mouse: dragWithMouse, touch: dragWithTouch })) {
  for (const worker of [false, true]) {
    test(`${device} drags the highlight along both axes, worker ${worker}`, async () => {
      const html = '<canvas style="width: 300px; height: 300px; touch-action: none"></canvas>';
      const page = await openSphere(site, { ...HEAD_ON, worker }, { html, hasTouch: true });
      for (const [dx, dy] of [
        [60, 0],
        [-60, 0],
        [0, 60],
        [0, -60],
      ]) {
        await page.evaluate((options) => sphere.set(options), HEAD_ON);
        await drag(page, [150, 150], [150 + dx, 150 + dy]);
        await page.evaluate(() => sphere.settled());
        await waitForFrames(page, 3);
        const highlight = findRedHighlight(await takeScreenshot(await page.$('canvas')));
        // 60 pixels are 40 degrees, and the point at that angle projects 98 pixels from the centre.
        assertNear(highlight.x, 150 + Math.sign(dx) * 98, 14);
        assertNear(highlight.y, 150 + Math.sign(dy) * 98, 14);
      }
    });
  }
}

test('a drag across the shape is half a turn, under a CSS transform too', async () => {
  const style = 'width: 200px; height: 200px; transform-origin: 0 0; scale: 2';
  const page = await openSphere(site, HEAD_ON, { html: `<canvas style="${style}"></canvas>` });
  await dragWithMouse(page, [20, 200], [380, 200]);
  assertNear((await getOptions(page)).lightAzimuth, 180);
  assert.equal((await getEvents(page, 'lightchange')).at(-1).lightElevation, 0);
  assert.deepEqual(await getEvents(page, 'viewchange'), []);
});

test('a release outside ends the drag, and the right button starts none', async () => {
  const page = await openSphere(site, HEAD_ON);
  await dragWithMouse(page, [150, 150], [250, 150], 'right');
  assert.equal((await getOptions(page)).lightAzimuth, 0);
  await dragWithMouse(page, [150, 150], [450, 150]);
  await page.mouse.move(100, 100, { steps: 4 });
  assertNear((await getOptions(page)).lightAzimuth, 200);
});

test('a second touch pointer is ignored', async () => {
  const html = '<canvas style="width: 300px; height: 300px; touch-action: none"></canvas>';
  const page = await openSphere(site, HEAD_ON, { html, hasTouch: true });
  const first = await page.touchscreen.touchStart(100, 150);
  await first.move(130, 150);
  const second = await page.touchscreen.touchStart(250, 50);
  await second.move(200, 250);
  await first.end();
  await second.move(50, 50);
  await second.end();
  const { lightAzimuth, lightElevation } = await getOptions(page);
  assertNear(lightAzimuth, 20);
  assertNear(lightElevation, 0);
  assert.deepEqual(await getEvents(page, 'faceclick'), []);
});

test('a canvas that is removed during a drag can be dragged again', async () => {
  const html = '<canvas style="width: 300px; height: 300px; touch-action: none"></canvas>';
  const page = await openSphere(site, HEAD_ON, { html, hasTouch: true });
  const touch = await page.touchscreen.touchStart(150, 150);
  await touch.move(150, 151);
  // lostpointercapture fires on the document, so the canvas gets no further event for this pointer.
  await page.evaluate(() => canvas.remove());
  await touch.end();
  await page.evaluate(() => document.body.append(canvas));
  await waitForFrames(page, 2);
  await dragWithTouch(page, [100, 150], [130, 150]);
  assertNear((await getOptions(page)).lightAzimuth, 20);
});

test('a vertical swipe and the wheel scroll the page, and leave the light', async () => {
  const page = await openSphere(site, HEAD_ON, { html: TALL_PAGE, hasTouch: true });
  await page.mouse.move(150, 150);
  await page.mouse.wheel({ deltaY: 20 });
  await page.waitForFunction(() => scrollY === 20);
  await dragWithTouch(page, [150, 250], [150, 50]);
  await page.waitForFunction(() => scrollY > 100);
  assert.equal((await getOptions(page)).lightElevation, 0);
});

test('a horizontal swipe drags with no CSS', async () => {
  const page = await openSphere(site, HEAD_ON, { html: TALL_PAGE, hasTouch: true });
  await dragWithTouch(page, [60, 150], [240, 150]);
  assertNear((await getOptions(page)).lightAzimuth, 120);
});

test('drag: object rotates the shape until its inertia decays; drag: none does nothing', async () => {
  const page = await openSphere(site, { drag: 'object' });
  await dragWithMouse(page, [150, 150], [210, 180]);
  await page.waitForFunction(() => window.counts.pending === 0, { polling: 50 });
  const rotated = await getOptions(page);
  assert.ok(rotated.yaw >= 39.9 && rotated.pitch >= 19.9 && rotated.lightAzimuth === 30);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);

  await page.evaluate(() => sphere.set({ drag: 'none' }));
  await dragWithMouse(page, [150, 150], [210, 180]);
  assert.deepEqual(await getOptions(page), { ...rotated, drag: 'none' });
});

test('faceclick reports the picked face, and does not fire for a drag or a miss', async () => {
  const style = 'width: 300px; height: 300px; padding: 20px; border: 10px solid';
  const options = { shape: 'box', pattern: 'sides', yaw: 45, shading: 'none' };
  const page = await openSphere(site, options, { html: `<canvas style="${style}"></canvas>` });
  await page.mouse.click(176, 180);
  await page.mouse.click(184, 180);
  await page.mouse.click(35, 35);
  await dragWithMouse(page, [150, 150], [200, 150]);
  const [left, right, ...rest] = await getEvents(page, 'faceclick');
  assert.deepEqual(rest, []);
  assert.notEqual(left.face, right.face, 'the edge in the middle lies between the two clicks');
  assert.equal(await page.evaluate(({ x, y }) => sphere.pick(x, y), left), left.face);
});

test('facehover fires on pointer movement, on rotation under the pointer and on pointerleave', async () => {
  const page = await openSphere(site, { shape: 'box' });
  await page.mouse.move(150, 150);
  await waitForFrames(page);
  await page.mouse.move(152, 150);
  await waitForFrames(page);
  await page.evaluate(() => sphere.set({ yaw: 90 }));
  await waitForFrames(page);
  await page.mouse.move(500, 150);
  const faces = (await getEvents(page, 'facehover')).map(({ face }) => face);
  assert.equal(faces.length, 3);
  assert.notEqual(faces[0], faces[1]);
  assert.equal(faces[2], null);
});

test('arrow keys rotate, Space pauses and Enter clicks, without scrolling the page', async () => {
  const page = await openSphere(site, { ...HEAD_ON, spin: 30 }, { html: TALL_PAGE });
  for (const key of ['Tab', 'ArrowRight', 'ArrowDown', 'ArrowDown', 'Space', 'Enter']) {
    await page.keyboard.press(key);
  }
  const { lightAzimuth, lightElevation } = await getOptions(page);
  assert.deepEqual([lightAzimuth, lightElevation], [10, -20]);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  assert.deepEqual(await page.evaluate(() => [sphere.paused, scrollY]), [true, 0]);
  assert.equal((await getEvents(page, 'faceclick')).length, 1);
});

test('a listener may set, render and dispose', async () => {
  const page = await openSphere(site, { spin: 90 });
  await page.evaluate(async () => {
    const other = await window.lib.createSphere(canvas.cloneNode(), { spin: 90 });
    sphere.addEventListener('viewchange', () => {
      sphere.set({ frequency: 3 });
      sphere.render();
      other.dispose();
    });
    sphere.addEventListener('faceclick', () => sphere.dispose());
  });
  await page.waitForFunction(() => sphere.stats.faces === 180);
  await page.mouse.click(150, 150);
  await dragWithMouse(page, [150, 150], [200, 150]);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  assert.deepEqual(page.errors, []);
});
