// Each preset's frame time, relative to a flat sphere of 1,280 faces.
import { optionTable } from 'lowpoly-sphere';
import { createCell, createRatioCell, type Table } from '../table.ts';
import type { Suite } from './index.ts';

const MAX_RATIO = 4;

export const runPresetsSuite: Suite = async ({ measure, logProgress }, { filter = '' }) => {
  const presetNames = optionTable.find(({ name }) => name === 'preset')!.choices!;
  const rows: Table['rows'] = {};
  for (const name of presetNames.filter((name) => name.includes(filter))) {
    logProgress(name);
    const { preset, flat } = await measure('measurePreset', name);
    rows[name] = [
      createCell(preset),
      createCell(flat),
      createRatioCell(preset / flat, { max: MAX_RATIO }),
    ];
  }
  const title = 'Milliseconds per frame by preset, 1024 x 1024';
  return [{ title, columns: ['preset', 'flat, 1,280 faces', 'ratio'], rows }];
};
