// animateTo, turnTo, hover, the cursor, maxFps and the frame budget, on a clock that the test steps.
/* global awaitFrames, canvas, counts, element, sphere, stepClock */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getDiffRatio, takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { measureActivity, NO_ACTIVITY, openElement, openSphere } from './instrumentation.js';

const site = await useSite();

/** Stops the page's clock. `stepClock(ms)` advances it, and waits for the frames that follow. */
function useManualClock(page) {
  return page.evaluate(() => {
    let time = 1000;
    window.clock = () => time;
    // Frames cost nothing, so the frame budget never skips one.
    performance.now = () => time;
    window.stepClock = async (step) => {
      await awaitFrames(2);
      time += step;
      await awaitFrames(3);
    };
  });
}

async function openStepped(options) {
  const page = await openSphere(site, options);
  await useManualClock(page);
  return page;
}

const LINEAR = { duration: 200, easing: 'linear' };

test('animateTo passes through intermediate values, ends as set would, and then idles', async () => {
  const start = { frequency: 8, relief: 0.1, color: 'black', yaw: 350 };
  const target = { relief: 0.3, color: 'rgb(200 0 0)', yaw: 10, seed: 5, edges: 'visible' };
  const page = await openStepped(start);
  const [midway, hasArrived, color] = await page.evaluate(
    async (target, timing) => {
      const outcome = sphere.animateTo(target, timing);
      await stepClock(100);
      const { relief, color, yaw, edges } = sphere.options;
      await stepClock(100);
      return [
        [relief.toFixed(3), color, Math.round(yaw) % 360, edges],
        await outcome,
        sphere.options.color,
      ];
    },
    target,
    LINEAR,
  );
  assert.deepEqual(midway, ['0.200', '#640000', 0, 'visible']);
  assert.deepEqual([hasArrived, color], [true, target.color]);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  const actual = await takeScreenshot(page);
  const expected = await takeScreenshot(await openSphere(site, { ...start, ...target }));
  assert.equal(getDiffRatio(actual, expected, 0), 0);
});

test('a worker draws the same frame in the middle of an interrupted morph', async () => {
  const images = [];
  for (const worker of [false, true]) {
    const page = await openStepped({ worker, preset: 'planet', frequency: 6, renderer: 'pixels' });
    await page.evaluate(async (timing) => {
      const step = async () => {
        await sphere.settled();
        await stepClock(80);
        await sphere.settled();
      };
      sphere.animateTo({ seed: 2, ambient: 0.1 }, timing);
      await step();
      sphere.animateTo({ preset: 'lava', seed: 3 }, timing);
      await step();
    }, LINEAR);
    await waitForFrames(page, 4);
    images.push(await takeScreenshot(page));
    await page.close();
  }
  assert.equal(getDiffRatio(...images, 1), 0);
});

test('set, another animation, a drag and dispose interrupt only what they affect', async () => {
  const page = await openStepped({ drag: 'object' });
  await page.evaluate(async (timing) => {
    window.outcomes = {};
    for (const name of ['wrap', 'specular', 'yaw', 'ambient']) {
      sphere.animateTo({ [name]: 1 }, timing).then((outcome) => (window.outcomes[name] = outcome));
    }
    await stepClock(100);
    sphere.set({ wrap: 1 });
    window.last = sphere.animateTo({ specular: 0 }, { duration: 1e6 });
  }, LINEAR);
  await page.mouse.move(150, 150);
  await page.mouse.down();
  await page.mouse.move(200, 150, { steps: 3 });
  const [outcomes, { wrap, specular, yaw }] = await page.evaluate(async () => {
    await stepClock(100);
    const { options } = sphere;
    sphere.dispose();
    return [{ ...window.outcomes, last: await window.last }, options];
  });
  assert.deepEqual(outcomes, {
    wrap: false,
    specular: false,
    yaw: false,
    ambient: true,
    last: false,
  });
  assert.ok(wrap === 1 && Math.abs(specular - 0.5) < 0.01 && yaw > 20);
});

test('an invalid target or timing rejects, and nothing moves', async () => {
  const page = await openSphere(site);
  const [errors, isUnchanged] = await page.evaluate(async () => {
    const before = JSON.stringify(sphere.options);
    const results = await Promise.allSettled([
      sphere.animateTo({ ambient: 1, relief: 9 }),
      sphere.animateTo({ ambient: 1 }, { duration: -1 }),
      sphere.animateTo({ ambient: 1 }, { easing: 'bouncy' }),
      sphere.animateTo({ ambient: 1 }, { easing: () => NaN }),
      sphere.animateTo({ ambient: 1 }, { durration: 1 }),
      sphere.animateTo({ ambient: 1 }, 500),
      sphere.animateTo({ ambient: 1, heightMap: 'data:image/png,x' }),
      sphere.turnTo(80),
      sphere.turnTo(1, { revolutions: 0.5 }),
      sphere.turnTo({ latitude: 120, longitude: 10 }),
    ]);
    await awaitFrames(3);
    return [
      results.map(({ reason }) => reason.option ?? reason.code),
      JSON.stringify(sphere.options) === before,
    ];
  });
  const expected =
    'relief duration easing easing unknown-option timing heightMap face revolutions latitude';
  assert.deepEqual([errors.join(' '), isUnchanged], [expected, true]);
});

test('a height map from a URL is loaded, then cross-faded', async () => {
  const page = await openStepped({ relief: 0.4, frequency: 4, fit: 'radius', seaLevel: 1 });
  const [start, midway, end, keepsUrl] = await page.evaluate(async (timing) => {
    const map = Object.assign(document.createElement('canvas'), { width: 8, height: 4 });
    Object.assign(map.getContext('2d'), { fillStyle: 'white' }).fillRect(0, 0, 8, 4);
    const heightMap = map.toDataURL();
    const countPixels = () =>
      canvas
        .getContext('2d')
        .getImageData(0, 150, 300, 1)
        .data.filter((byte, index) => index % 4 === 3 && byte).length;
    sphere.set({ zoom: 0.5, seaLevel: 0.5, heights: Array(162).fill(0) });
    await sphere.settled();
    const widths = [countPixels()];
    const outcome = sphere.animateTo({ heightMap, heights: null }, timing);
    while (!sphere.options.heightMap) await awaitFrames(1);
    for (let step = 0; step < 2; step++) widths.push((await stepClock(100), countPixels()));
    return [...widths, (await outcome) && sphere.options.heightMap === heightMap];
  }, LINEAR);
  assert.ok(start + 15 < midway && midway + 15 < end && keepsUrl, `${[start, midway, end]}`);
});

test('turnTo follows its duration, easing function and revolutions, and lands upright', async () => {
  const page = await openStepped({ roll: 30 });
  const angles = await page.evaluate(async () => {
    const timing = { duration: 400, easing: (t) => t * t, revolutions: 2 };
    const outcome = sphere.turnTo({ lat: 40, lng: -80 }, timing);
    const angles = [];
    for (let step = 0; step < 2; step++) {
      await stepClock(200);
      const { yaw, pitch, roll } = sphere.options;
      angles.push([yaw, pitch, roll].map((angle) => Math.round(10 * angle) / 10));
    }
    return (await outcome) && angles;
  });
  assert.deepEqual(angles, [
    [200, 10, 22.5],
    [80, 40, 0],
  ]);
});

test('under reduced motion, an animation and a hover arrive at once', async () => {
  const prepare = (page) =>
    page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const page = await openSphere(site, { hover: 'light' }, { prepare });
  await useManualClock(page);
  await page.mouse.move(0, 150);
  const result = await page.evaluate(async () => [
    await sphere.animateTo({ wrap: 1 }, { duration: 1e6 }),
    sphere.options.wrap,
    sphere.options.lightAzimuth,
  ]);
  assert.deepEqual(result, [true, 1, -70]);
});

test('the element animates from before it is ready, and reflects the target', async () => {
  const page = await openElement(site, '<lowpoly-sphere spin="0"></lowpoly-sphere>');
  const result = await page.evaluate(async () => {
    const clone = document.body.appendChild(element.cloneNode());
    const hasArrived = await clone.animateTo(
      { preset: 'gem', lightAzimuth: -20 },
      { duration: 30 },
    );
    return [hasArrived, clone.preset, clone.getAttribute('light-azimuth')];
  });
  assert.deepEqual(result, [true, 'gem', '-20']);
});

test('a call that waits for the element survives a restart in any microtask', async () => {
  const page = await openElement(site, '<lowpoly-sphere spin="0"></lowpoly-sphere>');
  const failures = await page.evaluate(async () => {
    const failures = [];
    for (let delay = 0; delay < 30; delay++) {
      const clone = document.body.appendChild(element.cloneNode());
      const calls = [clone.animateTo({ yaw: 9 }, { duration: 0 }), clone.toSvg()];
      const outcomes = Promise.allSettled(calls);
      await clone.ready;
      for (let microtask = 0; microtask < delay; microtask++) await null;
      clone.worker = false;
      for (const { reason } of await outcomes) if (reason) failures.push(`${delay}: ${reason}`);
      clone.remove();
    }
    return failures;
  });
  assert.deepEqual(failures, []);
});

for (const [hover, name] of [
  ['light', 'lightAzimuth'],
  ['object', 'yaw'],
]) {
  test(`hover="${hover}" follows the pointer, idles there, and returns`, async () => {
    const page = await openSphere(site, { hover });
    const getAngle = () => page.evaluate((name) => sphere.options[name], name);
    const rest = await getAngle();
    await page.mouse.move(30, 150);
    await waitUntil(async () => assert.deepEqual(await measureActivity(page, 3), NO_ACTIVITY));
    assert.ok((await getAngle()) < -15);
    await page.mouse.move(500, 500);
    await waitUntil(async () => assert.equal(await getAngle(), rest));
  });
}

test("the cursor is grab only where dragging works, and the author's own stays", async () => {
  const page = await openSphere(site);
  const getCursor = () => page.evaluate(() => getComputedStyle(canvas).cursor);
  const cursors = [await getCursor()];
  await page.mouse.move(150, 150);
  for (const act of [
    () => page.mouse.down(),
    () => page.mouse.up(),
    () => page.evaluate(() => sphere.set({ drag: 'none' })),
    () => page.addStyleTag({ content: 'body { cursor: help }' }),
    () => page.evaluate(() => sphere.set({ drag: 'object' })),
  ]) {
    await act();
    cursors.push(await getCursor());
  }
  assert.deepEqual(cursors, ['grab', 'grabbing', 'grab', 'auto', 'help', 'help']);
});

/**
 * Spins for `frameCount` frames of 20 ms, each draw costing `drawCost` ms more, all simulated.
 * Returns the draws per second, the degrees per second, and the fraction of the time spent drawing.
 */
function simulateSpin(page, frameCount, drawCost) {
  return page.evaluate(
    async (frameCount, drawCost) => {
      let time = 0;
      window.clock = performance.now = () => time;
      window.setTimeout = (callback) => queueMicrotask(callback);
      const samples = [];
      sphere.addEventListener('render', () => {
        samples.push([time, sphere.options.yaw, counts.draws]);
        time += drawCost;
      });
      sphere.set({ spin: 10 });
      for (let frame = 0; frame < frameCount; frame++) {
        await awaitFrames(1);
        time += 20;
      }
      const [first, last] = [samples[4], samples.at(-1)];
      const [seconds, draws] = [(last[0] - first[0]) / 1000, last[2] - first[2]];
      return [draws / seconds, (last[1] - first[1]) / seconds, (draws * drawCost) / 1000 / seconds];
    },
    frameCount,
    drawCost,
  );
}

test('maxFps limits the frame rate, and not the speed', async () => {
  const page = await openSphere(site, { maxFps: 15, renderer: 'pixels' });
  const [fps, speed] = await simulateSpin(page, 70, 0);
  assert.ok(Math.abs(fps - 15) < 0.6 && Math.abs(speed - 10) < 0.1, `${fps} fps, ${speed}°/s`);
});

test('slow frames take about half of the time, and the spin keeps its speed', async () => {
  const page = await openSphere(site, { renderer: 'pixels' });
  const [, speed, load] = await simulateSpin(page, 70, 200);
  assert.ok(load > 0.4 && load < 0.55 && Math.abs(speed - 10) < 0.1, `${load}, ${speed}°/s`);
});
