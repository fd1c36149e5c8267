// A failure belongs to its sphere, and a removed sphere leaves no memory behind.
/* global target, readCenter, getCanvas, awaitFrames, lib */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

/** Its mesh alone needs more than the memory that `limitMemory` leaves. */
const HUGE = { frequency: 400, relief: 0.2 };

/** Runs in the page. Reserves all but 40 MiB of each instance's address space, and touches none. */
function limitMemory() {
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      const isMemory = (item) => item instanceof WebAssembly.Memory;
      const memory = Object.values(instance.exports).find(isMemory);
      memory.grow(2 ** 16 - 640 - memory.grow(0));
      return instance;
    },
  });
}

/** Runs in the page. Makes each worker answer a broadcast with the widths of its canvases. */
function reportWorkerCanvases() {
  function install() {
    const canvases = [];
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (...args) {
      canvases.push(this);
      return getContext.apply(this, args);
    };
    const channel = (globalThis.channel = new BroadcastChannel('widths'));
    channel.onmessage = () => channel.postMessage(canvases.map(({ width }) => width));
  }
  window.Blob = new Proxy(Blob, {
    construct: (Blob, [parts, options]) => new Blob([`(${install})();`, ...parts], options),
  });
  const channel = new BroadcastChannel('widths');
  window.getWorkerWidths = () =>
    new Promise((resolve) => {
      channel.onmessage = ({ data }) => resolve(data);
      channel.postMessage(null);
    });
}

const toScript = (setUp) => `<script>(${setUp})()</script>`;

await describeEngines((browser) => {
  test('an element or a call that runs out of memory fails alone', async () => {
    const other = '<lowpoly-sphere id="other" shading="none" color="lime"></lowpoly-sphere>';
    await browser.openSphere(toScript(limitMemory) + TARGETS.element + other, { color: 'red' });
    await browser.run(async (options) => {
      await lib.createMesh(options).catch(({ code }) => window.errorCodes.push(code));
      Object.assign(target, options);
    }, HUGE);
    await browser.waitForValue(() => window.errorCodes, ['out-of-memory', 'out-of-memory']);
    await browser.run(() => {
      window.other.color = 'blue';
      target.frequency = 4;
      return target.ready.then(() => {});
    });
    await browser.waitForValue(
      () => [target, window.other].map(readCenter),
      [
        [255, 0, 0],
        [0, 0, 255],
      ],
    );
    assert.equal(await browser.run(async () => (await lib.measureMesh()).faces), 80);
  });

  test("removing an element frees its bitmap, and the worker's, without a garbage collection", async () => {
    await browser.openSphere(toScript(reportWorkerCanvases) + TARGETS.element, { worker: true });
    await browser.waitForValue(() => window.getWorkerWidths(), [200]);
    const localWidth = await browser.run(async () => {
      const local = document.body.appendChild(document.createElement('lowpoly-sphere'));
      await local.ready;
      const canvas = getCanvas(local);
      target.remove();
      local.remove();
      await awaitFrames();
      return canvas.width;
    });
    assert.equal(localWidth, 0);
    await browser.waitForValue(() => window.getWorkerWidths(), [0]);
  });

  test('a small translucent sphere does not composite the layer canvas of a large one', async () => {
    await browser.openHtml('');
    const layerWidths = await browser.run(async () => {
      const { createSphere } = await import('lowpoly-sphere');
      const { prototype } = CanvasRenderingContext2D;
      const { drawImage } = prototype;
      const widths = [];
      prototype.drawImage = function (layer, ...args) {
        widths.push(layer.width);
        drawImage.call(this, layer, ...args);
      };
      for (const side of [2000, 50]) {
        const canvas = Object.assign(document.createElement('canvas'), {
          width: side,
          height: side,
        });
        (await createSphere(canvas, { opacity: 0.5, renderer: 'paths' })).dispose();
      }
      return [widths[0], widths.at(-1)];
    });
    assert.deepEqual(layerWidths, [2000, 50]);
  });

  for (const [policy, isAllowed] of [
    ['', true],
    ['; trusted-types lowpoly-sphere', true],
    ['; trusted-types other', false],
  ]) {
    test(`the worker under require-trusted-types-for 'script'${policy}`, async () => {
      await browser.openHtml(
        '<lowpoly-sphere id="target" worker><p>Fallback</p></lowpoly-sphere>',
        {
          'Content-Security-Policy': `require-trusted-types-for 'script'${policy}`,
        },
      );
      const [code, showsFallback] = await browser.run(async () => {
        await import('lowpoly-sphere/element');
        const code = await target.ready.then(
          () => 'none',
          ({ code }) => code,
        );
        return [code, target.firstChild.checkVisibility()];
      });
      assert.deepEqual(
        [code, showsFallback],
        isAllowed ? ['none', false] : ['worker-unavailable', true],
      );
      assert.deepEqual(await browser.getErrorCodes(), isAllowed ? [] : ['worker-unavailable']);
      const logged = (await browser.getMessages()).join();
      assert.equal(/Trusted Types policy lowpoly-sphere/.test(logged), !isAllowed, logged);
      assert.doesNotMatch(logged, /worker-src/);
    });
  }
});
