// Features whose cost depends on a count, through the element.
import type { SphereOptions } from 'lowpoly-sphere';
import { WIDE_ROUND_COUNT } from '../features.ts';
import { benchmarkInterleaved } from '../timing.ts';
import { createLocations } from './earth.ts';
import {
  appendSphereElement,
  createElementContender,
  EARTH_SCRIPT_URL,
  loadElementScript,
} from './element.ts';
import { createRotationJob } from './scene.ts';

interface Workload {
  options: SphereOptions;
  /** Returns the options to change, with new values for each `callIndex`. */
  createChanges: (callIndex: number, host: HTMLElement) => SphereOptions;
}

const EARTH: SphereOptions = { preset: 'earth' };

/** Returns the frequency of the icosphere that has about `faceCount` faces. */
const toFrequency = (faceCount: number) => Math.round(Math.sqrt(faceCount / 20));
const countFaces = (frequency: number) => 20 * frequency ** 2;

function createColorWorkload(count: number, getColor: (index: number) => string): Workload {
  const frequency = toFrequency(count);
  return {
    options: { frequency },
    createChanges: (callIndex) => ({
      faceColors: Array.from({ length: countFaces(frequency) }, (_, face) =>
        getColor(face + 7919 * callIndex),
      ),
    }),
  };
}

function createImageWorkload(name: string, options: SphereOptions, pixelCount: number): Workload {
  const height = Math.round(Math.sqrt(0.75 * pixelCount));
  const width = Math.round(pixelCount / height);
  const data = Uint8Array.from({ length: 4 * width * height }, (_, index) =>
    index % 4 === 3 ? 255 : index / 97,
  );
  return {
    options,
    createChanges: (callIndex) => ({
      [name]: { width, height, data: data.with(0, callIndex) },
    }),
  };
}

const WORKLOADS = {
  markers: (count) => ({
    options: EARTH,
    createChanges: (callIndex) => ({ markers: createLocations(count + (callIndex % 2)) }),
  }),
  arcs: (count) => ({
    options: EARTH,
    createChanges: (callIndex) => ({
      arcs: createLocations(count + (callIndex % 2)).map((from, index, locations) => ({
        from,
        to: locations[(7 * index + 3) % count],
      })),
    }),
  }),
  hotspots: (count) => ({
    options: EARTH,
    createChanges(_, host) {
      host.innerHTML = createLocations(count)
        .map(
          ({ latitude, longitude }) =>
            `<b slot="hotspot" data-latitude="${latitude}" data-longitude="${longitude}">Aa</b>`,
        )
        .join('');
      return {};
    },
  }),
  labels: (count) => ({
    options: { frequency: toFrequency(count) },
    createChanges: (callIndex) => ({
      faceLabels: Array.from({ length: countFaces(toFrequency(count)) }, (_, face) =>
        String(face + (callIndex % 2)),
      ),
    }),
  }),
  'hex face colours': (count) =>
    createColorWorkload(count, (index) => `#${(0x100000 + (index % 0xe00000)).toString(16)}`),
  'oklch() face colours': (count) =>
    createColorWorkload(count, (index) => `oklch(0.7 0.1 ${(index / 1000) % 360})`),
  heights: (count) => ({
    options: { frequency: toFrequency(2 * count), relief: 0.1, pattern: 'height' },
    createChanges: (callIndex) => ({
      heights: Float32Array.from(
        { length: countFaces(toFrequency(2 * count)) / 2 + 2 },
        (_, index) => Math.sin(index / count + callIndex),
      ),
    }),
  }),
  'noise faces': (count) => ({
    options: { frequency: toFrequency(count), relief: 0.1, pattern: 'height' },
    createChanges: (callIndex) => ({ noisePhase: callIndex / 100 }),
  }),
  'planet faces': (count) => ({
    options: { preset: 'planet', frequency: toFrequency(count) },
    createChanges: (seed) => ({ seed }),
  }),
  'Earth faces': (count) => ({
    options: { ...EARTH, frequency: toFrequency(count) },
    createChanges: (seed) => ({ seed }),
  }),
  'country faces': (count) => ({
    options: { ...EARTH, frequency: toFrequency(count) },
    createChanges: (callIndex) => ({ countryColors: { BR: `hsl(${callIndex} 80% 50%)` } }),
  }),
  'hidden-line tiles': (count) => ({
    options: {
      shape: 'hexsphere',
      frequency: toFrequency(2 * count),
      relief: 0.15,
      terraces: 5,
      edges: 'visible',
    },
    createChanges: (seed) => ({ seed }),
  }),
  'decal pixels': (count) => createImageWorkload('decal', { frequency: 8 }, count),
  'colour map pixels': (count) => createImageWorkload('colorMap', { frequency: 20 }, count),
  'smooth colour map pixels': (count) =>
    createImageWorkload('colorMap', { frequency: 20, shading: 'smooth' }, count),
  'height map pixels': (count) =>
    createImageWorkload('heightMap', { frequency: 20, relief: 0.1 }, count),
} satisfies Record<string, (count: number) => Workload>;

export type WorkloadName = keyof typeof WORKLOADS;

/** Returns the milliseconds to replace `count` items and show them, and to draw a later frame. */
export async function measureWorkload(name: WorkloadName, count: number) {
  await loadElementScript(EARTH_SCRIPT_URL);
  const { options, createChanges }: Workload = WORKLOADS[name](count);
  const contender = await createElementContender(options);
  const { element } = contender;
  let error: unknown;
  element.addEventListener('error', (event) => (error = event.detail));
  const drawFrame = createRotationJob(contender);
  const jobs = {
    async update(callIndex: number) {
      Object.assign(element, createChanges(callIndex, element));
      // Hotspots are read in a microtask.
      await Promise.resolve();
      contender.applyOptions({});
      element.getBoundingClientRect();
    },
    frame(callIndex: number) {
      drawFrame(callIndex);
      // Includes the style and the layout of hotspots.
      element.getBoundingClientRect();
    },
  };
  const timings = await benchmarkInterleaved(jobs, WIDE_ROUND_COUNT);
  if (error) throw error;
  return timings;
}

/** Returns the milliseconds until `count` new elements of 32 px have drawn their first frame. */
export async function measureMount(count: number) {
  await loadElementScript();
  await appendSphereElement({ spin: 0 }, { width: 32, height: 32 }).ready;
  const startTime = performance.now();
  const elements = Array.from({ length: count }, () =>
    appendSphereElement({ spin: 0 }, { width: 32, height: 32 }),
  );
  await Promise.all(elements.map((element) => element.ready));
  return performance.now() - startTime;
}
