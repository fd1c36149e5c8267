// Runs the JavaScript, HTML and CSS blocks of the README and docs. `cargo test` runs the Rust ones.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { waitUntil } from '../support/wait.js';
import { getCodeBlocks, DOC_PAGES } from '../support/markdown.js';
import { useSite, waitForFrames } from '../support/site.js';

const site = await useSite();
const blocks = DOC_PAGES.flatMap(getCodeBlocks);

for (const { lang, text, location } of blocks) {
  if (lang === 'html') test(`${location} draws`, () => runInBrowser(text));
  if (lang === 'css') test(`${location} prevents layout shift`, () => assertNoLayoutShift(text));
  if (lang !== 'js') continue;
  // A block that needs neither a page nor Node must run in both.
  if (!/\bdocument\b/.test(text))
    test(`${location} runs in Node`, (context) => runInNode(text, context));
  if (!text.includes("'node:")) test(`${location} runs in a browser`, () => runInBrowser('', text));
}

test('no code block uses a language alias that these tests skip', () => {
  const aliases = /^(javascript|mjs|ts|typescript|rs|htm|(js|html|css|rust)\W.*)$/i;
  assert.deepEqual(
    blocks.filter(({ lang }) => aliases.test(lang)).map(({ location }) => location),
    [],
  );
});

/** Runs `script` in a temporary project, which receives its output files. */
function runInNode(script, context) {
  const cwd = mkdtempSync(join(tmpdir(), 'lowpoly-docs-'));
  context.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(PROJECT_ROOT, join(cwd, 'node_modules/lowpoly-sphere'), 'junction');
  const options = { cwd, input: script, encoding: 'utf8', stdio: ['pipe', 'ignore', 'pipe'] };
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
}

async function runInBrowser(html, script = '') {
  const page = await site.openHtml(html, { prepare: interceptBundleRequests });
  await page.evaluate(async (script) => {
    await import(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    for (const element of document.querySelectorAll('lowpoly-sphere')) {
      if (!element.ready) throw new Error('The block does not load the element.');
      await element.ready;
      await element.sphere.settled();
    }
  }, script);
  await waitForFrames(page);
  await waitUntil(async () => assert.equal(await page.evaluate(countBlankCanvases), 0));
  assert.deepEqual(page.errors, []);
}

/** Checks that loading the script after the first layout moves nothing. */
async function assertNoLayoutShift(css) {
  const page = await site.openHtml(`<style>${css}</style>
    <p><lowpoly-sphere></lowpoly-sphere><b>after</b>
    <p><lowpoly-sphere style="width: 120px"><svg viewBox="0 0 1 1"></svg></lowpoly-sphere><b>after</b>`);
  const getBounds = () =>
    page.$$eval('lowpoly-sphere, b', (all) =>
      all.map((node) => node.getBoundingClientRect().toJSON()),
    );
  const before = await getBounds();
  await page.addScriptTag({ url: '/dist/lowpoly-sphere.min.js' });
  await page.$$eval('lowpoly-sphere', (elements) =>
    Promise.all(elements.map((element) => element.ready)),
  );
  await waitForFrames(page);
  assert.deepEqual(await getBounds(), before);
}

/** Serves this build for any URL of the script bundle, and aborts external requests. */
async function interceptBundleRequests(page) {
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const url = request.url();
    const [name] = url.match(/lowpoly-(sphere|earth)\.min\.js$/) ?? [];
    if (name)
      request.respond({ contentType: 'text/javascript', body: readFileSync(`dist/${name}`) });
    else if (url.startsWith(site.url) || /^(blob|data):/.test(url)) request.continue();
    else request.abort();
  });
}

function countBlankCanvases() {
  const roots = [...document.querySelectorAll('lowpoly-sphere')].map(
    (element) => element.shadowRoot,
  );
  const canvases = [document, ...roots].flatMap((root) => [...root.querySelectorAll('canvas')]);
  return canvases.filter((canvas) => {
    const context = new OffscreenCanvas(64, 64).getContext('2d');
    context.drawImage(canvas, 0, 0, 64, 64);
    return !context.getImageData(0, 0, 64, 64).data.some(Boolean);
  }).length;
}
