// Soak test: memory use is constant while options change. SOAK_MINUTES sets a minimum duration.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTask } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  createMesh,
  exportMesh,
  measureMesh,
  optionTable,
  projectFaces,
  renderAnimation,
  renderPixels,
  renderPng,
  renderSvg,
} from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { getLiveInstanceIndices, getWasmMegabytes } from '../support/memory.js';
import { assertValidationError, RandomInput } from '../support/random-input.js';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 0);
const MIN_ROUNDS = 8;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
// Many random options have no effect, and each such warning is logged.
console.warn = () => {};

const withWidth = (render) => (options, random) =>
  render({ ...options, width: random.pickItem([9, 32, 64]) });

const CALLS = [
  ...[renderPixels, renderPng, renderSvg, projectFaces].map(withWidth),
  ...['gif', 'apng'].map((format) =>
    withWidth((options) => renderAnimation(format, { ...options, frameCount: 2 })),
  ),
  createMesh,
  measureMesh,
  ...['glb', 'obj', 'stl'].map((format) => (options) => exportMesh(format, options)),
];
let callCount = 0;

/**
 * Makes 600 valid and invalid calls, and returns the megabytes in use afterwards. Every round has
 * the same scenes, so that only a leak can raise the peak that linear memory records.
 */
async function runRound() {
  const random = new RandomInput(optionTable, 2);
  for (let call = 0; call < 600; call++, callCount++) {
    // A long `alt` makes a leaked wasm scene measurable, and a new colour an unbounded cache.
    const uniqueValues = {
      alt: `${callCount}`.padEnd(10_000, 'x'),
      edgeColor: `hsl(${callCount} 50% 50%)`,
    };
    // An instance is replaced after a call that needs 32 MiB, so `frequency` and `terraces` are low.
    const options = { frequency: 2, ...uniqueValues, ...random.generateOptions() };
    if (options.terraces) options.terraces = 4;
    await random.pickItem(CALLS)(options, random).catch(assertValidationError);
  }
  await nextTask();
  collectGarbage();
  return { wasm: getWasmMegabytes(), heap: process.memoryUsage().heapUsed / 1e6 };
}

test('memory use is constant while options change', async (t) => {
  await runRound();
  const start = await runRound();
  const startIndices = getLiveInstanceIndices();
  const deadline = Date.now() + 60_000 * MINUTES;
  let [end, rounds] = [start, 2];
  for (; rounds < MIN_ROUNDS || Date.now() < deadline; rounds++) end = await runRound();

  const summary = `${rounds} rounds, from ${JSON.stringify(start)} to ${JSON.stringify(end)}`;
  t.diagnostic(summary);
  // Replacing an instance would hide its leaks.
  assert.deepEqual(getLiveInstanceIndices(), startIndices);
  assert.ok(end.wasm - start.wasm < 1 && end.heap - start.heap < 2, summary);
});
