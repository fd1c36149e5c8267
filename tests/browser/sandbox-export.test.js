import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { GifReader } from 'omggif';
import UPNG from 'upng-js';
import { exportMesh, renderPixels } from 'lowpoly-sphere';
import { decodePng, getDiffRatio } from '../support/image.js';
import { clickButton, encodeShareLink, getText, withReducedMotion } from '../support/playground.js';
import {
  copyText,
  downloadFile,
  followLink,
  getOverrides,
  getPreviewImage,
  openSandbox,
  reloadPage,
  setOption,
  typeCode,
} from '../support/sandbox.js';
import { startServer, useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();
// It serves none of the project's pages or scripts, so a relative URL fails there.
const otherOrigin = await startServer({ directory: 'tests/data' });
after(otherOrigin.close);

const decodeDataUrl = (url) => decodePng(Buffer.from(url.split(',')[1], 'base64'));

/** Opens `html` as a page on another origin. Neither server sends CORS headers. */
function pasteIntoEmptyPage(html) {
  const path = `/page-${otherOrigin.routes.size}.html`;
  const body = `<!doctype html><link rel="icon" href="data:,"><body>${html}`;
  otherOrigin.routes.set(path, { body });
  return site.open(new URL(path, otherOrigin.url).href, withReducedMotion());
}

/** Pastes the copied element at the preview's size, and compares its image with the preview. */
async function assertElementMatchesPreview(page, message) {
  const expected = decodeDataUrl(await getPreviewImage(page));
  const style = `<style>lowpoly-sphere { width: ${expected.width}px; height: ${expected.height}px }</style>`;
  const pasted = await pasteIntoEmptyPage(style + (await copyText(page, 'Element')));
  const { image, alt } = await pasted.$eval('lowpoly-sphere', async (element) => {
    await element.ready;
    await element.sphere.settled();
    return { image: element.shadowRoot.querySelector('canvas').toDataURL(), alt: element.alt };
  });
  assert.equal(getDiffRatio(decodeDataUrl(image), expected, 4) < 0.001, true, message);
  assert.deepEqual(pasted.errors, []);
  await pasted.close();
  await page.bringToFront();
  return alt;
}

test('each preset gives the same image from its link and from its pasted element', async () => {
  const page = await openSandbox(site, undefined, { height: 640 });
  const alt = `"<b>" & 'co'`;
  const names = await page.$$eval('.presets button', (all) => all.map((b) => b.textContent));
  for (const name of names) {
    await clickButton(page, name);
    await setOption(page, 'alt', alt);
    const expected = await getPreviewImage(page);
    const link = (await copyText(page, 'Link')).split('#sandbox/')[1];
    await page.evaluate(() => history.replaceState(null, '', '#'));
    await followLink(page, link);
    assert.ok((await getPreviewImage(page)) === expected, name);
    assert.equal(await assertElementMatchesPreview(page, name), alt);
  }
  assert.deepEqual(page.errors, []);
});

test('the element includes a same-origin decal and the yaw of a paused spin', async () => {
  const options = { frequency: 3, spin: 40, decal: '../../examples/logos/marks/fox.svg' };
  const page = await openSandbox(site, encodeShareLink({ options }), { height: 640 });
  await page.focus('.preview canvas');
  await page.keyboard.press('Space');
  const initialImage = await getPreviewImage(page);
  await waitUntil(async () => assert.ok((await getPreviewImage(page)) !== initialImage));
  await waitForFrames(page, 5);
  await page.keyboard.press('Space');
  await assertElementMatchesPreview(page);
  assert.ok((await getOverrides(page)).yaw > 0);
});

test('the JavaScript and module snippets run on another origin, with the edits', async () => {
  const options = {
    color: 'red',
    terrain: 'earth',
    alt: '</script><!--',
    decal: '/examples/logos/marks/fox.svg',
  };
  const page = await openSandbox(site, encodeShareLink({ options }));
  for (const isEdited of [false, true]) {
    if (isEdited) {
      await typeCode(
        page,
        `import { createSphere } from 'lowpoly-sphere';
await createSphere(document.querySelector('canvas'), { color: 'lime', alt: '</script><!--' });`,
      );
    }
    const script = await copyText(page, 'JavaScript');
    const { outputFiles } = await build({
      stdin: { contents: await copyText(page, 'Module'), resolveDir: '.' },
      alias: { 'lowpoly-sphere': './dist/index.js', 'lowpoly-sphere/earth': './dist/earth.js' },
      tsconfigRaw: {},
      bundle: true,
      format: 'esm',
      write: false,
    });
    const bundlePath = `/bundle-${isEdited}.js`;
    otherOrigin.routes.set(bundlePath, { body: outputFiles[0].text, type: 'text/javascript' });
    for (const html of [script, `<script type="module" src="${bundlePath}"></script>`]) {
      const pasted = await pasteIntoEmptyPage(html);
      await waitUntil(async () => {
        const url = await pasted.$eval('canvas', (canvas) => canvas.toDataURL());
        const { width, height, data } = decodeDataUrl(url);
        const [red, green] = data.subarray(4 * (Math.floor(0.1 * height) * width + width / 2));
        assert.ok((isEdited ? green - red : red - green) > 50);
      });
      assert.equal(await pasted.$eval('canvas', ({ ariaLabel }) => ariaLabel), options.alt);
      assert.deepEqual(pasted.errors, []);
    }
    await page.bringToFront();
  }
});

test('a denied clipboard is reported, and the text is offered for manual copying', async () => {
  const page = await openSandbox(site);
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error())));
  await clickButton(page, 'Element');
  await page.waitForSelector('.status.error-message');
  assert.match(await page.evaluate(() => document.activeElement.value), /<lowpoly-sphere>/);
});

test('downloads contain the design at the requested size, and state their omissions', async () => {
  const options = { frequency: 3, relief: 0.2, pattern: 'height', background: 'black' };
  const page = await openSandbox(site, encodeShareLink({ options }));
  await page.type('[name=width]', '300');
  await page.type('[name=height]', '200 px');
  const expected = await renderPixels({ ...options, width: 300, height: 200 });
  assert.equal(getDiffRatio(decodePng(await downloadFile(page, 'PNG')), expected), 0);
  assert.match(`${await downloadFile(page, 'SVG')}`, /^<svg[^>]*width="300" height="200"[^]*<path/);
  for (const format of ['obj', 'stl', 'glb']) {
    const file = await downloadFile(page, format.toUpperCase());
    assert.ok(file.equals(await exportMesh(format, options)), format);
    assert.match(await getText(page, '.format-description'), /Omits/);
  }
  await page.$eval('[name=width]', (input) => (input.value = '99999'));
  await assert.rejects(downloadFile(page, 'PNG'), /width/);
});

test('animations download at the requested size', async () => {
  const page = await openSandbox(site);
  await page.type('[name=width]', '48');
  await page.type('[name=height]', '32');
  const gif = new GifReader(await downloadFile(page, 'GIF'));
  assert.deepEqual([gif.width, gif.height, gif.numFrames()], [48, 32, 100]);
  const apng = UPNG.decode(await downloadFile(page, 'APNG'));
  assert.deepEqual([apng.width, apng.height, apng.frames.length], [48, 32, 100]);
});

test('page-dependent colours survive a reload and a link, and download as shown', async () => {
  const page = await openSandbox(site);
  const textColor = await page.evaluate(() => getComputedStyle(document.body).color);
  for (const [color, resolved] of [
    ['var(--brand, tomato)', 'tomato'],
    ['currentColor', textColor],
  ]) {
    await setOption(page, 'color', color);
    await reloadPage(page);
    const link = (await copyText(page, 'Link')).split('#sandbox/')[1];
    await page.evaluate(() => history.replaceState(null, '', '#'));
    await followLink(page, link);
    assert.deepEqual(await getOverrides(page), { color });
    for (const format of ['glb', 'stl']) {
      const file = await downloadFile(page, format.toUpperCase());
      assert.ok(file.equals(await exportMesh(format, { color: resolved })), format);
    }
  }
});
