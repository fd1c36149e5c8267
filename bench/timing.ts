// Interleaved timing, shared by Node and the browser.

/** Median milliseconds per call, by job name. */
export type Timings = Record<string, number>;
/** One call of the code under test. It may return a promise. */
export type Job = (callIndex: number) => unknown;

interface JobState {
  name: string;
  job: Job;
  callCount: number;
  elapsedMs: number;
  samples: number[];
}

const BURST_MS = 25;
/** A page's timer resolution is 5 to 20 microseconds, so shorter calls are timed in batches. */
const MIN_SAMPLE_MS = 0.3;
const WARM_UP_MS = 100;
/** After `MIN_ROUND_COUNT` rounds, a job that has run this long skips the remaining rounds. */
const TIME_BUDGET_MS = 2500;
const MIN_ROUND_COUNT = 3;

export function computeMedian(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Times `jobs` round-robin, so that background load affects all of them equally. */
export async function benchmarkInterleaved(
  jobs: Record<string, Job>,
  roundCount = 15,
): Promise<Timings> {
  const states = Object.entries(jobs).map(([name, job]): JobState => ({
    name,
    job,
    callCount: 0,
    elapsedMs: 0,
    samples: [],
  }));
  for (const state of states) await sampleJob(state, WARM_UP_MS);
  for (let round = 0; round < roundCount; round++) {
    for (const state of states) {
      if (round >= MIN_ROUND_COUNT && state.elapsedMs > TIME_BUDGET_MS) continue;
      const samples = await sampleJob(state, BURST_MS);
      state.elapsedMs += samples.reduce((sum, sample) => sum + sample);
      state.samples.push(...samples);
    }
  }
  return Object.fromEntries(states.map(({ name, samples }) => [name, computeMedian(samples)]));
}

/** Calls the job for `durationMs` and returns the milliseconds per call of each batch. */
async function sampleJob(state: JobState, durationMs: number) {
  const samples = [];
  const endTime = performance.now() + durationMs;
  do {
    const startTime = performance.now();
    let batchSize = 0;
    let elapsedMs = 0;
    for (; elapsedMs < MIN_SAMPLE_MS; batchSize++) {
      const result = state.job(state.callCount++);
      if (result instanceof Promise) await result;
      elapsedMs = performance.now() - startTime;
    }
    samples.push(elapsedMs / batchSize);
  } while (performance.now() < endTime);
  await waitForPresentation();
  return samples;
}

/** Waits until the page has composited, so that the next job is not charged for it. */
async function waitForPresentation() {
  if (typeof requestAnimationFrame === 'undefined') return;
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}
