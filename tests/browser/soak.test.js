// Soak test of live elements: memory use is constant. SOAK_MINUTES sets a minimum duration.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/site.js';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 0);
const WARM_UP_ROUNDS = 2;
const MIN_ROUNDS = 5;

const site = await useSite();

/** Runs in the page: animates and queries one lasting element, and mounts and removes others. */
async function exerciseElements() {
  const { getWasmMegabytes } = await import('/tests/support/memory.js');
  await import('lowpoly-sphere/earth');
  await import('lowpoly-sphere/element');
  const globe = document.querySelector('lowpoly-sphere');
  await globe.ready;
  const presets = ['earth', 'lava', 'earth-hex', 'orb'];
  for (let step = 0; step < 12; step++) {
    // The long ids make leaked options measurable.
    const markers = Array.from({ length: 20 }, (_, index) => ({
      id: `${performance.now()} ${index}`.padEnd(2000),
      latitude: 4 * index,
      longitude: 30 * step,
      pulse: true,
    }));
    const arcs = markers.map(({ id }) => ({ from: markers[0].id, to: id, duration: 500 }));
    const countryColors = step % 2 ? null : { FR: `hsl(${step} 50% 50%)` };
    Object.assign(globe, { markers, arcs, countryColors });
    const hotspot = Object.assign(document.createElement('b'), { slot: 'hotspot' });
    hotspot.dataset.marker = markers[step].id;
    globe.replaceChildren(hotspot);
    const copy = document.body.appendChild(globe.cloneNode(true));
    Object.assign(copy, { markers, arcs });

    const { sphere } = globe;
    const timing = { duration: 20 };
    await Promise.all([
      copy.ready,
      sphere.animateTo({ seed: step, zoom: 2 }, timing),
      globe.animateTo({ preset: presets[step % 4], seed: `user-${step}`, zoom: 1 }, timing),
      sphere.turnTo(markers[step], timing),
    ]);
    const { x, y } = sphere.projectLocation(
      sphere.getFaceLocation(sphere.getFaceAt(markers[step])),
    );
    sphere.pickLocation(x, y);
    copy.remove();
  }
  await new Promise(requestAnimationFrame);
  return getWasmMegabytes();
}

test('memory use is constant while elements animate, mount and unmount', async (t) => {
  const page = await site.openHtml('<lowpoly-sphere frequency="4" width="48"></lowpoly-sphere>');
  const session = await page.createCDPSession();
  async function runRound() {
    const wasm = await page.evaluate(exerciseElements);
    await session.send('HeapProfiler.collectGarbage');
    const { JSHeapUsedSize, Nodes, JSEventListeners } = await page.metrics();
    return { wasm, heap: JSHeapUsedSize / 1e6, objectCount: Nodes + JSEventListeners };
  }
  let [start, rounds] = [undefined, 0];
  for (; rounds < WARM_UP_ROUNDS; rounds++) start = await runRound();
  const deadline = Date.now() + 60_000 * MINUTES;
  let end;
  for (; rounds < MIN_ROUNDS || Date.now() < deadline; rounds++) end = await runRound();

  const summary = `${rounds} rounds, from ${JSON.stringify(start)} to ${JSON.stringify(end)}`;
  t.diagnostic(summary);
  assert.deepEqual(page.errors, []);
  assert.ok(end.wasm - start.wasm < 1 && end.heap - start.heap < 2, summary);
  assert.ok(end.objectCount - start.objectCount < 50, summary);
});
