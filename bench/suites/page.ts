// The element's cost to a page: start-up, many instances, main-thread time and memory.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import type { Measure } from '../session.ts';
import { createCell } from '../table.ts';
import { computeMedian } from '../timing.ts';
import type { Suite } from './index.ts';

const FRAME_MS = 1000 / 60;

export const runPageSuite: Suite = async ({ measure, withPage, logProgress, engine }) => {
  logProgress('the first frame');
  const startupTimes = [];
  for (let run = 0; run < 7; run++) startupTimes.push(await measure('measureFirstFrame'));

  logProgress('100 spheres');
  const frameRateCells = [
    await measure('measureManyElements', 2),
    await measure('measureManyElements', 5),
  ].map((rate) => [createCell(Math.round(rate), { unit: ' frames/s', min: 60 })]);

  logProgress('the worker');
  // Only Chromium reports how long its main thread was busy.
  const mainThread = engine === 'chromium' ? await withPage(measureMainThreadTime) : undefined;

  logProgress('memory');
  const unit = ' MB';
  const rows = {
    'script requested to first frame': [
      createCell(computeMedian(startupTimes), { unit: ' ms', max: 3 * FRAME_MS }),
    ],
    '100 spheres, 96 px, 80 faces': frameRateCells[0],
    '100 spheres, 96 px, 500 faces': frameRateCells[1],
    'main thread per frame, worker, 327,680 faces': [
      createCell(mainThread?.wallTime, { unit: ' ms', max: 1 }),
    ],
    'the same, CPU time': [createCell(mainThread?.cpuTime, { unit: ' ms' })],
    'worker frame rate': [createCell(mainThread?.rate, { unit: ' frames/s' })],
    'wasm memory, 327,680 faces': [
      createCell(await measure('measureMemory', 1, 128), { unit, max: 64 }),
    ],
    'wasm memory, 1 sphere of 80 faces': [
      createCell(await measure('measureMemory', 1, 2), { unit }),
    ],
    'wasm memory, 20 spheres of 80 faces': [
      createCell(await measure('measureMemory', 20, 2), { unit }),
    ],
  };
  return [{ title: 'On a page; 1024 x 1024 unless given', columns: ['measured'], rows }];
};

/** Returns main-thread milliseconds per worker frame, as wall-clock time and as CPU time. */
async function measureMainThreadTime(measure: Measure, page: Page) {
  const durationMs = 3000;
  const devtools = await page.createCDPSession();
  await devtools.send('Performance.enable');
  async function readMetrics() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }
  await measure('startWorkerSphere');
  await sleep(1000);
  const [before, framesBefore] = await Promise.all([readMetrics(), measure('getWorkerFrameCount')]);
  await sleep(durationMs);
  const [after, framesAfter] = await Promise.all([readMetrics(), measure('getWorkerFrameCount')]);
  const frames = framesAfter - framesBefore;
  const computePerFrame = (name: string) => (1000 * (after[name] - before[name])) / frames;
  return {
    wallTime: computePerFrame('TaskDuration'),
    cpuTime: computePerFrame('ThreadTime'),
    rate: (1000 * frames) / durationMs,
  };
}
