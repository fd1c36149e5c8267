// Face labels on a canvas, in a worker, in PNG and in SVG.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderPixels, renderSvg } from 'lowpoly-sphere';
import { decodePng, getDiffRatio, getPixel, takeScreenshot } from '../support/image.js';
import { useSite } from '../support/site.js';

const SIDE = 240;
const site = await useSite();
/** A box whose front face is dark, evenly lit at half brightness, and labelled with a T. */
const BOX = {
  shape: 'box',
  color: 'black',
  background: 'black',
  ambient: 0.5,
  diffuse: 0,
  spin: 0,
};
const FACE_LABELS = Array(6).fill('T');

async function renderInPage(page, options) {
  await page.evaluate(
    async (options, side) => {
      const { createSphere } = await import('lowpoly-sphere');
      document.body.innerHTML = `<canvas style="display: block; width: ${side}px; height: ${side}px">`;
      window.sphere = await createSphere(document.body.firstChild, options);
      await window.sphere.settled();
    },
    options,
    SIDE,
  );
  return takeScreenshot(await page.$('canvas'));
}

/** Returns the number of non-black pixels in the upper and the lower half, and the brightest level. */
function measureText(image) {
  const result = { upper: 0, lower: 0, max: 0 };
  for (let index = 0; index < SIDE * SIDE; index++) {
    const [level] = getPixel(image, index % SIDE, Math.floor(index / SIDE));
    if (level > 60) result[index < SIDE ** 2 / 2 ? 'upper' : 'lower']++;
    result.max = Math.max(result.max, level);
  }
  return result;
}

test('a label is upright and lit with its face, with every renderer', async () => {
  const page = await site.openHtml('');
  const options = { ...BOX, faceLabels: FACE_LABELS };
  const expected = await renderInPage(page, options);
  const { upper, lower, max } = measureText(expected);
  assert.ok(lower > 200 && upper > 1.5 * lower, `${upper} above and ${lower} below`);
  assert.ok(Math.abs(max - 128) <= 2, `brightness ${max}`);

  const png = await page.evaluate(async () => [
    ...new Uint8Array(await (await window.sphere.toPng()).arrayBuffer()),
  ]);
  assert.ok(getDiffRatio(decodePng(png), expected, 2) === 0);
  for (const variant of [{ worker: true }, { renderer: 'paths' }]) {
    const actual = await renderInPage(page, { ...options, ...variant });
    assert.equal(getDiffRatio(actual, expected, 2), 0, JSON.stringify(variant));
  }
  const svg = await renderSvg({ ...options, width: SIDE });
  await page.evaluate((svg) => (document.body.innerHTML = svg), svg);
  const fromSvg = measureText(await takeScreenshot(await page.$('svg')));
  assert.ok(
    Math.abs(fromSvg.upper / upper - 1) < 0.15 && Math.abs(fromSvg.lower / lower - 1) < 0.15,
  );
  assert.ok(Math.abs(fromSvg.max - 128) <= 2);
  assert.deepEqual(page.errors, []);
});

test('labels stay text in SVG, and only front faces have one', async () => {
  const page = await site.openHtml('');
  const markup = '</text><b>&"';
  const svg = await renderSvg({ shape: 'box', yaw: 30, faceLabels: Array(6).fill(markup) });
  const texts = await page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml');
    return [...parsed.querySelectorAll('text')].map(({ textContent }) => textContent);
  }, svg);
  assert.deepEqual(texts, [markup, markup]);
});

test('a wrong count is rejected, and pixels in Node report that there is no font', async () => {
  for (const faceLabels of [['1', '2'], Array(6).fill('x'.repeat(101)), Array(6).fill({})]) {
    await assert.rejects(renderSvg({ shape: 'box', faceLabels }), {
      code: 'invalid-value',
      option: 'faceLabels',
    });
  }
  await assert.rejects(renderPixels({ shape: 'box', faceLabels: FACE_LABELS }), {
    code: 'unsupported-environment',
    option: 'faceLabels',
  });
});
