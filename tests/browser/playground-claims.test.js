// What the lessons claim: readouts against the pixels they describe, and the suggested edits.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createMesh } from 'lowpoly-sphere';
import { getDiffRatio, getPixel, takeScreenshot } from '../support/image.js';
import {
  clickButton,
  getText,
  openPlayground,
  PHONE,
  readCanvas,
  replaceCode,
  waitForFigure,
  waitForWorkbench,
} from '../support/playground.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();

async function waitForRedraw(page, figure) {
  await waitForFrames(page);
  await page.waitForFunction(({ ariaBusy }) => ariaBusy === 'false', {}, figure);
}

/** Sets the sliders of `figure`, in order, and returns its readout. */
async function setSliders(page, figure, values) {
  await figure.$$eval(
    '[type=range]',
    (inputs, values) =>
      values.forEach((value, index) => {
        inputs[index].value = value;
        inputs[index].dispatchEvent(new Event('input'));
      }),
    values,
  );
  await waitForRedraw(page, figure);
  const entries = await figure.$$eval('.readout div', (rows) =>
    rows.map((row) => [...row.children].map(({ textContent }) => textContent.replaceAll('−', '-'))),
  );
  return Object.fromEntries(entries);
}

/** Returns the canvas pixel under the centre of the figure's `.probe` mark. */
async function readProbedPixel(figure) {
  const canvas = await figure.$('.image:has(.probe) canvas');
  const [image, box] = [await readCanvas(canvas), await canvas.boundingBox()];
  const mark = await (await figure.$('.probe')).boundingBox();
  const x = ((mark.x + mark.width / 2 - box.x) / box.width) * image.width;
  const y = ((mark.y + mark.height / 2 - box.y) / box.height) * image.height;
  return getPixel(image, x, y).slice(0, 3);
}

function assertClose(actual, expected, tolerance, message) {
  const isClose = expected.every((value, index) => Math.abs(actual[index] - value) <= tolerance);
  assert.ok(isClose, `${message}: got ${actual}, expected ${expected}`);
}

const parseNumbers = (text) => text.match(/-?[\d.]+/g).map(Number);

test('the brightness readout is that of the marked face’s pixel', async () => {
  const page = await openPlayground(site, 'light');
  const figure = await waitForFigure(page, 'lambert');
  for (const [ambient, diffuse] of [
    [0.3, 0.7],
    [0, 1],
    [0.8, 0.9],
    [0.1, 0.4],
    [0.5, 0],
  ]) {
    const readout = await setSliders(page, figure, [ambient, diffuse]);
    const pixel = await readProbedPixel(figure);
    assertClose(pixel, parseNumbers(readout.Pixel), 1, 'Pixel');
    const brightness = Math.min(1, ambient + diffuse * Math.max(0, readout['N · L']));
    assertClose([readout.Brightness, brightness], [pixel[2] / 240, pixel[2] / 240], 0.012, 'N · L');
    await clickButton(figure, 'Next face');
  }
});

test('the highlight readout is that of the circled pixel', async () => {
  const page = await openPlayground(site, 'shading', { deviceScaleFactor: 3 });
  const figure = await waitForFigure(page, 'highlight');
  for (const values of [
    [0.8, 20, -25],
    [1, 100, 0],
    [1, 3, 50],
    [0.5, 1, -80],
    [0, 10, 30],
  ]) {
    const readout = await setSliders(page, figure, values);
    const pixel = await readProbedPixel(figure);
    assertClose(pixel, parseNumbers(readout.Pixel), 2, `Pixel at ${values}`);
    const diffuseBlue = 93 * (0.3 + 0.7 * Math.cos((values[2] * Math.PI) / 180));
    const highlight = (pixel[2] - diffuseBlue) / (255 - diffuseBlue);
    assertClose([readout.Highlight], [highlight], 0.015, `Highlight at ${values}`);
  }
});

test('the scanline’s values are the mean of the faces drawn above them', async () => {
  const page = await openPlayground(site, 'speed');
  const figure = await waitForFigure(page, 'scanline');
  for (const [edgeX, slope] of [
    [5.3, 1.2],
    [3.5, 0],
    [4.74, 2],
  ]) {
    await setSliders(page, figure, [edgeX, slope]);
    const { sums, means, deltaColumns } = await figure.evaluate((element) => {
      const selectAll = (selector) => [...element.querySelectorAll(selector)];
      const getX = (label) => label.x.baseVal[0].value;
      const faces = selectAll('.source-face');
      const getValue = (x, y) =>
        [40, 100][faces.findIndex((face) => face.isPointInFill(new DOMPoint(x, y)))] ?? 0;
      function getMean(centerX) {
        let sum = 0;
        for (let x = 0.5; x < 66; x++) {
          for (let y = 0.5; y < 66; y++) sum += getValue(centerX - 33 + x, y - 150);
        }
        return sum / 66 ** 2;
      }
      return {
        sums: selectAll('.sum').map(({ textContent }) => Number(textContent)),
        means: selectAll('.sum').map((label) => getMean(getX(label))),
        deltaColumns: selectAll('.delta').map((label) => getX(label) / 66 + 4),
      };
    });
    assertClose(sums, means, 1, 'Prefix sum');
    // As the caption says: the pixels that an edge crosses, and the next one.
    const [first, last] = [Math.floor(edgeX - slope / 2), Math.floor(edgeX + slope / 2) + 1];
    const written = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    assert.deepEqual(deltaColumns, [1, 2, ...written]);
  }
});

/** Returns the text of the labels that match `selector`, and throws if two overlap. */
async function getSeparateLabels(figure, selector) {
  const labels = await figure.$$eval(selector, (elements) =>
    elements.map((e) => ({ text: e.textContent, ...e.getBoundingClientRect().toJSON() })),
  );
  for (const [index, a] of labels.entries()) {
    for (const b of labels.slice(index + 1)) {
      const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.ok(!overlaps, `${a.text} overlaps ${b.text}`);
    }
  }
  return labels.map(({ text }) => Number(text));
}

test('on a phone, all twelve vertices and every vertex of a strip are numbered apart', async () => {
  const corners = await openPlayground(site, 'corners', PHONE);
  const badges = await getSeparateLabels(await waitForFigure(corners, 'indices'), '.badge');
  assert.equal(new Set(badges).size, 12);

  const page = await openPlayground(site, 'frequency', PHONE);
  const figure = await waitForFigure(page, 'indexing');
  await figure.$eval('[value=icosahedron]', (radio) => radio.click());
  const readout = await setSliders(page, figure, [5, 0.9]);
  assert.equal((await getSeparateLabels(figure, 'svg text')).length, 6 * 11);
  const [strip, rowCount, row, n, column] = parseNumbers(readout.Index);
  assert.equal(await getText(figure, '.badge'), `${(strip * rowCount + row) * n + column - 1}`);
  // Column n of row 0 is a vertex of the base polyhedron's upper ring.
  const { positions } = await createMesh({ frequency: n });
  assertClose([positions[3 * (strip * rowCount * n + n - 1) + 1]], [1 / Math.sqrt(5)], 1e-4, 'y');
});

test('the most distant camera is indistinguishable from an orthographic one', async () => {
  const page = await openPlayground(site, 'camera');
  const figure = await waitForFigure(page, 'projection');
  const canvas = await figure.$('.panel + .panel canvas');
  await setSliders(page, figure, [1000]);
  const perspective = await readCanvas(canvas);
  await figure.$eval('[value=orthographic]', (radio) => radio.click());
  await waitForRedraw(page, figure);
  assert.ok(getDiffRatio(perspective, await readCanvas(canvas), 100) < 0.002);
});

test('the label readout is the position of its marker’s pixel, while that is visible', async () => {
  const page = await openPlayground(site, 'globe');
  const figure = await waitForFigure(page, 'labels');
  for (const [yaw, expected] of [
    [-20, true],
    [30, true],
    [-90, true],
    [140, false],
  ]) {
    const { x, y, visible } = await setSliders(page, figure, [yaw]);
    const [red, green] = getPixel(await readCanvas(await figure.$('canvas')), Number(x), Number(y));
    assert.deepEqual([visible, red > 230 && green < 90], [`${expected}`, expected], `yaw ${yaw}`);
  }
});

test('the map has land and sea at its texture coordinates, and routes have known lengths', async () => {
  const page = await openPlayground(site, 'globe');
  const figure = await waitForFigure(page, 'map');
  const image = await readCanvas(await figure.$('.panel + .panel canvas'));
  // The Sahara, Australia, the Amazon; the Pacific, the Indian Ocean, the Atlantic.
  for (const [latitude, longitude, expected] of [
    [23, 12, 'land'],
    [-25, 134, 'land'],
    [-5, -62, 'land'],
    [0, -150, 'sea'],
    [-23, 80, 'sea'],
    [30, -45, 'sea'],
  ]) {
    const { u, v } = await setSliders(page, figure, [latitude, longitude]);
    const [, green, blue] = getPixel(image, u * image.width, v * image.height);
    assert.equal(blue > green ? 'sea' : 'land', expected, `${latitude}, ${longitude}`);
  }
  const readout = await setSliders(page, await waitForFigure(page, 'route'), []);
  assert.equal(readout['Great circle'], '9,560 km', 'London to Tokyo');
});

/**
 * The edits that each "Try it" suggests, applied one after another: `[search, replacement, effect]`.
 * The effect is text in the console or the error message, or the least fraction of pixels to change.
 */
const SUGGESTED_EDITS = {
  corners: [['face = 0', 'face = 7', '-0.45']],
  subdivide: [['roundness: 0', 'roundness: 1', '0 1.000\n1 1.000\n2 1.000\n3 1.000']],
  frequency: [
    ['frequency = 5', 'frequency = 3', 0.03],
    ['pitch: 30', "method: 'recursive'", 'power of two'],
  ],
  spacing: [["'icosphere'", "'octasphere'", 0.05]],
  shapes: [["'hexsphere'", "'cubesphere'", 0.03]],
  camera: [
    ['distance = 3', 'distance = 1.5', 0.04],
    ['distance / (distance - viewZ)', '1', 0.04],
  ],
  painter: [['for (const { points', 'faces.reverse(); for (const { points', 0.25]],
  light: [
    ['ambient: 0.2', 'ambient: 0', 0.25],
    ['frequency: 4', 'frequency: 4, wrap: 1', 0.25],
  ],
  shading: [
    ['shininess: 25', 'shininess: 200', 0.005],
    ['specular: 0.7', 'specular: 0', 0.001],
  ],
  speed: [["'pixels'", "'paths'", 'faces by paths']],
  terrain: [
    ['seed: 7', "seed: 'ada'", 0.15],
    ['terraces: 0', 'terraces: 6', 0.05],
  ],
  globe: [
    ['latitude: 40.71, longitude: -74.01', 'latitude: -34.6, longitude: -58.38', 0.003],
    ['altitude: 0.15', 'altitude: 0.5', 0.003],
  ],
};

for (const [slug, edits] of Object.entries(SUGGESTED_EDITS)) {
  test(`${slug}: the example draws, and each suggested edit has its effect`, async () => {
    const markdown = readFileSync(`www/playground/lessons/${slug}.md`, 'utf8');
    let [, code] = /```js\r?\n([^]*?)```/.exec(markdown);
    const page = await openPlayground(site, slug, { width: 1000, height: 800 });
    const workbench = await waitForWorkbench(page, 'done');
    const result = await workbench.$('.result');
    const captureResult = () =>
      waitUntil(async () => {
        const image = await takeScreenshot(result, { captureBeyondViewport: false });
        assert.ok(new Set(image.data).size > 30, 'the example drew nothing');
        return image;
      });

    let before = await captureResult();
    for (const [search, replacement, effect] of edits) {
      assert.ok(code.includes(search), search);
      if (typeof effect === 'string')
        assert.ok(!(await getText(workbench, '.log')).includes(effect));
      await replaceCode(page, (code = code.replace(search, replacement)));
      await clickButton(workbench, 'Run');
      if (typeof effect === 'string') {
        await waitUntil(async () => {
          const output =
            (await getText(workbench, '.log')) + (await getText(workbench, '.error-message'));
          assert.ok(output.includes(effect), output);
        });
        continue;
      }
      await waitForWorkbench(page, 'done');
      const after = await captureResult();
      assert.deepEqual([after.width, after.height], [before.width, before.height]);
      const ratio = getDiffRatio(before, after, 12);
      assert.ok(ratio >= effect, `${replacement} changed ${ratio} of the pixels`);
      before = after;
    }
  });
}
