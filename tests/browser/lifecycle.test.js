/* global counts, memory, awaitFrames, sphere, canvas, lib, element */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { waitUntil } from '../support/wait.js';
import { getPixel, takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import {
  SCRIPT_TAG,
  getEvents,
  openInstrumented,
  openSphere,
  openElement,
  measureActivity,
} from './instrumentation.js';

const site = await useSite();

const WITH_FALLBACK = '<lowpoly-sphere style="width: 99px"><p>Fallback</p></lowpoly-sphere>';
const getFallbackVisibility = (page) =>
  page.$$eval('p', (all) => all.map((child) => child.checkVisibility()));

test('after 1,000 mounts, memory, listener and frame request counts equal those after 10', async () => {
  const page = await openInstrumented(site, SCRIPT_TAG);
  const mountRepeatedly = (count) =>
    page.evaluate(async (count) => {
      for (let round = 0; round < count; round++) {
        const element = document.createElement('lowpoly-sphere');
        Object.assign(element, { frequency: 6, color: 'currentColor' }).style.width = '40px';
        document.body.append(element);
        // Every second element is removed before it is ready, as in React's strict mode.
        if (round % 2) await element.ready;
        if (round % 100 === 1) await awaitFrames(1);
        element.remove();
        await null;
      }
      await awaitFrames(3);
      const { listeners, observed, pending } = counts;
      return { listeners, observed, pending, bytes: memory.buffer.byteLength };
    }, count);
  const afterTen = await mountRepeatedly(10);
  assert.deepEqual(await mountRepeatedly(1000), afterTen);
  assert.deepEqual([afterTen.observed, afterTen.pending], [0, 0]);
  assert.deepEqual(page.errors, []);

  // No reference to the elements remains, so all are garbage-collected.
  const prototype = await page.evaluateHandle(() => customElements.get('lowpoly-sphere').prototype);
  await waitUntil(async () => {
    const alive = await page.queryObjects(prototype);
    const count = await alive.evaluate((all) => all.length);
    await alive.dispose();
    assert.equal(count, 0);
  });
});

test('forty spheres all draw, on one wasm instance and one frame loop', async () => {
  const markup =
    '<lowpoly-sphere style="width: 80px; float: left" color="red" shading="none" renderer="pixels"></lowpoly-sphere>';
  const page = await openElement(site, markup.repeat(40));
  assert.deepEqual(await measureActivity(page, 5), { draws: 200, requests: 5 });
  assert.equal(await page.evaluate(() => counts.instances), 1);
  const image = await takeScreenshot(page);
  for (let index = 0; index < 40; index++) {
    assert.deepEqual(
      getPixel(image, 40 + 80 * (index % 10), 40 + 80 * Math.floor(index / 10)),
      [255, 0, 0, 255],
    );
  }
});

test('the element and createSphere share an instance, which importing does not start', async () => {
  const page = await openInstrumented(site, '');
  const instances = await page.evaluate(async () => {
    const [lib] = await Promise.all([import('lowpoly-sphere'), import('lowpoly-sphere/element')]);
    await awaitFrames();
    const onImport = counts.instances;
    const element = document.body.appendChild(document.createElement('lowpoly-sphere'));
    await Promise.all([lib.createSphere(new OffscreenCanvas(9, 9)), element.ready]);
    return [onImport, counts.instances];
  });
  assert.deepEqual(instances, [0, 1]);
});

test('a failed load can be retried', async () => {
  const page = await openInstrumented(site, '');
  const [failure, faces] = await page.evaluate(async () => {
    const { measureMesh } = await import('lowpoly-sphere');
    const { compile } = WebAssembly;
    WebAssembly.compile = () => Promise.reject(new Error('out of memory'));
    const failure = await measureMesh().catch(({ message }) => message);
    WebAssembly.compile = compile;
    return [failure, (await measureMesh()).faces];
  });
  assert.match(failure, /WebAssembly.*out of memory/);
  assert.equal(faces, 80);
});

for (const [condition, options] of Object.entries({
  'a policy without wasm-unsafe-eval': {
    headers: { 'Content-Security-Policy': "script-src 'self' 'unsafe-inline'" },
  },
  'no WebAssembly': {
    prepare: (page) => page.evaluateOnNewDocument(() => delete window.WebAssembly),
  },
})) {
  test(`with ${condition}, the fallback stays, with one message and no request`, async () => {
    const page = await openElement(site, WITH_FALLBACK.repeat(3), options);
    assert.deepEqual(await getFallbackVisibility(page), [true, true, true]);
    assert.equal((await getEvents(page, 'error')).length, 3);
    assert.equal(page.errors.length, 1);
    assert.equal(/wasm-unsafe-eval/.test(page.errors[0]), 'headers' in options);
    await assert.rejects(
      page.evaluate(() => element.ready),
      /WebAssembly/,
    );
    assert.equal(await page.evaluate(() => performance.getEntriesByType('resource').length), 1);
  });
}

test('a strict Content Security Policy only needs wasm-unsafe-eval', async () => {
  const policy =
    "default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  const html = `${SCRIPT_TAG}<lowpoly-sphere color="currentColor" shading="none"></lowpoly-sphere>`;
  const page = await site.openHtml(html, { headers: { 'Content-Security-Policy': policy } });
  await page.$eval('lowpoly-sphere', (element) => element.ready);
  await waitForFrames(page);
  assert.deepEqual(getPixel(await takeScreenshot(page), 250, 200), [0, 0, 0, 255]);
});

test('wasm memory growth detaches no returned buffer', async () => {
  const page = await openSphere(site, { renderer: 'pixels' });
  const outcome = await page.evaluate(async () => {
    const liveMemory = memory;
    const [mesh, pixels] = [await lib.createMesh(), await lib.renderPixels({ width: 8 })];
    const [image, bytes] = [canvas.toDataURL(), liveMemory.buffer.byteLength];
    await lib.createMesh({ frequency: 100 });
    await lib.renderPixels({ width: 1000 });
    await lib.createSphere(new OffscreenCanvas(1000, 1000), { frequency: 50, spin: 0 });
    sphere.render();
    return [
      liveMemory.buffer.byteLength > bytes,
      mesh.positions.length,
      pixels.data.length,
      image === canvas.toDataURL(),
    ];
  });
  assert.deepEqual(outcome, [true, 126, 256, true]);
});

for (const renderer of ['paths', 'pixels']) {
  test(`${renderer}: a steady frame reads no layout and no style`, async () => {
    const page = await openSphere(site, { renderer, spin: 90 });
    const reads = await page.evaluate(async () => {
      let reads = 0;
      for (const name of ['clientWidth', 'offsetWidth', 'getBoundingClientRect']) {
        Object.defineProperty(canvas, name, { get: () => reads++ });
      }
      window.getComputedStyle = () => reads++;
      await awaitFrames(10);
      return reads;
    });
    assert.equal(reads, 0);
  });
}
