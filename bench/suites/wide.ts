// Every feature through every interface, to find what is slow before users do.
import * as library from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { IMAGE_SIZES, SCENES, measureCalls, WIDE_ROUND_COUNT } from '../features.ts';
import { createCell, createTimingRows, type Table } from '../table.ts';
import { benchmarkInterleaved } from '../timing.ts';
import type { Suite } from './index.ts';

/** Node cannot rasterise text, so its decal is a bitmap. */
const STRIPED_BITMAP = {
  width: 256,
  height: 256,
  data: Uint8Array.from({ length: 4 * 256 ** 2 }, (_, i) => (i & 64 ? 255 : 0)),
};

export const runWideSuite: Suite = async ({ measure, withPage, logProgress }, { filter = '' }) => {
  const rows: Table['rows'] = {};
  for (const [name, scene] of Object.entries(SCENES)) {
    if (!name.includes(filter)) continue;
    logProgress(name);
    rows[name] = [];
    const options = { ...scene, ...(scene.decal ? { decal: STRIPED_BITMAP } : {}) };
    await withPage(async (measure) => {
      for (const [width, height] of IMAGE_SIZES) {
        const { element, createSphere } = await measure('measureScene', name, width, height);
        const { Node } = await benchmarkInterleaved(
          { Node: (call) => library.renderPixels({ ...options, width, height, yaw: call % 360 }) },
          WIDE_ROUND_COUNT,
        );
        rows[name].push(createCell(element), createCell(createSphere), createCell(Node));
      }
    });
  }
  logProgress('methods and calls');
  return [
    {
      title:
        'Milliseconds per frame, by scene and frequency. In Node each image generates its own mesh',
      columns: IMAGE_SIZES.flatMap(([width, height]) => [
        `${width} x ${height}: element`,
        'createSphere',
        'Node',
      ]),
      rows,
    },
    {
      title:
        'Milliseconds per method, on a planet of 14,580 faces at 1024 x 1024; `set` with its frame',
      columns: ['element', 'createSphere'],
      rows: createTimingRows([
        await measure('measureSphereMethods', 'element'),
        await measure('measureSphereMethods', 'createSphere'),
      ]),
    },
    {
      title: 'Milliseconds per call, by frequency',
      columns: ['browser', 'Node'],
      rows: createTimingRows([await measure('measureLibraryCalls'), await measureCalls(library)]),
    },
  ];
};
