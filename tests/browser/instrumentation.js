// Test pages, with spies that count the browser API calls that a sphere makes.
import { waitForFrames } from '../support/site.js';

export const SCRIPT_TAG = '<script src="/dist/lowpoly-sphere.min.js"></script>';

/** Runs in the page before anything else. The counts are in `window.counts`. */
function installCounters() {
  const counts = { draws: 0, requests: 0, pending: 0, listeners: 0, observed: 0, instances: 0 };
  const spy = (owner, name, before) => {
    const original = owner[name];
    owner[name] = function (...args) {
      before(this, ...args);
      return original.apply(this, args);
    };
  };
  // Each renderer makes one of these calls per frame.
  spy(CanvasRenderingContext2D.prototype, 'clearRect', () => counts.draws++);
  spy(CanvasRenderingContext2D.prototype, 'putImageData', () => counts.draws++);
  spy(EventTarget.prototype, 'addEventListener', () => counts.listeners++);
  spy(EventTarget.prototype, 'removeEventListener', () => counts.listeners--);
  const observing = new Set();
  for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
    spy(prototype, 'observe', (observer) => (counts.observed = observing.add(observer).size));
    spy(prototype, 'disconnect', (observer) => {
      observing.delete(observer);
      counts.observed = observing.size;
    });
  }

  const request = requestAnimationFrame;
  window.awaitFrames = async (count = 2) => {
    while (count--) await new Promise(request);
  };
  window.requestAnimationFrame = (callback) => {
    counts.requests++;
    counts.pending++;
    return request((now) => {
      counts.pending--;
      callback(window.clock?.(now) ?? now);
    });
  };

  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      counts.instances++;
      window.memory = Object.values(instance.exports).find(
        (item) => item instanceof WebAssembly.Memory,
      );
      return instance;
    },
  });
  window.counts = counts;
}

/** Opens a page whose browser calls are counted. */
export function openInstrumented(site, html, { prepare, ...options } = {}) {
  return site.openHtml(html, {
    ...options,
    async prepare(page) {
      await page.evaluateOnNewDocument(installCounters);
      await prepare?.(page);
    },
  });
}

/** Counts draws and animation frame requests over `count` frames, after four warm-up frames. */
export function measureActivity(page, count = 6, { stopsClock = true } = {}) {
  return page.evaluate(
    async (count, stopsClock) => {
      const { counts, awaitFrames } = window;
      // With a stopped clock, frames cost nothing, so a busy machine does not trigger the frame budget.
      const now = performance.now();
      if (stopsClock) performance.now = () => now;
      await awaitFrames(4);
      const { draws, requests } = counts;
      await awaitFrames(count);
      delete performance.now;
      return { draws: counts.draws - draws, requests: counts.requests - requests };
    },
    count,
    stopsClock,
  );
}

export const NO_ACTIVITY = { draws: 0, requests: 0 };

const EVENTS = ['error', 'ready', 'lightchange', 'viewchange', 'facehover', 'faceclick'];

/** Opens a page with `window.sphere` (spin 0 by default), `window.canvas` and `window.events`. */
export async function openSphere(
  site,
  options,
  { html = '<canvas style="width: 300px; height: 300px"></canvas>', ...pageOptions } = {},
) {
  const page = await openInstrumented(site, html, pageOptions);
  await page.evaluate(
    async (options, types) => {
      window.lib = await import('lowpoly-sphere');
      window.canvas = document.querySelector('canvas');
      window.sphere = await window.lib.createSphere(window.canvas, { spin: 0, ...options });
      window.events = [];
      for (const type of types) {
        window.sphere.addEventListener(type, ({ detail }) =>
          window.events.push({ type, ...detail, message: detail.message }),
        );
      }
    },
    options,
    EVENTS,
  );
  await waitForFrames(page);
  return page;
}

/** Opens a page and waits for its first element, `window.element`. Records `window.events`. */
export async function openElement(site, html, options) {
  const recorder = `<script>window.events = [];
    for (const type of ${JSON.stringify(EVENTS)}) {
      addEventListener(type, ({ detail }) => events.push({ type, ...detail, message: detail?.message }), true);
    }</script>`;
  const page = await openInstrumented(site, recorder + SCRIPT_TAG + html, options);
  await page.evaluate(() =>
    (window.element = document.querySelector('lowpoly-sphere')).ready.catch(() => {}),
  );
  await waitForFrames(page);
  return page;
}

export async function getEvents(page, type) {
  await waitForFrames(page);
  return page.evaluate((type) => window.events.filter((event) => event.type === type), type);
}

/** Returns the centroid of the brightest pure red pixels, which excludes the white background. */
export function findRedHighlight({ width, data }) {
  let [best, sumX, sumY, count] = [0, 0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [red, green] = data.subarray(4 * pixel);
    if (green > 0 || red < best) continue;
    if (red > best) [best, sumX, sumY, count] = [red, 0, 0, 0];
    sumX += pixel % width;
    sumY += Math.floor(pixel / width);
    count++;
  }
  return { x: sumX / count, y: sumY / count };
}
