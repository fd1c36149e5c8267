// The exercises as a reader uses them, and the renderer that they add up to.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { projectFaces } from 'lowpoly-sphere';
import { readFunctions } from '../../scripts/playground/readable-source.ts';
import { getDiffRatio, getPixel } from '../support/image.js';
import {
  clickButton,
  findAxeViolations,
  getText,
  importPlayground,
  openPlayground,
  PHONE,
  readCanvas,
  replaceCode,
  waitForText,
  waitForWorkbench,
} from '../support/playground.js';
import { startServer, useSite } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();
const otherOrigin = await startServer();
after(otherOrigin.close);
const { lessons, EXERCISE_NAMES } = await importPlayground('lessons/index.ts');
const SOLUTIONS = await readFunctions('www/playground/renderer/solutions.ts');

const getSelector = (name) => `[data-exercise=${name}]`;

async function openWithoutProgress(fragment, options) {
  const page = await openPlayground(site, '', options);
  await page.evaluate((fragment) => {
    localStorage.clear();
    location.hash = fragment;
  }, fragment);
  return page;
}

async function submitCode(page, name, code, expectedState) {
  const exercise = await waitForWorkbench(page, undefined, getSelector(name));
  await replaceCode(page, code, getSelector(name));
  await clickButton(exercise, 'Run');
  return waitForWorkbench(page, expectedState, getSelector(name));
}

/** Averages 4 × 4 blocks of premultiplied pixels, so that antialiasing does not count. */
function downsample({ width, height, data }) {
  const size = { width: width >> 2, height: height >> 2 };
  const sums = new Float32Array(4 * size.width * size.height);
  for (let y = 0; y < 4 * size.height; y++) {
    for (let x = 0; x < 4 * size.width; x++) {
      const [from, to] = [4 * (y * width + x), 4 * ((y >> 2) * size.width + (x >> 2))];
      for (let channel = 0; channel < 4; channel++) {
        sums[to + channel] += ((channel < 3 ? data[from + channel] : 255) * data[from + 3]) / 4080;
      }
    }
  }
  return { ...size, data: sums };
}

/** Returns the fraction of the image in which "Your code" differs from "Expected". */
async function measurePreviewError(exercise) {
  const images = await Promise.all((await exercise.$$('canvas')).map(readCanvas));
  return getDiffRatio(...images.map(downsample), 14);
}

/** A correct sort by centroid differs most, since the library’s order is exact. */
const MAX_PREVIEW_ERROR = 0.02;

async function downloadRenderer(page) {
  await page.evaluate(() => (location.hash = 'renderer'));
  const link = await page.waitForSelector('a[download]');
  const html = await link.evaluate(async ({ href }) => (await fetch(href)).text());
  const path = `/renderer-${otherOrigin.routes.size}.html`;
  otherOrigin.routes.set(path, { body: html });
  const requestedUrls = [];
  const renderer = await site.open(new URL(path, otherOrigin.url).href, {
    prepare: (page) => page.on('request', (request) => requestedUrls.push(request.url())),
  });
  assert.deepEqual(
    requestedUrls.filter((url) => url.startsWith('http')),
    [renderer.url()],
  );
  return { html, renderer };
}

test('every solution draws the expected image, and together they draw the download', async () => {
  const page = await openWithoutProgress('', { width: 900, height: 900 });
  for (const { slug, exercises } of lessons) {
    await page.evaluate((slug) => (location.hash = slug), slug);
    for (const name of exercises) {
      const exercise = await waitForWorkbench(page, 'unstarted', getSelector(name));
      await waitUntil(async () => {
        assert.ok(await exercise.$('[aria-busy=false]'));
        const error = await measurePreviewError(exercise);
        assert.ok(error > MAX_PREVIEW_ERROR && error < 1, `${name}'s starter differs by ${error}`);
      });
      // The shown solution, with a helper whose name every exercise reuses.
      const code = `const helper = (globalThis.calls ??= new Set());
${(await getText(exercise, '.solution code')).replace(') {\n', `) { helper.add('${name}</script><!--');\n`)}`;
      await submitCode(page, name, code, 'passed');
      await waitUntil(async () => {
        const error = await measurePreviewError(exercise);
        assert.ok(error <= MAX_PREVIEW_ERROR, `${name}'s solution differs by ${error}`);
      });
    }
  }
  assert.deepEqual(page.errors, []);

  const { renderer } = await downloadRenderer(page);
  const canvas = await renderer.$('canvas');
  async function assertMatchesLibrary(pose) {
    await waitUntil(async () => {
      const image = await readCanvas(canvas);
      const options = { frequency: 4, method: 'projected', color: '#5b9df0', specular: 0.45 };
      const { faces } = await projectFaces({
        ...options,
        ...pose,
        shininess: 20,
        width: image.width,
      });
      for (const { points, color } of faces.filter(({ normal }) => normal[2] > 0.5)) {
        const [x, y] = [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis] / 3, 0));
        const expected = Buffer.from(`${color.slice(1)}ff`, 'hex');
        const pixel = getPixel(image, x, y);
        assert.ok(
          pixel.every((value, i) => Math.abs(value - expected[i]) <= 2),
          `${pixel} ${color}`,
        );
      }
    });
  }
  async function dragCanvas() {
    await renderer.mouse.move(400, 200);
    await renderer.mouse.down();
    await renderer.mouse.move(320, 240, { steps: 2 });
    await renderer.mouse.up();
  }
  await assertMatchesLibrary({ yaw: 20, pitch: 15 });
  await dragCanvas();
  await assertMatchesLibrary({ yaw: -20, pitch: 35 });
  await renderer.select('[aria-label=Drag]', 'light');
  await dragCanvas();
  await assertMatchesLibrary({ yaw: -20, pitch: 35, lightAzimuth: -10, lightElevation: 10 });

  await renderer.select('[aria-label=Renderer]', 'pixels');
  for (const model of ['Geodesic sphere', 'Globe with a route', 'Planet']) {
    await renderer.select('[aria-label=Model]', model);
  }
  await waitUntil(async () => {
    const calls = await renderer.evaluate(() => [...globalThis.calls].sort());
    assert.deepEqual(calls, EXERCISE_NAMES.map((name) => `${name}</script><!--`).sort());
  });
  assert.deepEqual(renderer.errors, []);
});

test('a wrong answer is explained, and survives the solution, a reload and Reset', async () => {
  const name = 'subdivideTriangle';
  const selector = getSelector(name);
  const page = await openWithoutProgress(`subdivide/${name}`, PHONE);
  const getCode = () => getText(page, `${selector} .cm-content`);
  await page.waitForSelector(`${selector}[data-state=unstarted] .cm-content`);

  await replaceCode(page, SOLUTIONS[name].replace('[ab, bc, ca]', '[ab, ca, bc]'), selector);
  await waitForText(page, `${selector} .verdict`, 'winding of triangle 3 is reversed');
  const attempt = await getCode();
  await page.click(`${selector} .hint summary`);
  await page.click(`${selector} .solution summary`);
  assert.equal(await getCode(), attempt);
  assert.deepEqual(await findAxeViolations(page), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await page.reload();
  const exercise = await waitForWorkbench(page, 'waiting', selector);
  assert.equal(await getCode(), attempt);
  await clickButton(exercise, 'Reset');
  await waitForWorkbench(page, 'unstarted', selector);
  await page.focus(`${selector} .cm-content`);
  await page.keyboard.down('Control');
  await page.keyboard.press('z');
  assert.equal(await getCode(), attempt);
});

test('progress is saved, and the download keeps the last version that passed', async () => {
  const name = 'normalize';
  const page = await openWithoutProgress('frequency');
  const code = 'const normalize = (v) => v.map((c) => c / Math.hypot(...v)); // mine';
  await submitCode(page, name, code, 'passed');
  await page.reload();
  await waitForWorkbench(page, 'passed', getSelector(name));
  assert.equal(await getText(page, '#contents [href="#frequency"] .progress'), '✓');

  for (const [broken, message] of [
    ['function normalise() {}', 'Define a function named normalize'],
    ['function normalize() {\n  null.x;\n}', 'Line 2: TypeError'],
    ['function normalize() {\n  for (;;);\n}', 'Line 2: TimeoutError'],
    ['function normalize() {\n  if (1) {\n}', 'SyntaxError: Unexpected end of input'],
  ]) {
    const exercise = await submitCode(page, name, broken, 'failed');
    assert.ok((await getText(exercise, '.error-message')).includes(message), message);
  }

  const { html, renderer } = await downloadRenderer(page);
  assert.ok(html.includes(code) && html.includes(SOLUTIONS.slerp));
  assert.deepEqual(renderer.errors, []);
  await page.bringToFront();
  assert.equal(await getText(page, '.checklist .passed code'), name);
  assert.deepEqual(await findAxeViolations(page), []);
});
