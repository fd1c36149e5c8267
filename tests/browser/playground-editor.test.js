import assert from 'node:assert/strict';
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { test } from 'node:test';
import serveStatic from 'serve-static';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import {
  encodeShareLink,
  PLAYGROUND,
  clickButton,
  replaceCode,
  scrollIntoView,
  withReducedMotion,
  getText,
  waitForText,
  waitForWorkbench,
} from '../support/playground.js';
import { useSite, waitForFrames } from '../support/site.js';

const site = await useSite();

async function openEditor(fragment, state) {
  const page = await site.open(`${PLAYGROUND}#${fragment}`, withReducedMotion());
  await waitForWorkbench(page, state);
  return page;
}

async function assertAutorunBlocked(page, reason) {
  await waitForFrames(page, 10);
  assert.match(await getText(page, '.result'), reason);
  assert.equal(await page.$('.result iframe'), null);
}

test('edits run as they are typed, and Reset restores the example', async () => {
  const page = await openEditor('corners', 'done');
  await replaceCode(page, 'console.log("<b>", { sum: 1 + 1 });\nmissing();');
  await waitForText(page, '.error-message', 'Line 2: ReferenceError');
  assert.equal(await getText(page, '.log'), '<b> { sum: 2 }\n');
  assert.equal(await getText(page, '.error-line'), 'missing();');

  await clickButton(page, 'Reset');
  await waitForWorkbench(page, 'done');
  assert.match(await getText(page, '.cm-content'), /scaffold: true/);
});

test('if CodeMirror fails to load, the code can still be edited, run and saved', async () => {
  const chunk = globSync('dist/www/playground/codemirror-*.js', { cwd: PROJECT_ROOT })[0];
  const page = await site.open(`${PLAYGROUND}#shapes`, {
    async prepare(page) {
      await page.setRequestInterception(true);
      page.on('request', (request) =>
        request.url().endsWith(basename(chunk)) ? request.abort() : request.continue(),
      );
    },
  });
  await scrollIntoView(await page.waitForSelector('.workbench'));
  await page.locator('.workbench textarea').fill('console.log(6 * 7)');
  await waitForText(page, '.log', '42');
  await page.reload();
  await waitForText(page, '.source', 'console.log(6 * 7)');
});

test('an infinite loop is stopped, saved, and not run again on reload', async () => {
  const page = await openEditor('shading', 'done');
  await replaceCode(page, '// mine\nwhile (true) await 0;');
  await waitForText(page, '.error-message', 'Line 2: TimeoutError');
  await page.reload();
  await waitForWorkbench(page);
  assert.equal(await getText(page, '.cm-content'), '// minewhile (true) await 0;');
  await assertAutorunBlocked(page, /saved edits/);
});

test('a draft that version 0.1.0 saved opens in its lesson', async () => {
  const page = await site.open(`${PLAYGROUND}#unknown`);
  await page.evaluate(() => {
    localStorage.setItem('lowpoly-sphere/draft/speed', '// released');
    location.hash = 'speed';
  });
  await waitForText(page, '.workbench:not(.exercise) .source', '// released');
});

test('code from a link waits for Run, even when edited, and then runs isolated', async () => {
  let requestCount = 0;
  site.routes.set('/probe', {
    get body() {
      return `${++requestCount}`;
    },
  });
  const code = `for (const access of [
    () => parent.document.title,
    () => localStorage.length,
    () => fetch('${site.url}probe', { mode: 'no-cors' }),
  ]) console.log(await (async () => access())().then(() => 'allowed', () => 'blocked'));`;
  const page = await openEditor(`sandbox/${encodeShareLink({ options: {}, code })}`);
  await assertAutorunBlocked(page, /came with the link/);

  const url = page.url();
  await page.type('.cm-content', ' ');
  await page.waitForFunction((url) => location.href !== url, {}, url);
  await waitForFrames(page, 45);
  await assertAutorunBlocked(page, /came with the link/);

  await clickButton(page, 'Run');
  await waitForWorkbench(page, 'done');
  assert.equal(await getText(page, '.log'), 'blocked\n'.repeat(3));
  assert.equal(requestCount, 0);
});

test('it works under a base path, and requests nothing outside it', async (t) => {
  // The checkout's files, mounted under a base path on a server that sends no CORS headers.
  const files = serveStatic(PROJECT_ROOT);
  const requestedUrls = [];
  const server = createServer((request, response) => {
    request.url = request.url.replace(/^\/some\/base\/|^/, (base) => (base ? '/' : '/absent'));
    files(request, response, () => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());

  const base = `http://127.0.0.1:${server.address().port}/some/base/`;
  const page = await site.open(`${base}www/playground/#sandbox`, {
    prepare: (page) => page.on('request', (request) => requestedUrls.push(request.url())),
  });
  await waitForWorkbench(page, 'done');
  assert.deepEqual(
    requestedUrls.filter((url) => !url.startsWith(base) && /^http/.test(url)),
    [],
  );
  assert.deepEqual(page.errors, []);
});
