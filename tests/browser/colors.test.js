// Node's CSS colour parser agrees with the browser's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const COLORS = [
  'tomato',
  ' RebeccaPurple ',
  'lightgoldenrodyellow',
  'grey',
  'transparent',
  '#f80',
  '#FF880080',
  'rgb(1, 2, 3)',
  'RGB(300 -4 127.6)',
  'rgb(10% 20% 30% / 40%)',
  'rgba(10, 20, 30, .5)',
  'rgb(none 20 30)',
  'rgb(10 20 30 / none)',
  'rgb(1 2 3 / 7)',
  'rgb(calc(100 + 28) 0 0)',
  'rgb(1, 2, 3',
  'hsl(120, 50%, 40%)',
  'hsl(0.6turn 80 60 / 0.25)',
  'hsla(-30deg 100% 50% / 1)',
  'hwb(200 10% 20%)',
  'lab(54 40 -30)',
  'lch(70% 45 30)',
  'oklab(0.6 0.1 -0.1)',
  'oklch(70% 0.15 250)',
  'oklch(0.7 0.4 150)',
  'oklch(70% 0.15 250 / 0.5)',
  'color(srgb 0.2 0.4 0.6)',
  'color(display-p3 1 0 0)',
  'color(srgb-linear 0.2 0.2 0.2)',
  'color(rec2020 1 0 1)',
  'color(xyz 0.2 0.2 0.2)',
  'color-mix(in srgb, red 30%, blue)',
  'color-mix(in oklch, gold, teal)',
  'rgb(from tomato b g r)',
];
const INVALID_COLORS = [
  '',
  'blu',
  '#12345',
  'ff8800',
  'rgb(1 2)',
  'rgb(1, 2 3)',
  'red blue',
  'red;',
  'inherit',
  'none',
  'url(#a)',
];

const site = await useSite();

/** Returns each colour premultiplied, or null if it is rejected. Runs in Node and in the page. */
async function parseColors(colors) {
  const { renderPixels } = await import('lowpoly-sphere');
  const premultiply = ({ data: [red, green, blue, alpha] }) =>
    [red, green, blue, 255].map((value) => (value * alpha) / 255);
  const draw = (background) => renderPixels({ width: 1, opacity: 0, background });
  return Promise.all(colors.map((color) => draw(color).then(premultiply, () => null)));
}

test('each colour parses identically in Node and the browser, within 1/255', async () => {
  const page = await site.openHtml('');
  const [inNode, inPage] = [await parseColors(COLORS), await page.evaluate(parseColors, COLORS)];
  assert.deepEqual(inNode[0], [255, 99, 71, 255]);
  const differing = COLORS.map((color, index) => [color, inNode[index], inPage[index]]).filter(
    ([, first, second]) => !first?.every((value, index) => Math.abs(value - second?.[index]) <= 1),
  );
  assert.deepEqual(differing, []);
});

// Chromium still uses the earlier piecewise transfer function, so midtones differ there.
test('Node decodes rec2020 with the gamma of 2.4 that CSS Color 4 specifies', async () => {
  const [actual] = await parseColors(['color(rec2020 0.4 0.4 0.4)']);
  const expected = Math.round(255 * (1.055 * 0.4 - 0.055));
  assert.deepEqual(actual, [expected, expected, expected, 255]);
});

test('an invalid colour is rejected in Node and the browser', async () => {
  const page = await site.openHtml('');
  const expected = INVALID_COLORS.map(() => null);
  assert.deepEqual(await parseColors(INVALID_COLORS), expected);
  assert.deepEqual(await page.evaluate(parseColors, INVALID_COLORS), expected);
});
