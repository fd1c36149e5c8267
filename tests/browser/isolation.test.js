// A failure belongs to its call: other spheres and later calls carry on.
/* global counts, element, lib, memory, sphere */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getDiffRatio, getPixel, takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { measureActivity, openElement, openSphere } from './instrumentation.js';

const MAX_MEMORY_PAGES = 640;
const site = await useSite({ flags: [`--js-flags=--wasm-max-mem-pages=${MAX_MEMORY_PAGES}`] });

/** Its mesh alone needs more than `MAX_MEMORY_PAGES`. */
const HUGE = { frequency: 400, relief: 0.2 };

const createElementHtml = (attributes = '') =>
  `<lowpoly-sphere style="width: 100px; float: left" shading="none" ${attributes}><p>Fallback</p></lowpoly-sphere>`;

const getFallbackVisibility = (page) =>
  page.$$eval('p', (paragraphs) => paragraphs.map((child) => child.checkVisibility()));

/** Opens elements whose errors' codes are collected in `window.errorCodes`. */
async function openElements(html) {
  const recorder = `<script>errorCodes = [];
    addEventListener('error', ({ detail }) => errorCodes.push(detail?.code), true)</script>`;
  const page = await openElement(site, recorder + html);
  await page.$$eval('lowpoly-sphere', (all) => Promise.allSettled(all.map(({ ready }) => ready)));
  return page;
}

const getErrorCodes = (page) => page.evaluate(() => window.errorCodes);

/** Makes the next `count` path draws throw what a panic throws, from the middle of a wasm call. */
const injectTraps = (page, count) =>
  page.evaluate((count) => {
    const { beginPath } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.beginPath = function () {
      if (count-- > 0) throw new WebAssembly.RuntimeError('unreachable');
      beginPath.call(this);
    };
  }, count);

test('after one trap, every sphere carries on with its options and angles', async () => {
  const page = await openElements(
    createElementHtml(
      'renderer="paths" spin="0" color="tomato" pattern="beachball" drag="object"',
    ) + createElementHtml('spin="0" decal="8" color="currentColor"'),
  );
  await page.focus('lowpoly-sphere');
  await page.keyboard.press('ArrowRight');
  await page.evaluate(() => element.blur());
  await waitForFrames(page);
  const before = await takeScreenshot(page);
  await injectTraps(page, 1);
  await page.$$eval('lowpoly-sphere', (all) => all.forEach(({ sphere }) => sphere.render()));
  await waitForFrames(page);
  assert.equal(getDiffRatio(await takeScreenshot(page), before, 0), 0);
  assert.deepEqual(await page.evaluate(() => [element.yaw, counts.instances]), [10, 2]);
  assert.deepEqual(await getErrorCodes(page), ['wasm-trap']);
  assert.deepEqual(await getFallbackVisibility(page), [false, false]);
});

test('a sphere that always traps stops alone, with one error and no retry loop', async () => {
  const page = await openElements(createElementHtml() + createElementHtml('renderer="pixels"'));
  await injectTraps(page, 1e9);
  await page.evaluate(() => (element.renderer = 'paths'));
  assert.deepEqual(await measureActivity(page, 6), { draws: 6, requests: 6 });
  assert.deepEqual(await getFallbackVisibility(page), [true, false]);
  assert.deepEqual(await getErrorCodes(page), ['wasm-trap']);
  assert.equal(page.errors.length, 1);
  assert.equal(await page.evaluate(() => counts.instances), 3);
});

for (const worker of ['', 'worker']) {
  test(`an element that runs out of memory fails alone, until it is made smaller: ${worker || 'page'}`, async () => {
    const page = await openElements(
      createElementHtml(`${worker} color="red"`) + createElementHtml(`${worker} color="lime"`),
    );
    await page.evaluate((options) => void Object.assign(element, options), HUGE);
    await waitUntil(async () => assert.deepEqual(await getErrorCodes(page), ['out-of-memory']));
    assert.deepEqual(await getFallbackVisibility(page), [true, false]);

    await page.evaluate(() => {
      document.querySelectorAll('lowpoly-sphere')[1].color = 'blue';
      element.frequency = 4;
      return element.ready;
    });
    await waitUntil(async () => {
      const image = await takeScreenshot(page);
      assert.deepEqual(getPixel(image, 50, 50), [255, 0, 0, 255]);
      assert.deepEqual(getPixel(image, 150, 50), [0, 0, 255, 255]);
    });
  });
}

test('calls that run out of memory reject, and a live sphere keeps spinning', async () => {
  const page = await openSphere(site, { spin: 30, renderer: 'pixels' });
  const codes = await page.evaluate(async (options) => {
    const calls = [
      lib.createMesh(options),
      lib.renderPixels({ width: 8192 }),
      lib.createSphere(new OffscreenCanvas(9, 9), options),
    ];
    return (await Promise.allSettled(calls)).map(({ reason }) => reason?.code);
  }, HUGE);
  assert.deepEqual(codes, Array(3).fill('out-of-memory'));
  assert.deepEqual(await measureActivity(page, 6), { draws: 6, requests: 6 });
  assert.equal(await page.evaluate(async () => (await lib.measureMesh()).faces), 80);
});

test("the last sphere's disposal releases a large instance", async () => {
  const page = await openSphere(site);
  const [before, after] = await page.evaluate(async () => {
    // As if it had held a large mesh.
    memory.grow(550);
    const before = memory.buffer.byteLength;
    sphere.dispose();
    await lib.createSphere(new OffscreenCanvas(9, 9));
    return [before, memory.buffer.byteLength];
  });
  assert.ok(after < before / 8, `${before} bytes, then ${after}`);
});
