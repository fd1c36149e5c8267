// Prints to PDF, and measures the sphere in the page as Poppler renders it.
/* global target, readImage, readCenter */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { decodePng, getPixel } from '../support/image.js';
import { describeEngines, TARGETS } from './harness.js';

const PRINT_ONLY = '<style>div { display: none } @media print { div { display: block } }</style>';
const FULL_WIDTH = '<canvas id="target" style="width: 100%; height: 200px"></canvas>';

/** Returns the width and height of the bounding box of the blue pixels on the first page. */
function measureBlueRegion(pdf) {
  const image = decodePng(
    execFileSync('pdftoppm', ['-png', '-r', '96', '-singlefile'], { input: pdf }),
  );
  const [columns, rows] = [new Set(), new Set()];
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const [red, , blue] = getPixel(image, x, y);
      if (blue - red < 128) continue;
      columns.add(x);
      rows.add(y);
    }
  }
  return [columns.size, rows.size];
}

await describeEngines((browser) => {
  const skip = browser.engine === 'WebKit' && "WebKit's driver cannot print";

  for (const [name, html, options] of [
    ['an element in a print-only container', `${PRINT_ONLY}<div>${TARGETS.element}</div>`],
    [
      'a worker element in a print-only container',
      `${PRINT_ONLY}<div>${TARGETS.element}</div>`,
      { worker: true },
    ],
    ['a canvas in a print-only container', `${PRINT_ONLY}<div>${TARGETS.canvas}</div>`],
    [
      'a canvas that is wider on screen than on paper',
      `<style>@media screen { body { width: 2000px } }</style>${FULL_WIDTH}`,
    ],
  ]) {
    test(`${name} prints round`, { skip }, async () => {
      await browser.openSphere(html, { color: 'blue', frequency: 8, ...options });
      const [width, height] = measureBlueRegion(await browser.print());
      assert.ok(height > 50 && Math.abs(width - height) <= 3, `${width} × ${height}`);
    });
  }

  test('beforeprint draws an element that has no box on screen, and no box stretches it', async () => {
    await browser.openSphere(`${PRINT_ONLY}<div>${TARGETS.element}</div>`, { color: 'blue' });
    const result = await browser.run(() => {
      target.color = 'red';
      dispatchEvent(new Event('beforeprint'));
      const { objectFit } = getComputedStyle(target.shadowRoot.querySelector('canvas'));
      return [readImage(target).width > 50, readCenter(target), objectFit];
    });
    assert.deepEqual(result, [true, [255, 0, 0], 'contain']);
  });

  test('a canvas whose box changes shape before a redraw is not stretched', async () => {
    await browser.openSphere(FULL_WIDTH);
    assert.equal(await browser.run(() => getComputedStyle(target).objectFit), 'contain');
  });
});
