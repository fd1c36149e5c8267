// A sphere keeps working when the page moves, morphs or restyles it.
/* global target, sphere, readCenter, getCanvas, awaitFrames, popup */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

await describeEngines((browser) => {
  for (const [kind, markup] of Object.entries(TARGETS)) {
    test(`${kind}: in a popup it rotates and resizes, even if the opener gets no frames`, async () => {
      const button = `<button style="position: fixed; inset: 0; width: 50px; height: 50px" onclick="popup = window.open('', '', 'width=400,height=400')"></button>`;
      await browser.openSphere(markup + button, { spin: 60 });
      await browser.click([20, 20]);
      await browser.waitForValue(() => window.popup?.document.readyState, 'complete');
      try {
        await browser.run(async () => {
          popup.document.body.append(target);
          await new Promise((resolve) => setTimeout(resolve, 500));
          window.requestAnimationFrame = () => {};
          window.frameCount = 0;
          (target.sphere ?? sphere).addEventListener('viewchange', () => window.frameCount++);
          target.style.width = '120px';
        });
        await browser.waitForValue(
          () => [window.frameCount > 10, getCanvas(target).width],
          [true, 120],
        );
      } finally {
        await browser.run(() => popup.close());
      }
    });
  }

  test("a canvas that is morphed back to the server's markup keeps its role, size and colours", async () => {
    const html =
      '<div style="zoom: 2; --c: red"><canvas id="target" width="100" height="80"></canvas></div>';
    await browser.openSphere(html, { color: 'var(--c)' });
    const describeCanvas = () => [
      target.role,
      target.tabIndex,
      target.clientWidth,
      target.width,
      getComputedStyle(target).touchAction,
    ];
    const expected = await browser.run(describeCanvas);
    assert.deepEqual(expected.slice(0, 4), ['img', 0, 100, 200]);
    await browser.run(async () => {
      for (const name of target.getAttributeNames())
        if (name !== 'id') target.removeAttribute(name);
      Object.assign(target, { width: 100, height: 80 }).replaceChildren();
      await awaitFrames();
      target.parentNode.style.setProperty('--c', 'blue');
    });
    await browser.waitForValue(describeCanvas, expected);
    await browser.waitForValue(() => readCenter(target), [0, 0, 255]);
  });

  test("a canvas on the page stays within iOS's limit of 4096² pixels", async () => {
    const html = '<canvas id="target" style="width: 6000px; height: 4000px"></canvas>';
    await browser.openSphere(html, { renderer: 'paths' });
    const [width, height, face] = await browser.run(() => [
      target.width,
      target.height,
      sphere.pick(3000, 2000),
    ]);
    assert.ok(width * height <= 4096 ** 2 && width * height > 4090 ** 2, `${width} × ${height}`);
    assert.notEqual(face, null);
  });

  test('without contain-intrinsic-size, as in Safari 16, nothing collapses', async () => {
    await browser.openHtml('<lowpoly-sphere></lowpoly-sphere><canvas style="zoom: 2"></canvas>');
    const sizes = await browser.run(async () => {
      const { replaceSync } = CSSStyleSheet.prototype;
      CSSStyleSheet.prototype.replaceSync = function (text) {
        replaceSync.call(this, text.replaceAll('contain-intrinsic', 'unsupported'));
      };
      const [element, canvas] = document.querySelectorAll('lowpoly-sphere, canvas');
      document.head.innerHTML +=
        '<style>canvas { contain-intrinsic-size: none !important }</style>';
      await import('/dist/element.js');
      await (await import('/dist/index.js')).createSphere(canvas);
      await element.ready;
      await awaitFrames();
      return [element, canvas].map((node) => [node.offsetWidth, node.offsetHeight]);
    });
    assert.deepEqual(sizes, [
      [300, 300],
      [300, 150],
    ]);
  });
});
