// Runs one set of tests in each browser engine. ENGINES=Firefox,WebKit selects some.
import assert from 'node:assert/strict';
import { after, before, describe } from 'node:test';
import { createDocument, startServer } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { DRIVERS } from './drivers.js';

export const SCRIPT_TAG = '<script src="/dist/lowpoly-sphere.min.js"></script>';
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 30_000);

/**
 * Runs in the page first. Records uncaught errors and console output in `window.messages`,
 * and the codes of error events in `window.errorCodes`.
 */
function installHelpers() {
  const messages = (window.messages = []);
  addEventListener('error', (event) => messages.push(event.message));
  addEventListener('unhandledrejection', (event) => messages.push(String(event.reason)));
  window.errorCodes = [];
  addEventListener('error', ({ detail }) => window.errorCodes.push(detail?.code), true);
  console.error = console.warn = (message) => messages.push(String(message));

  window.awaitFrames = async (count = 3) => {
    while (count--) await new Promise(requestAnimationFrame);
  };
  window.getCanvas = (target) => target.shadowRoot?.querySelector('canvas') ?? target;
  /** Returns the bitmap of an element or a canvas as ImageData. */
  window.readImage = (target) => {
    const canvas = window.getCanvas(target);
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.drawImage(canvas, 0, 0);
    return context.getImageData(0, 0, canvas.width, canvas.height);
  };
  window.readCenter = (target) => {
    const { width, height, data } = window.readImage(target);
    const offset = 4 * ((height >> 1) * width + (width >> 1));
    return [...data.subarray(offset, offset + 3)];
  };
}

/** Runs in the page. Makes `#target`, an element or a canvas, show `options` as `window.sphere`. */
async function startSphere(options) {
  const target = (window.target = document.getElementById('target'));
  window.lib = await import('lowpoly-sphere');
  if (target.getContext) {
    window.sphere = await window.lib.createSphere(target, options);
  } else {
    Object.assign(target, options);
    await import('lowpoly-sphere/element');
    await target.ready;
    window.sphere = target.sphere;
  }
  await window.awaitFrames();
}

/** Markup for `#target` in each of the two ways to get a sphere. */
export const TARGETS = {
  element: '<lowpoly-sphere id="target" style="display: block; width: 200px"></lowpoly-sphere>',
  canvas: '<canvas id="target" style="display: block; width: 200px; height: 200px"></canvas>',
};

/** Calls `defineTests(browser)` in one suite per engine. */
export async function describeEngines(defineTests, driverOptions) {
  const server = await startServer();
  after(server.close);
  for (const engine of process.env.ENGINES?.split(',') ?? Object.keys(DRIVERS)) {
    describe(engine, () => {
      const browser = {
        engine,
        routes: server.routes,
        openHtml(body, headers) {
          const path = `/${server.routes.size}.html`;
          const helpers = `<script>(${installHelpers})()</script>`;
          server.routes.set(path, { body: createDocument(helpers + body), headers });
          return browser.open(new URL(path, server.url).href);
        },
        /** Opens `body` and starts a still, unlit sphere on its `#target`. */
        async openSphere(body, options, headers) {
          await browser.openHtml(body, headers);
          await browser.run(startSphere, {
            spin: 0,
            shading: 'none',
            renderer: 'pixels',
            ...options,
          });
        },
        /** Waits until `script` returns `expected` in the page. */
        waitForValue: (script, expected, label = String(script)) =>
          waitUntil(async () => {
            const actual = await browser.run(script);
            assert.deepEqual({ [label]: actual }, { [label]: expected });
          }, TIMEOUT_MS),
        getErrorCodes: () => browser.run(() => window.awaitFrames().then(() => window.errorCodes)),
        getMessages: () => browser.run(() => window.messages),
      };
      before(async () => Object.assign(browser, await DRIVERS[engine](driverOptions)));
      after(() => browser.close?.());
      defineTests(browser);
    });
  }
}
