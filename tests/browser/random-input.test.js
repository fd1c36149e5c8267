// Fuzzes live spheres and elements. FUZZ_CALLS sets the call count and FUZZ_SEED the seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const CALL_COUNT = Number(process.env.FUZZ_CALLS ?? 4000);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
/** Calls per `page.evaluate`, to stay within Puppeteer's protocol timeout. */
const BATCH_SIZE = 1000;

const site = await useSite();

for (const [subject, method] of [
  ['a sphere', 'fuzzSphere'],
  ['an element', 'fuzzElement'],
]) {
  test(`${subject} renders correctly or throws a validation error after random calls`, async () => {
    const page = await site.openHtml('');
    const allFailures = [];
    page.on('pageerror', (error) => allFailures.push(error.stack));
    for (let batch = 0; batch < CALL_COUNT / 2 / BATCH_SIZE; batch++) {
      const seed = 1000 * SEED + batch;
      const { failures, checkedImageCount } = await page.evaluate(
        async (...args) => (await import('/tests/browser/random-input-page.js')).runFuzzer(...args),
        method,
        seed,
        BATCH_SIZE,
      );
      allFailures.push(...failures.map((failure) => `seed ${seed}, ${failure}`));
      assert.ok(checkedImageCount > 0);
    }
    assert.deepEqual(allFailures, []);
  });
}

test('spheres share their scratch memory', async () => {
  const page = await site.openHtml('');
  const [withOne, withMany] = await page.evaluate(async () => {
    const { getWasmMegabytes } = await import('/tests/support/memory.js');
    const { createSphere } = await import('lowpoly-sphere');
    const spheres = [];
    const addSpheres = async (count) => {
      while (count--) {
        spheres.push(
          await createSphere(new OffscreenCanvas(1024, 1024), { renderer: 'pixels', spin: 0 }),
        );
      }
      return getWasmMegabytes();
    };
    return [await addSpheres(1), await addSpheres(30)];
  });
  // One framebuffer of this size is 4 MB.
  assert.ok(withOne > 4 && withMany - withOne < 1, `${withOne} MB, then ${withMany} MB`);
});
