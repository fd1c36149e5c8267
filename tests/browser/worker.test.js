/* global sphere, canvas, lib, counts, element */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getPixel, takeScreenshot, getDiffRatio } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import {
  getEvents,
  NO_ACTIVITY,
  openSphere,
  openElement,
  measureActivity,
} from './instrumentation.js';

const site = await useSite();

async function captureSettled(page) {
  await page.evaluate(() => (window.sphere ?? element.sphere).settled());
  await waitForFrames(page, 4);
  return takeScreenshot(page);
}

for (const options of [
  { renderer: 'paths', color: 'tomato', opacity: 0.6, edges: 'all' },
  { relief: 0.3, pattern: 'height', frequency: 16, background: 'midnightblue' },
  { shading: 'smooth', decal: '8', color: 'currentColor', yaw: 20 },
]) {
  test(`a worker draws the same image, without main-thread drawing: ${JSON.stringify(options)}`, async () => {
    const onPage = await captureSettled(await openSphere(site, options, { deviceScaleFactor: 2 }));
    const page = await openSphere(site, { ...options, worker: true }, { deviceScaleFactor: 2 });
    assert.equal(getDiffRatio(await captureSettled(page), onPage, 1), 0);
    assert.equal(await page.evaluate(() => counts.draws), 0);
  });
}

test('a busy worker is sent only the latest frame', async () => {
  const page = await openSphere(site, { worker: true, shading: 'none' });
  const posts = await page.evaluate(async () => {
    let posts = 0;
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (job) {
      posts++;
      postMessage.call(this, job);
    };
    for (let red = 0; red <= 100; red++) {
      sphere.set({ color: `rgb(${red} 0 0)` });
      sphere.render();
    }
    await sphere.settled();
    return posts;
  });
  assert.equal(posts, 2);
  assert.deepEqual(getPixel(await captureSettled(page), 150, 150), [100, 0, 0, 255]);
});

/** Measures the angular velocity in degrees per second, and the worker jobs posted per frame. */
function measureRates(page, everyFrame = '') {
  return page.evaluate(async (everyFrame) => {
    let jobs = 0;
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (job) {
      jobs++;
      postMessage.call(this, job);
    };
    const [start, before] = [performance.now(), sphere.options.yaw];
    while (performance.now() - start < 600) {
      await window.awaitFrames(1);
      new Function(everyFrame)();
    }
    const seconds = (performance.now() - start) / 1000;
    return { spin: (sphere.options.yaw - before) / seconds, jobs: jobs / (60 * seconds) };
  }, everyFrame);
}

test('the worker schedules auto-rotation, and the page requests no animation frames', async () => {
  const page = await openSphere(site, { worker: true, spin: 20 });
  // Worker frames take their time from `performance.now`.
  assert.deepEqual(await measureActivity(page, 6, { stopsClock: false }), NO_ACTIVITY);
  const { spin } = await measureRates(page);
  assert.ok(spin > 10 && spin < 25, `${spin} degrees per second`);

  await page.evaluate(() => sphere.pause());
  await waitForFrames(page, 6);
  assert.deepEqual(await measureRates(page), { spin: 0, jobs: 0 });
  await page.evaluate(() => sphere.play());
  assert.ok((await measureRates(page)).spin > 10);
  assert.equal(await page.evaluate(() => sphere.turnTo(7)), true);
});

test('changes during a spin neither speed it up nor add jobs', async () => {
  const page = await openSphere(site, { worker: true, spin: 20 });
  const { spin, jobs } = await measureRates(page, 'sphere.set({ ambient: Math.random() })');
  assert.ok(spin > 10 && spin < 25, `${spin} degrees per second`);
  assert.ok(jobs < 1.2, `${jobs} jobs per frame`);
});

test('a sphere in a hidden tab stops, although its worker still gets animation frames', async () => {
  const page = await openSphere(site, { worker: true, spin: 20 });
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
  });
  await page.waitForFunction(() => window.nextFrame, { polling: 20, timeout: 5000 });
  assert.deepEqual(await measureRates(page), { spin: 0, jobs: 0 });
});

test('it can be created, disposed and recreated on one canvas, as in React strict mode', async () => {
  const page = await openSphere(
    site,
    { worker: true, opacity: 0.1 },
    { html: '<canvas></canvas>', deviceScaleFactor: 2 },
  );
  await page.evaluate(async () => {
    sphere.dispose();
    const options = { worker: true, shading: 'none', color: 'red' };
    const first = lib.createSphere(canvas, { ...options, background: 'lime' });
    const second = lib.createSphere(canvas, options);
    (await first).dispose();
    window.sphere = await second;
  });
  const image = await captureSettled(page);
  assert.deepEqual(
    [getPixel(image, 300, 150), getPixel(image, 2, 2)],
    [
      [255, 0, 0, 255],
      [255, 255, 255, 255],
    ],
  );
  assert.deepEqual(await page.evaluate(() => [canvas.clientWidth, canvas.width]), [300, 600]);
  assert.equal(page.workers().length, 1);
  assert.deepEqual(page.errors, []);
});

test('set rejects a change of worker, which the element supports', async () => {
  const page = await openSphere(site);
  await assert.rejects(
    page.evaluate(() => sphere.set({ worker: true })),
    /worker/,
  );
  await assert.rejects(
    page.evaluate(() => lib.createSphere(canvas, { worker: true })),
    /worker/,
  );

  const elementPage = await openElement(
    site,
    '<lowpoly-sphere spin="0" color="red" yaw="20"></lowpoly-sphere>',
  );
  const before = await captureSettled(elementPage);
  for (const worker of [true, false]) {
    await elementPage.evaluate((worker) => Object.assign(element, { worker }).ready, worker);
    assert.equal(getDiffRatio(await captureSettled(elementPage), before, 1), 0);
  }
  assert.equal(elementPage.workers().length, 1);
});

test('where a policy forbids the worker, the fallback stays and the error names the directive', async () => {
  const headers = { 'Content-Security-Policy': "worker-src 'none'" };
  const page = await openElement(site, '<lowpoly-sphere worker><p>Fallback</p></lowpoly-sphere>', {
    headers,
  });
  const [error, ...rest] = await getEvents(page, 'error');
  assert.match(error.message, /worker-src blob:/);
  assert.deepEqual(rest, []);
  assert.ok(await page.$eval('p', (fallback) => fallback.checkVisibility()));
});

test("createSphere runs inside a user's worker", async () => {
  const body = `import { createSphere } from '/dist/index.js';
    const canvas = new OffscreenCanvas(40, 40);
    const sphere = await createSphere(canvas, { color: 'red', shading: 'none', renderer: 'pixels' });
    sphere.addEventListener('viewchange', () => postMessage([...canvas.getContext('2d').getImageData(20, 20, 1, 1).data]));`;
  site.routes.set('/own-worker.js', { body, type: 'text/javascript' });
  const page = await site.openHtml('');
  const [red, green] = await page.evaluate(
    () =>
      new Promise(
        (resolve) =>
          (new Worker('/own-worker.js', { type: 'module' }).onmessage = ({ data }) =>
            resolve(data)),
      ),
  );
  assert.deepEqual([red, green], [255, 0]);
});
