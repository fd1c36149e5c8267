// Animations, hotspots and recovery from a trap, in each browser engine.
/* global readCenter, sphere, target */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

const WITH_HOTSPOT = `<lowpoly-sphere id="target" style="display: block; width: 200px">
  <b slot="hotspot" data-latitude="30" data-longitude="150">Label</b></lowpoly-sphere>`;

await describeEngines((browser) => {
  for (const worker of [false, true]) {
    test(`a turn brings a hotspot to the centre while a colour fades: worker=${worker}`, async () => {
      await browser.openSphere(WITH_HOTSPOT, { worker, color: 'red' });
      const result = await browser.run(async () => {
        const hotspot = target.querySelector('b');
        const getVisibility = () => getComputedStyle(hotspot).visibility;
        const before = getVisibility();
        const outcomes = await Promise.all([
          target.animateTo({ color: 'blue' }, { duration: 80 }),
          sphere.turnTo({ lat: 30, lng: 150 }, { duration: 80, revolutions: 1 }),
        ]);
        await sphere.settled();
        const { x, y, width, height } = hotspot.getBoundingClientRect();
        return [
          before,
          ...outcomes,
          getVisibility(),
          ...[x + width / 2, y + height / 2].map(Math.round),
        ];
      });
      assert.deepEqual(result, ['hidden', true, true, 'visible', 100, 100]);
      await browser.waitForValue(() => readCenter(target), [0, 0, 255]);
      assert.deepEqual(await browser.getMessages(), []);
    });
  }

  test('a sphere draws on after a trap', async () => {
    await browser.openSphere(TARGETS.canvas, { color: 'red', renderer: 'paths' });
    await browser.run(() => {
      const { prototype } = CanvasRenderingContext2D;
      const { beginPath } = prototype;
      prototype.beginPath = () => {
        prototype.beginPath = beginPath;
        throw new WebAssembly.RuntimeError('unreachable');
      };
      sphere.set({ color: 'blue' });
    });
    await browser.waitForValue(() => readCenter(target), [0, 0, 255]);
    assert.equal((await browser.getMessages()).length, 1);
  });
});
