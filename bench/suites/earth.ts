// The Earth against d3-geo and cobe, bare and with overlays.
import { createRatioCell, createTimingRows } from '../table.ts';
import type { Timings } from '../timing.ts';
import type { Suite } from './index.ts';

const SCENES = [
  { label: 'bare', markerCount: 0, arcCount: 0 },
  { label: '50 markers, 20 arcs', markerCount: 50, arcCount: 20 },
];

export const runEarthSuite: Suite = async ({ measure, logProgress, includePeers }) => {
  const timings: Timings[] = [];
  for (const { label, markerCount, arcCount } of SCENES) {
    logProgress(`the Earth, ${label}`);
    timings.push(await measure('measureEarth', markerCount, arcCount, includePeers));
  }
  const rows = {
    ...createTimingRows(timings),
    'd3-geo / earth': timings.map((ms) => createRatioCell(ms['d3-geo'] / ms.earth, { min: 2 })),
    'cobe / earth-hex': timings.map((ms) => createRatioCell(ms.cobe / ms['earth-hex'])),
  };
  const title = 'Milliseconds per frame of a rotating globe, 1024 x 1024';
  return [{ title, columns: SCENES.map(({ label }) => label), rows }];
};
