import assert from 'node:assert/strict';
import { dirname, basename } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { optionTable } from 'lowpoly-sphere';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { withReducedMotion } from '../support/playground.js';
import { decodePng, getPixel, takeScreenshot, getDiffRatio } from '../support/image.js';
import { findHighlight } from '../support/highlight.js';
import { startServer, useSite, waitForFrames } from '../support/site.js';

const site = await useSite();

const waitForText = (page, selector, pattern) =>
  page.waitForFunction(
    (selector, pattern) => new RegExp(pattern).test(document.querySelector(selector).textContent),
    {},
    selector,
    pattern.source,
  );

async function openDemo(options, url = '/') {
  const page = await site.open(url, options);
  await waitForText(page, '#faces', /^80 faces$/);
  return page;
}

test('a blue sphere rotates in a full-window canvas', async () => {
  const page = await openDemo();
  const first = await takeScreenshot(page);
  assert.deepEqual(getPixel(first, 60, 300), [30, 60, 114, 255]);
  const [red, green, blue] = getPixel(first, 450, 220);
  assert.ok(
    blue > 180 && Math.abs(red / blue - 0x4a / 0xe2) + Math.abs(green / blue - 0x90 / 0xe2) < 0.03,
  );
  const box = await (await page.$('#sphere')).boundingBox();
  assert.deepEqual(box, { x: 0, y: 0, width: 800, height: 600 });
  await waitForFrames(page, 30);
  assert.ok(getDiffRatio(first, await takeScreenshot(page), 2) > 0.05);
  assert.deepEqual(page.errors, []);
});

const POINTERS = {
  mouse: async ({ mouse }, [x, y]) => {
    await mouse.move(400, 300);
    await mouse.down();
    await mouse.move(400 + x, 300 + y, { steps: 4 });
    await mouse.up();
  },
  touch: async ({ touchscreen }, [x, y]) => {
    const touch = await touchscreen.touchStart(400, 300);
    for (const t of [0.25, 0.5, 0.75, 1]) await touch.move(400 + t * x, 300 + t * y);
    await touch.end();
  },
};

for (const [name, drag] of Object.entries(POINTERS)) {
  test(`the highlight follows a ${name} on both axes`, async () => {
    const page = await openDemo({ hasTouch: name === 'touch' });
    // Small faces, so that the highlight is stable while the sphere rotates.
    await page.locator('#frequency').fill('10');
    await waitForText(page, '#faces', /^20,480 faces$/);
    let before = findHighlight(await takeScreenshot(page));
    for (const [x, y] of [
      [-150, 0],
      [0, 150],
      [150, 0],
      [0, -150],
    ]) {
      await drag(page, [x, y]);
      await waitForFrames(page);
      const after = findHighlight(await takeScreenshot(page));
      const [movedX, movedY] = [after.x - before.x, after.y - before.y];
      assert.ok(
        (movedX * x + movedY * y) / 150 > 80,
        `dragged ${x}, ${y}; moved ${movedX}, ${movedY}`,
      );
      before = after;
    }
  });
}

test('the controls change the face count and the renderer', async () => {
  const page = await openDemo();
  assert.match(await page.$eval('#frame-time', (span) => span.textContent), /^paths, \d+\.\d ms$/);
  await page.click('[value=pixels]');
  await waitForText(page, '#frame-time', /^pixels, /);
  await page.focus('#frequency');
  await page.keyboard.press('End');
  await waitForText(page, '#faces', /^327,680 faces$/);
  assert.equal(await page.$eval('output', (output) => output.value), '128');
  assert.deepEqual(page.errors, []);
});

test('the paths renderer limits the frequency', async () => {
  const page = await openDemo();
  await page.focus('#frequency');
  await page.keyboard.press('End');
  await page.click('[value=paths]');
  await page.focus('#frequency');
  await page.keyboard.press('End');
  await waitForText(page, '#frame-time', /^paths/);
  await waitForText(page, '#faces', /^11,520 faces$/);
});

test('nothing overlaps the sphere on a phone or a tablet', async () => {
  for (const [width, height] of [
    [320, 480],
    [320, 568],
    [768, 1024],
    [1024, 768],
  ]) {
    const page = await openDemo({ width, height });
    const overlapping = await page.evaluate(() => {
      const canvas = document.querySelector('#sphere').getBoundingClientRect();
      const [x, y] = [canvas.x + canvas.width / 2, canvas.y + canvas.height / 2];
      // A panel's corner may touch the limb on a tablet in landscape.
      const selectors = [
        '#hint',
        '#scenes',
        'nav',
        ...(innerWidth < innerHeight ? ['form', 'h1'] : []),
      ];
      return selectors.filter((selector) => {
        const { left, right, top, bottom } = document
          .querySelector(selector)
          .getBoundingClientRect();
        const distance = Math.hypot(
          Math.max(left - x, 0, x - right),
          Math.max(top - y, 0, y - bottom),
        );
        return distance < 0.45 * Math.min(canvas.width, canvas.height);
      });
    });
    assert.deepEqual(overlapping, [], `${width} x ${height}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test('the copied element reproduces the scene on another origin', async (t) => {
  const otherOrigin = await startServer();
  t.after(otherOrigin.close);
  const page = await openDemo({ width: 480, height: 360, ...withReducedMotion() });
  const sceneNames = await page.$$eval('[name=scene]', (inputs) =>
    inputs.map(({ value }) => value),
  );
  assert.deepEqual(sceneNames, [
    'sphere',
    ...optionTable.find(({ name }) => name === 'preset').choices,
  ]);
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (globalThis.copiedText = text);
  });
  const decodeCanvas = (url) => decodePng(Buffer.from(url.split(',')[1], 'base64'));
  for (const name of ['lava', 'earth', 'sphere']) {
    await page.bringToFront();
    await page.$eval(`[name=scene][value=${name}]`, (input) => input.click());
    await page.waitForSelector(`#sphere[data-scene=${name}]`);
    await page.focus('#sphere');
    await page.keyboard.press('ArrowLeft');
    await waitForFrames(page);
    const expected = decodeCanvas(await page.$eval('#sphere', (canvas) => canvas.toDataURL()));
    await page.$eval('#copy', (button) => button.click());
    const snippet = await page.evaluate(() => globalThis.copiedText);
    const style = '<style>lowpoly-sphere { width: 480px; height: 360px }</style>';
    otherOrigin.routes.set(`/${name}`, { body: `<!doctype html>${style}${snippet}` });
    const pasted = await site.open(`${otherOrigin.url}${name}`, withReducedMotion());
    const url = await pasted.$eval('lowpoly-sphere', async (element) => {
      await element.ready;
      return element.shadowRoot.querySelector('canvas').toDataURL();
    });
    assert.ok(getDiffRatio(decodeCanvas(url), expected, 8) < 0.002, snippet);
  }
  assert.deepEqual(page.errors, []);
});

test('it works under a base path, and its links resolve', async (t) => {
  const server = await startServer({ directory: dirname(PROJECT_ROOT) });
  t.after(server.close);
  const page = await openDemo({}, `${server.url}${encodeURIComponent(basename(PROJECT_ROOT))}/`);
  const links = await page.$$eval('a', (links) => links.map(({ href }) => href));
  assert.equal(links.length, 2);
  for (const link of links) assert.equal((await fetch(link)).status, 200, link);
  assert.deepEqual(page.errors, []);
});

test('shows an error when WebAssembly is unavailable', async () => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete window.WebAssembly);
  const page = await site.open('/', { prepare });
  await page.waitForSelector('#render-error', { visible: true });
  await waitForText(page, '#render-error', /WebAssembly/);
});

test('axe reports no violations at 360 and 1280 px', async () => {
  for (const width of [360, 1280]) {
    const page = await openDemo({ width, height: 720 });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id }) => id),
      [],
    );
  }
});
