// The current build against a baseline build, interleaved in one page.
import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { SphereOptions } from 'lowpoly-sphere';
import { listFiles } from '../../scripts/lib/files.ts';
import { ScriptError } from '../../scripts/lib/run.ts';
import { LAST_RELEASE, prepareBaseline } from '../baseline.ts';
import { createCell, createRatioCell, type Table } from '../table.ts';
import type { Suite } from './index.ts';

const TERRAIN = { relief: 0.15, pattern: 'height' } as const;

/** `minSpeedup` is the target against `LAST_RELEASE`. */
const SCENES: Record<
  string,
  { options: SphereOptions; frequencies: number[]; minSpeedup: number }
> = {
  flat: { options: {}, frequencies: [3, 9, 29, 101], minSpeedup: 0.9 },
  'smooth, highlight': {
    options: { shading: 'smooth', specular: 0.8 },
    frequencies: [7, 21],
    minSpeedup: 3,
  },
  decal: { options: { decal: 'Aa' }, frequencies: [4, 14], minSpeedup: 3 },
  'terrain, visible edges': {
    options: { ...TERRAIN, edges: 'visible' },
    frequencies: [15, 30],
    minSpeedup: 3,
  },
  translucent: { options: { opacity: 0.5 }, frequencies: [4, 14], minSpeedup: 2 },
  scaffold: {
    options: { opacity: 0.3, scaffold: true, edges: 'all' },
    frequencies: [1, 3],
    minSpeedup: 2,
  },
  terrain: { options: TERRAIN, frequencies: [15, 30], minSpeedup: 1.5 },
};

export const runReleaseSuite: Suite = async (session, { baseline = LAST_RELEASE, filter = '' }) => {
  const cases = Object.entries(SCENES)
    .flatMap(([name, { options, frequencies, minSpeedup }]) =>
      frequencies.map((frequency) => ({
        label: `${name} ${frequency}`,
        options: { ...options, frequency },
        minSpeedup,
      })),
    )
    .filter(({ label }) => label.includes(filter));
  if (cases.length === 0) throw new ScriptError(`No scene's name contains --filter ${filter}.`);

  const directory = await prepareBaseline(baseline);
  for (const file of listFiles(directory).filter((file) => file.endsWith('.js'))) {
    const urlPath = `/baseline/${relative(directory, file).replaceAll(sep, '/')}`;
    session.routes.set(urlPath, { body: readFileSync(file), type: 'text/javascript' });
  }

  const rows: Table['rows'] = {};
  for (const { label, options, minSpeedup } of cases) {
    session.logProgress(label);
    const timings = await session.measure('measureAgainstBaseline', options);
    rows[label] = ['element', 'createSphere'].flatMap((api) => {
      const [before, after] = [timings[`baseline ${api}`], timings[`dist ${api}`]];
      return [
        createCell(before),
        createCell(after),
        createRatioCell(before / after, { min: minSpeedup }),
      ];
    });
  }
  const title = `Milliseconds per frame against ${baseline}, by scene and frequency, 1024 x 1024`;
  const columns = ['element', 'createSphere'].flatMap((api) => [
    `${api}: baseline`,
    'current',
    'speedup',
  ]);
  return [{ title, columns, rows }];
};
