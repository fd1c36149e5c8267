/* global sphere, canvas, lib, counts, awaitFrames */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getPixel, takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import { getEvents, NO_ACTIVITY, openSphere, measureActivity } from './instrumentation.js';

const site = await useSite();

const getCanvasSizes = (page) =>
  page.evaluate(() => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]);

test('set is atomic, and its error names the option, the value and what is allowed', async () => {
  const page = await openSphere(site);
  const [message, color] = await page.evaluate(() => {
    try {
      sphere.set({ color: 'red', shape: 'teapot' });
    } catch (error) {
      return [error.message, sphere.options.color];
    }
  });
  assert.match(message, /shape.*icosphere.*teapot/);
  assert.equal(color, '#4a90e2');
});

test('options are returned as given, round-trip, and null or undefined restores a default', async () => {
  const given = {
    color: 'tomato',
    palette: ['red', 'oklch(70% 0.1 200)'],
    decal: 'Hi',
    ambient: 0.35,
    yaw: 12.3,
  };
  const page = await openSphere(site, given);
  const [before, after, reset, isSameImage] = await page.evaluate(() => {
    const [before, image] = [sphere.options, canvas.toDataURL()];
    sphere.set(sphere.options);
    sphere.render();
    const [after, isSameImage] = [sphere.options, image === canvas.toDataURL()];
    sphere.set({ color: null, ambient: undefined, decal: null });
    return [before, after, sphere.options, isSameImage];
  });
  assert.deepEqual(before, { ...before, ...given });
  assert.deepEqual(after, before);
  assert.ok(isSameImage);
  assert.deepEqual([reset.color, reset.ambient, reset.decal], ['#4a90e2', 0.3, null]);
});

test('it draws once for many changes, and not at all for none', async () => {
  const page = await openSphere(site, { frequency: 3 });
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  const draws = await page.evaluate(async () => {
    const countDraws = async (change) => {
      const before = counts.draws;
      change();
      await awaitFrames(3);
      return counts.draws - before;
    };
    return [
      await countDraws(() => sphere.set({ frequency: 3 })),
      await countDraws(() => [1, 2, 3].forEach((yaw) => sphere.set({ yaw }))),
      await countDraws(() => (sphere.set({ yaw: 9 }), sphere.render())),
    ];
  });
  assert.deepEqual(draws, [0, 1, 1]);
});

test('spin follows the clock at any frame rate, and a long frame gap is clamped', async () => {
  const page = await openSphere(site, { spin: 20 });
  const measureYawDelta = (step, count) =>
    page.evaluate(
      async (step, count) => {
        let now = window.clock?.() ?? performance.now();
        window.clock = () => (now += step);
        await awaitFrames(2);
        const { yaw } = sphere.options;
        await awaitFrames(count);
        return sphere.options.yaw - yaw;
      },
      step,
      count,
    );
  assert.ok(Math.abs((await measureYawDelta(1000 / 144, 36)) - 5) < 0.01);
  assert.ok(Math.abs((await measureYawDelta(1000 / 20, 5)) - 5) < 0.01);
  assert.ok((await measureYawDelta(7000, 1)) <= 5.01);
});

test('paused, hidden, off screen or removed it does no work, and then resumes', async () => {
  const page = await openSphere(site, { spin: 90 });
  const states = [
    [() => sphere.pause(), () => sphere.play()],
    [() => (canvas.style.display = 'none'), () => (canvas.style.display = '')],
    [() => (canvas.style.marginTop = '5000px'), () => (canvas.style.marginTop = '')],
    [() => canvas.remove(), () => document.body.append(canvas)],
  ];
  for (const [enter, leave] of states) {
    await page.evaluate(enter);
    assert.deepEqual(await measureActivity(page), NO_ACTIVITY, String(enter));
    await page.evaluate(leave);
    assert.ok((await measureActivity(page)).draws >= 5, String(leave));
  }
});

test('reduced motion stops the spin, follows changes of the preference, and makes turnTo immediate', async () => {
  const page = await openSphere(site, { spin: 90 });
  const setReducedMotion = (value) =>
    page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);
  await setReducedMotion('reduce');
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  const draws = await page.evaluate(async () => {
    const before = counts.draws;
    await sphere.turnTo(50);
    return counts.draws - before;
  });
  assert.equal(draws, 1);
  await setReducedMotion('no-preference');
  assert.ok((await measureActivity(page)).draws >= 5);
});

test('turnTo centres a face, and resolves to false when interrupted', async () => {
  const page = await openSphere(site, { frequency: 1 });
  const outcome = await page.evaluate(async () => {
    const superseded = sphere.turnTo(3);
    const completed = await sphere.turnTo(17);
    const picked = sphere.pick(150, 150);
    const interrupted = sphere.turnTo(2);
    sphere.set({ yaw: 1 });
    const errorName = await sphere.turnTo(20).catch((error) => error.name);
    return [await superseded, completed, picked, await interrupted, errorName];
  });
  assert.deepEqual(outcome, [false, true, 17, false, 'RangeError']);
});

test('project and pick use CSS pixels at any pixel ratio', async () => {
  const page = await openSphere(site, { projection: 'orthographic' }, { deviceScaleFactor: 2 });
  const [front, back, picks] = await page.evaluate(() => [
    sphere.project([0.6, 0, 0.8]),
    sphere.project([0.6, 0, -0.8]),
    [sphere.pick(150, 30) !== null, sphere.pick(150, 10), sphere.pick(NaN, 0)],
  ]);
  assert.ok(Math.abs(front.x - (150 + 0.6 * 135)) < 0.01 && front.y === 150);
  assert.deepEqual([front.visible, back.visible], [true, false]);
  assert.deepEqual(picks, [true, null, null]);
});

for (const [style, width, height] of [
  ['', 300, 150],
  ['width: 50%', 400, 200],
  ['height: 100px', 200, 100],
  ['max-width: 100px', 100, 50],
  ['width: 100px; aspect-ratio: 1', 100, 100],
]) {
  test(`at pixel ratio 2, a canvas styled "${style}" is sharp and keeps its size`, async () => {
    const html = `<canvas style="${style}"></canvas>`;
    const page = await openSphere(site, { spin: 90 }, { html, deviceScaleFactor: 2 });
    await page.evaluate(() => lib.createSphere(canvas).then(() => awaitFrames(5)));
    assert.deepEqual(await getCanvasSizes(page), [width, height, 2 * width, 2 * height]);
  });
}

test('it follows CSS, the width attribute and the pixel ratio', async () => {
  const page = await openSphere(site, {}, { html: '<canvas></canvas>', deviceScaleFactor: 2 });
  await page.evaluate(() => Object.assign(canvas, { width: 200, height: 100 }) && awaitFrames(3));
  assert.deepEqual(await getCanvasSizes(page), [200, 100, 400, 200]);
  await page.evaluate(() => Object.assign(canvas.style, { width: '100px' }) && awaitFrames(3));
  assert.deepEqual(await getCanvasSizes(page), [100, 50, 200, 100]);
  await page.setViewport({ width: 790, height: 600, deviceScaleFactor: 3 });
  await waitForFrames(page, 4);
  assert.deepEqual(await getCanvasSizes(page), [100, 50, 300, 150]);
  assert.notDeepEqual(getPixel(await takeScreenshot(page), 150, 75), [255, 255, 255, 255]);
});

test('a canvas that is cleared by setting its width is drawn again', async () => {
  const page = await openSphere(site, { renderer: 'pixels', background: 'navy' });
  const restored = await page.evaluate(async () => {
    const image = canvas.toDataURL();
    const redrawsAtWidth = async (width) => {
      canvas.width = width;
      await awaitFrames();
      return image === canvas.toDataURL();
    };
    return [await redrawsAtWidth(canvas.width), await redrawsAtWidth(77)];
  });
  assert.deepEqual(restored, [true, true]);
});

test('a canvas that is drawn while hidden keeps its size', async () => {
  const page = await openSphere(site, {}, { html: '<canvas hidden></canvas>' });
  await page.evaluate(() => sphere.render());
  await page.evaluate(() => (canvas.hidden = false));
  assert.deepEqual(await getCanvasSizes(page), [300, 150, 300, 150]);
});

test('a canvas above the size limit is drawn at a lower resolution', async () => {
  const html = '<canvas style="width: 16384px; height: 100px"></canvas>';
  const page = await openSphere(site, { renderer: 'pixels' }, { html });
  assert.deepEqual(await getCanvasSizes(page), [16384, 100, 8192, 50]);
  assert.notEqual(await page.evaluate(() => sphere.pick(8192, 50)), null);
});

test('a detached canvas is drawn at its bitmap size, and matches renderPixels', async () => {
  const page = await openSphere(site, {}, { deviceScaleFactor: 2 });
  const matches = await page.evaluate(async () => {
    const options = { renderer: 'pixels', spin: 0, background: 'navy' };
    const canvases = [new OffscreenCanvas(64, 64), document.createElement('canvas')];
    const matchesHeadless = async (target) => {
      const sphere = await lib.createSphere(target, options);
      Object.assign(target, { width: 90, height: 50 });
      sphere.set({ yaw: 5, background: 'teal' });
      sphere.render();
      // The second frame uploads only the shape's bounds.
      sphere.set({ yaw: 20 });
      sphere.render();
      await awaitFrames(3);
      const { data } = await lib.renderPixels({ ...sphere.options, width: 90, height: 50 });
      return String(target.getContext('2d').getImageData(0, 0, 90, 50).data) === String(data);
    };
    return Promise.all(canvases.map(matchesHeadless));
  });
  assert.deepEqual(matches, [true, true]);
});

for (const renderer of ['paths', 'pixels']) {
  test(`${renderer}: a restored context is redrawn in full`, async () => {
    const page = await openSphere(site, { renderer, background: 'navy' });
    const restored = await page.evaluate(async () => {
      const image = canvas.toDataURL();
      canvas.getContext('2d').reset();
      canvas.dispatchEvent(new Event('contextrestored'));
      await awaitFrames();
      return image === canvas.toDataURL();
    });
    assert.ok(restored);
  });

  test(`${renderer}: a translucent mesh blends no seam twice`, async () => {
    const page = await openSphere(site, { renderer, opacity: 0.5, shading: 'none', frequency: 4 });
    const alphas = await page.evaluate(() =>
      [...canvas.getContext('2d').getImageData(80, 80, 140, 140).data].filter(
        (_, index) => index % 4 === 3,
      ),
    );
    // Two layers of one half make three quarters.
    assert.ok(alphas.every((alpha) => alpha >= 184 && alpha <= 193));
  });
}

test('the browser reads any CSS colour, and follows one that the page changes', async () => {
  const html =
    '<canvas style="width: 300px; height: 300px; color: #102030; --brand: #00f"></canvas>';
  const page = await openSphere(site, { shading: 'none', renderer: 'pixels' }, { html });
  const readCenterPixel = () =>
    page.evaluate(() => [...canvas.getContext('2d').getImageData(150, 150, 1, 1).data]);
  for (const [color, expected] of Object.entries({
    ' RebeccaPurple ': [102, 51, 153],
    'hsl(120deg 100% 25%)': [0, 128, 0],
    'oklch(62.796% 0.25768 29.234)': [255, 0, 0],
    currentColor: [16, 32, 48],
    'var(--missing, lime)': [0, 255, 0],
    'color-mix(in srgb, var(--brand) 20%, red)': [204, 0, 51],
    'var(--brand)': [0, 0, 255],
  })) {
    await page.evaluate((color) => (sphere.set({ color }), sphere.render()), color);
    assert.deepEqual(await readCenterPixel(), [...expected, 255], color);
  }
  for (const color of ['var(--missing)', 'blurple', 'red; color: blue']) {
    await assert.rejects(
      page.evaluate((color) => sphere.set({ color }), color),
      /color/,
    );
  }
  await page.evaluate(() => canvas.style.setProperty('--brand', 'yellow'));
  await waitForFrames(page, 5);
  assert.deepEqual(await readCenterPixel(), [255, 255, 0, 255]);
  assert.deepEqual(await getEvents(page, 'error'), []);
});

test('dispose is idempotent, and other calls then throw', async () => {
  const page = await openSphere(site, { spin: 90 });
  await page.evaluate(() => (sphere.dispose(), sphere[Symbol.dispose]()));
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  await assert.rejects(
    page.evaluate(() => sphere.render()),
    /disposed/,
  );
  await assert.rejects(
    page.evaluate(() => lib.createSphere(document.body)),
    /canvas/,
  );
  assert.deepEqual(page.errors, []);
});

test('pick returns null for a point that is infinitely far away', { timeout: 30_000 }, async () => {
  const page = await openSphere(site);
  const faces = await page.evaluate(() =>
    ['perspective', 'orthographic'].flatMap((projection) => {
      sphere.set({ projection, yaw: 20, pitch: 10 });
      return [1e30, Infinity, -Infinity].flatMap((far) => [
        sphere.pick(far, 8),
        sphere.pick(8, far),
      ]);
    }),
  );
  assert.deepEqual(faces, Array(12).fill(null));
});
