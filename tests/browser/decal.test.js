/* global sphere, canvas, lib */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodePng, encodePng, getPixel, takeScreenshot } from '../support/image.js';
import { startServer, useSite, waitForFrames } from '../support/site.js';
import { getEvents, openSphere } from './instrumentation.js';

const site = await useSite();

const UNLIT_BLUE = { color: 'blue', shading: 'none', frequency: 8 };
const [RED, LIME, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const createPngRoute = (color) => ({
  type: 'image/png',
  body: encodePng({ width: 1, height: 1, data: color }),
});
site.routes.set('/red.png', createPngRoute(RED));
site.routes.set('/halves.svg', {
  type: 'image/svg+xml',
  body: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0" fill="red"/><path d="M1 0h1v2H1" fill="lime"/></svg>`,
});

async function captureCanvas(page) {
  await page.evaluate(() => sphere.settled());
  await waitForFrames(page, 3);
  return takeScreenshot(await page.$('canvas'));
}

test('a decal may be a URL, an image, a blob, a bitmap, a canvas or pixels', async () => {
  const page = await openSphere(site, UNLIT_BLUE);
  const sources = [
    () => '/red.png',
    () => new URL('/red.png', location),
    () => Object.assign(new Image(), { src: '/red.png' }),
    async () => (await fetch('/red.png')).blob(),
    async () => createImageBitmap(await (await fetch('/red.png')).blob()),
    () => {
      const context = new OffscreenCanvas(4, 4).getContext('2d');
      Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 4, 4);
      return context.canvas;
    },
    () => new ImageData(new Uint8ClampedArray([255, 0, 0, 255]), 1),
  ];
  for (const source of sources) {
    await page.evaluate(() => sphere.set({ decal: null }));
    assert.deepEqual(getPixel(await captureCanvas(page), 150, 150), BLUE);
    await page.evaluate((decal) => sphere.set({ decal }), await page.evaluateHandle(source));
    assert.deepEqual(getPixel(await captureCanvas(page), 150, 150), RED, String(source));
  }
  assert.deepEqual(page.errors, []);
});

for (const worker of [false, true]) {
  test(`an SVG decal stays sharp as the canvas grows at pixel ratio 2, worker ${worker}`, async () => {
    const html = '<canvas style="width: 40px; height: 40px"></canvas>';
    const page = await openSphere(
      site,
      { ...UNLIT_BLUE, decal: '/halves.svg', worker },
      { html, deviceScaleFactor: 2 },
    );
    await captureCanvas(page);
    await page.evaluate(() => (canvas.style.cssText = 'width: 400px; height: 400px'));
    await waitForFrames(page);
    const image = await captureCanvas(page);
    assert.deepEqual([getPixel(image, 397, 400), getPixel(image, 402, 400)], [RED, LIME]);
  });
}

test('text is light on a dark shape and dark on a light one', async () => {
  const page = await openSphere(site, { ...UNLIT_BLUE, decal: 'I' });
  assert.deepEqual(getPixel(await captureCanvas(page), 150, 150), [255, 255, 255, 255]);
  await page.evaluate(() => sphere.set({ color: 'yellow' }));
  assert.deepEqual(getPixel(await captureCanvas(page), 150, 150), [17, 17, 17, 255]);
  await assert.rejects(
    page.evaluate(() => sphere.set({ decal: 'long '.repeat(20) })),
    /decal.*40/,
  );
});

test('a decal that is missing, or from another origin without CORS, fires one error', async (context) => {
  const other = await startServer();
  context.after(() => other.close());
  other.routes.set('/closed.png', createPngRoute(RED));
  other.routes.set('/open.png', {
    ...createPngRoute(LIME),
    headers: { 'Access-Control-Allow-Origin': '*' },
  });
  const page = await openSphere(site, UNLIT_BLUE);
  const renderDecal = async (decal) => {
    await page.evaluate((decal) => sphere.set({ decal }), decal);
    return getPixel(await captureCanvas(page), 150, 150);
  };
  const resolveUrl = (path) => new URL(path, other.url).href;
  const crossOriginImage = await page.evaluateHandle(
    (src) => Object.assign(new Image(), { src }),
    resolveUrl('/closed.png'),
  );

  assert.deepEqual(await renderDecal(resolveUrl('/open.png')), LIME);
  for (const decal of ['/missing.png', resolveUrl('/closed.png'), crossOriginImage])
    assert.deepEqual(await renderDecal(decal), BLUE);
  const messages = (await getEvents(page, 'error')).map(({ message }) => message);
  assert.equal(messages.length, 3);
  for (const message of messages) assert.match(message, /(missing|closed)\.png/);
});

test('a later decal supersedes one that is still loading', async () => {
  const page = await openSphere(site, UNLIT_BLUE);
  await page.evaluate(async () => {
    const image = Object.assign(new Image(), { src: '/red.png' });
    sphere.set({ decal: image });
    sphere.set({ decal: null });
    await image.decode();
  });
  assert.deepEqual(getPixel(await captureCanvas(page), 150, 150), BLUE);
});

test('toPng and renderPixels wait for the decal', async () => {
  const page = await openSphere(site, UNLIT_BLUE);
  const [bytes, center] = await page.evaluate(async () => {
    sphere.set({ decal: '/red.png' });
    const blob = await sphere.toPng();
    const { data } = await lib.renderPixels({ ...sphere.options, width: 21 });
    return [[...new Uint8Array(await blob.arrayBuffer())], [...data.subarray(4 * 220, 4 * 221)]];
  });
  assert.deepEqual([getPixel(decodePng(bytes), 150, 150), center], [RED, RED]);
});
