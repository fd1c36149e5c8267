import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { GALLERY_SCENES } from '../../scripts/gallery/scenes.ts';
import { GALLERY_PAGE, renderGalleryPage, IMAGE_SIZE } from '../../scripts/gallery/page.ts';
import { decodePng, getDiffRatio } from '../support/image.js';
import { useSite } from '../support/site.js';

const REGENERATE_HINT = 'Run `npm run docs:gallery`.';
const site = await useSite();
const text = readFileSync(GALLERY_PAGE, 'utf8');

test('the gallery lists every scene', () =>
  assert.equal(text, renderGalleryPage(), REGENERATE_HINT));

test('the attributes beside each image render that image', async () => {
  const rows = [...text.matchAll(/^\| <img src="(.+?)".*\| (.+) \|$/gm)];
  assert.equal(rows.length, Object.keys(GALLERY_SCENES).length);
  const page = await site.openHtml('<script src="/dist/lowpoly-earth.min.js"></script>', {
    deviceScaleFactor: 2,
  });
  async function renderAttributes(attributes) {
    const html = `<lowpoly-sphere style="width: ${IMAGE_SIZE}px" spin="0" ${attributes.join(' ')}>`;
    const bytes = await page.evaluate(async (html) => {
      document.body.innerHTML = html;
      const png = await document.body.firstChild.toPng();
      return [...new Uint8Array(await png.arrayBuffer())];
    }, html);
    return decodePng(bytes);
  }
  const stale = [];
  for (const [, file, cell] of rows) {
    const attributes = cell.match(/(?<=`)\w[^`]*(?=`)/g) ?? [];
    const actual = await renderAttributes(attributes);
    const expected = decodePng(readFileSync(`docs/${file}`));
    if (file.includes('decal-text')) {
      // Glyph shapes depend on the system font, so compare the area that the text covers.
      const bare = await renderAttributes(attributes.filter((text) => !text.startsWith('decal')));
      const areaRatio = getDiffRatio(actual, bare, 12) / getDiffRatio(expected, bare, 12);
      if (!(areaRatio > 0.6 && areaRatio < 1.6)) stale.push(file);
    } else if (getDiffRatio(actual, expected, 12) > 0.02) {
      stale.push(file);
    }
  }
  assert.deepEqual(stale, [], REGENERATE_HINT);
  assert.deepEqual(page.errors, []);
});
