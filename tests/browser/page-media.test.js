// Changes of media, which only Chromium can emulate, and the cost of page integration.
/* global element, canvas, sphere, awaitFrames */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { waitUntil } from '../support/wait.js';
import { useSite } from '../support/site.js';
import {
  measureActivity,
  NO_ACTIVITY,
  openElement,
  openInstrumented,
  openSphere,
  SCRIPT_TAG,
} from './instrumentation.js';

const site = await useSite();

const readCenter = (page) =>
  page.evaluate(() => {
    const target = window.canvas ?? element.shadowRoot.querySelector('canvas');
    const { data } = target
      .getContext('2d')
      .getImageData(target.width / 2, target.height / 2, 1, 1);
    return `rgb(${data.slice(0, 3).join(', ')})`;
  });
const waitForColor = (page, expected) =>
  waitUntil(async () => assert.equal(await readCenter(page), expected), 10_000);

test('in forced-colours mode, page colours resolve and follow changes', async () => {
  let client;
  const emulate = (forcedColors, scheme) =>
    client.send('Emulation.setEmulatedMedia', {
      features: [
        { name: 'forced-colors', value: forcedColors },
        { name: 'prefers-color-scheme', value: scheme },
      ],
    });
  const prepare = async (page) => {
    client = await page.createCDPSession();
    await emulate('active', 'dark');
  };
  const html = '<canvas style="--c: red; color: teal"></canvas>';
  const page = await openSphere(
    site,
    { color: 'var(--c)', shading: 'none', renderer: 'pixels' },
    { html, prepare },
  );
  await waitForColor(page, 'rgb(255, 0, 0)');
  await page.evaluate(() => canvas.style.setProperty('--c', 'blue'));
  await waitForColor(page, 'rgb(0, 0, 255)');

  await page.evaluate(() => sphere.set({ color: 'currentColor' }));
  await waitForColor(page, 'rgb(255, 255, 255)');
  await emulate('active', 'light');
  await waitForColor(page, 'rgb(0, 0, 0)');
  await emulate('none', 'light');
  await waitForColor(page, 'rgb(0, 128, 128)');
});

test('an idle element with page colours has no frames, timers, animations or style reads', async () => {
  const page = await openElement(
    site,
    '<lowpoly-sphere spin="0" color="currentColor"></lowpoly-sphere>',
  );
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  const [callCount, animationCount] = await page.evaluate(async () => {
    let callCount = 0;
    window.getComputedStyle = window.setTimeout = window.setInterval = () => callCount++;
    await awaitFrames(10);
    return [callCount, element.shadowRoot.getAnimations().length];
  });
  assert.deepEqual([callCount, animationCount], [0, 0]);
});

test('face colours in oklch() are parsed without a pixel readback', async () => {
  const page = await openSphere(site, { frequency: 2 });
  const readbackCount = await page.evaluate(() => {
    let readbackCount = 0;
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = function (...args) {
      readbackCount++;
      return getImageData.apply(this, args);
    };
    sphere.set({ faceColors: Array.from({ length: 80 }, (_, face) => `oklch(75% 0.15 ${face})`) });
    return readbackCount;
  });
  assert.equal(readbackCount, 0);
});

test('an element in a print-only container prints, in its print colours', async () => {
  const page = await openElement(
    site,
    `<style>div { display: none; color: red } @media print { div { display: block; color: blue } }</style>
    <div><lowpoly-sphere color="currentColor" shading="none" renderer="pixels"></lowpoly-sphere></div>`,
  );
  await page.evaluate(() => {
    // Listeners run in order, so this one sees what the printer gets.
    matchMedia('print').onchange = ({ matches }) => {
      const target = element.shadowRoot.querySelector('canvas');
      const { data } = target
        .getContext('2d')
        .getImageData(target.width / 2, target.height / 2, 1, 1);
      if (matches) window.printed = [target.width === target.height, ...data];
    };
  });
  const pdf = Buffer.from(await page.pdf()).toString('latin1');
  assert.match(pdf, /\/Subtype \/Image/);
  assert.deepEqual(await page.evaluate(() => window.printed), [true, 0, 0, 255, 255]);
});

test("at pixel ratio 2, a canvas stays within iOS's limit of 4096² pixels", async () => {
  const html = '<canvas style="width: 3000px; height: 2000px"></canvas>';
  const page = await openSphere(site, { renderer: 'paths' }, { html, deviceScaleFactor: 2 });
  const [width, height, face] = await page.evaluate(() => [
    canvas.width,
    canvas.height,
    sphere.pick(1500, 1000),
  ]);
  assert.ok(width * height <= 4096 ** 2 && width * height > 4090 ** 2, `${width} × ${height}`);
  assert.notEqual(face, null);
});

test('the number of layouts and style sheets does not grow with the number of elements', async () => {
  const page = await openInstrumented(site, SCRIPT_TAG);
  async function countLayouts(count) {
    const before = await page.metrics();
    const sheetCount = await page.evaluate(async (count) => {
      document.body.innerHTML =
        '<lowpoly-sphere spin="0" style="width: 24px" color="currentColor"></lowpoly-sphere>'.repeat(
          count,
        );
      const elements = [...document.body.children];
      await Promise.all(elements.map(({ ready }) => ready));
      return new Set(elements.flatMap(({ shadowRoot }) => [...shadowRoot.adoptedStyleSheets])).size;
    }, count);
    assert.ok(sheetCount === 1, `${sheetCount} style sheets`);
    return (await page.metrics()).LayoutCount - before.LayoutCount;
  }
  await countLayouts(1);
  const layoutCount = await countLayouts(100);
  assert.ok(layoutCount < 10, `${layoutCount} layouts`);
});
