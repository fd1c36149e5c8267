// Serves the checkout on loopback and opens it in a headless browser.
import { after, afterEach } from 'node:test';
import { launchBrowser } from '../../scripts/lib/browsers.ts';
import { startServer } from '../../scripts/lib/server.ts';

export { launchBrowser, startServer };

const IMPORT_MAP = JSON.stringify({
  imports: {
    'lowpoly-sphere': '/dist/index.js',
    'lowpoly-sphere/element': '/dist/element.js',
    'lowpoly-sphere/earth': '/dist/earth.js',
  },
});

/** Wraps `body` in a document whose import map resolves the package name. */
export function createDocument(body) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<script type="importmap">${IMPORT_MAP}</script><body style="margin: 0">${body}`;
}

/**
 * Opens a URL in a new tab. `page.errors` collects uncaught errors and `console.error` messages.
 * Options are Puppeteer's viewport, and `prepare(page)`, which runs before the page loads.
 */
export async function openPage(browser, url, { prepare, ...viewport } = {}) {
  const page = await browser.newPage();
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') page.errors.push(message.text());
  });
  await page.setViewport({ width: 800, height: 600, ...viewport });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/**
 * Call once, at the top of a test file. A test's pages close after it, and the browser and server
 * after the file.
 */
export async function useSite({ engine = 'chromium', flags } = {}) {
  const browser = await launchBrowser(engine, flags);
  const server = await startServer();
  const pages = [];
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.isClosed() || page.close())));
  after(async () => {
    await browser.close();
    server.close();
  });

  /** Opens a path of the checkout. */
  async function open(path, options) {
    const page = await openPage(browser, new URL(path, server.url).href, options);
    pages.push(page);
    return page;
  }

  /** Opens a page with this body. The option `headers` adds response headers. */
  function openHtml(body, { headers, ...options } = {}) {
    const path = `/page-${server.routes.size}.html`;
    server.routes.set(path, { body: createDocument(body), headers });
    return open(path, options);
  }

  return { browser, url: server.url, routes: server.routes, open, openHtml };
}

/** Waits for `count` animation frames. */
export function waitForFrames(page, count = 2) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Returns an unused loopback port. */
export async function findFreePort() {
  const server = await startServer();
  server.close();
  return new URL(server.url).port;
}
