// The Earth scripts, and overlays in each renderer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getDiffRatio, getPixel, takeScreenshot } from '../support/image.js';
import { useSite } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { SCRIPT_TAG } from './instrumentation.js';

const site = await useSite();
const EARTH_TAG = '<script src="/dist/lowpoly-earth.min.js"></script>';
const STYLE = 'style="width: 200px; height: 200px; display: block"';

/** Returns an element whose centre is the Sahara, and is red only if the Earth data is in use. */
const createGlobe = (attributes = '') =>
  `<lowpoly-sphere preset="earth" frequency="12" yaw="-3" pitch="27" spin="0" shading="none"
    country-colors='{"DZ": "red"}' ${STYLE} ${attributes}></lowpoly-sphere>`;

async function showsEarth(page) {
  const [red, green, blue] = getPixel(await takeScreenshot(page), 100, 100);
  return red > 240 && green < 20 && blue < 20;
}

const waitForReady = (page) => page.$eval('lowpoly-sphere', (element) => element.ready);

for (const [name, scripts] of Object.entries({
  alone: EARTH_TAG,
  'before the plain script': EARTH_TAG + SCRIPT_TAG,
  'after the plain script': SCRIPT_TAG + EARTH_TAG,
  'as modules': `<script type="module">import 'lowpoly-sphere/element'; import 'lowpoly-sphere/earth'</script>`,
})) {
  test(`the Earth loads ${name}, on the page and in the worker`, async () => {
    for (const attributes of ['', 'worker']) {
      const page = await site.openHtml(createGlobe(attributes) + scripts);
      await waitForReady(page);
      assert.ok(await showsEarth(page), attributes);
      assert.deepEqual(page.errors, []);
    }
  });
}

test('an element waits for a slow Earth script, and requests nothing else', async () => {
  const urls = [];
  const page = await site.openHtml(createGlobe() + SCRIPT_TAG + EARTH_TAG, {
    async prepare(page) {
      await page.setRequestInterception(true);
      page.on('request', async (request) => {
        if (request.url().startsWith('http')) urls.push(request.url());
        // The element has an instance once it has tried its options.
        if (request.url().includes('earth'))
          await waitUntil(() => page.evaluate(() => window.hasInstance));
        await request.continue();
      });
      await page.evaluateOnNewDocument(() => {
        WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
          construct(Instance, args) {
            window.hasInstance = true;
            return new Instance(...args);
          },
        });
      });
    },
  });
  await waitForReady(page);
  assert.ok(await showsEarth(page));
  assert.deepEqual(page.errors, []);
  assert.equal(urls.length, 3);
});

test('a missing import is reported, and a late one takes effect', async () => {
  for (const attributes of ['', 'worker']) {
    const page = await site.openHtml(createGlobe(attributes) + SCRIPT_TAG);
    await waitForReady(page);
    assert.match(page.errors[0], /lowpoly-sphere\/earth/);
    assert.ok(!(await showsEarth(page)));
    await page.evaluate(() => import('lowpoly-sphere/earth').then(() => {}));
    await waitUntil(() => showsEarth(page));
  }
});

test('the instance that replaces a trapped one has the Earth', async () => {
  const page = await site.openHtml(createGlobe('renderer="paths"') + EARTH_TAG);
  await waitForReady(page);
  await page.$eval('lowpoly-sphere', ({ sphere }) => {
    // This method is called in the middle of a wasm call, so its exception acts as a trap.
    const { prototype } = CanvasRenderingContext2D;
    const { beginPath } = prototype;
    prototype.beginPath = () => {
      prototype.beginPath = beginPath;
      throw new WebAssembly.RuntimeError('unreachable');
    };
    sphere.render();
  });
  await waitUntil(() => page.errors.length === 1);
  const pickCountry = ({ sphere }) => sphere.pickLocation(100, 100).country;
  assert.equal(await page.$eval('lowpoly-sphere', pickCountry), 'DZ');
});

test('dragging turns the globe, and pickLocation names the country', async () => {
  const page = await site.openHtml(createGlobe() + EARTH_TAG);
  await waitForReady(page);
  const pickCountry = () =>
    page.$eval('lowpoly-sphere', ({ sphere }) => sphere.pickLocation(100, 100).country);
  assert.equal(await pickCountry(), 'DZ');
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(140, 100, { steps: 4 });
  await waitUntil(async () => (await pickCountry()) === null);
});

test('paths, pixels and SVG draw the same overlays', async () => {
  const markers = [
    { id: 'a', lat: 30, lng: -40, size: 20, color: 'gold', pulse: true },
    { id: 'b', lat: -20, lng: 50, size: 16, altitude: 0.3 },
  ];
  const arcs = [{ from: 'a', to: 'b', width: 5, color: 'black' }];
  const page = await site.openHtml(
    `<lowpoly-sphere spin="0" ${STYLE}></lowpoly-sphere>${SCRIPT_TAG}`,
    {
      prepare: (page) =>
        page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
    },
  );
  async function capture(properties) {
    await page.$eval(
      'lowpoly-sphere',
      async (element, properties) => {
        await Object.assign(element, properties).ready;
        await element.sphere.settled();
        if (properties.isSvg) element.outerHTML = await element.toSvg();
      },
      properties,
    );
    return takeScreenshot(page);
  }
  const plain = await capture({ fit: 'radius', zoom: 0.8 });
  const pixels = await capture({ markers, arcs, renderer: 'pixels' });
  const overlayRatio = getDiffRatio(plain, pixels, 60);
  assert.ok(overlayRatio > 0.001);
  for (const properties of [{ renderer: 'paths' }, { isSvg: true }]) {
    assert.ok(getDiffRatio(pixels, await capture(properties), 60) < overlayRatio / 5);
  }
});
