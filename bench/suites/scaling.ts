// Each feature at a usual count and at ten times that, to find costs that grow too fast.
import type { WorkloadName } from '../page/scaling.ts';
import { createCell, createRatioCell, formatNumber, type Table } from '../table.ts';
import type { Suite } from './index.ts';

const SCALE = 10;

const USUAL_COUNTS: Record<WorkloadName, number> = {
  markers: 1000,
  arcs: 100,
  hotspots: 100,
  labels: 180,
  'hex face colours': 2000,
  'oklch() face colours': 2000,
  heights: 2000,
  'noise faces': 2000,
  'planet faces': 2880,
  'Earth faces': 32_000,
  'country faces': 32_000,
  'hidden-line tiles': 2000,
  'decal pixels': 1_200_000,
  'colour map pixels': 1_200_000,
  'smooth colour map pixels': 1_200_000,
  'height map pixels': 1_200_000,
};
const USUAL_ELEMENT_COUNT = 100;

function createGrowthCells(usualMs: number, scaledMs: number) {
  return [
    createCell(usualMs),
    createCell(scaledMs),
    createRatioCell(scaledMs / usualMs, { max: SCALE }),
  ];
}

export const runScalingSuite: Suite = async ({ measure, logProgress }, { filter = '' }) => {
  const rows: Table['rows'] = {};
  for (const [name, count] of Object.entries(USUAL_COUNTS) as [WorkloadName, number][]) {
    if (!name.includes(filter)) continue;
    logProgress(name);
    const usual = await measure('measureWorkload', name, count);
    const scaled = await measure('measureWorkload', name, SCALE * count);
    rows[`${formatNumber(count)} ${name}`] = [
      ...createGrowthCells(usual.update, scaled.update),
      ...createGrowthCells(usual.frame, scaled.frame),
    ];
  }
  if ('elements'.includes(filter)) {
    const usualMs = await measure('measureMount', USUAL_ELEMENT_COUNT);
    const scaledMs = await measure('measureMount', SCALE * USUAL_ELEMENT_COUNT);
    rows[`${USUAL_ELEMENT_COUNT} elements`] = [
      ...createGrowthCells(usualMs, scaledMs),
      ...Array.from({ length: 3 }, () => undefined),
    ];
  }
  const title = 'Milliseconds through the element at 1024 x 1024; an update includes its frame';
  const columns = ['update', 'frame'].flatMap((name) => [name, `${SCALE} times as many`, 'growth']);
  return [{ title, columns, rows }];
};
