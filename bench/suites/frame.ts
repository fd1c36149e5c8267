// A rotating flat-shaded sphere against every peer.
import { createRatioCell, createTimingRows, formatFaceCount } from '../table.ts';
import type { Timings } from '../timing.ts';
import type { Suite } from './index.ts';

const SCENES = [
  { frequency: 2 },
  { frequency: 8, minLibraryRatio: 4, minTunedRatio: 2 },
  { frequency: 32, minLibraryRatio: 10, minTunedRatio: 4 },
  { frequency: 64, minLibraryRatio: 12, minTunedRatio: 7 },
  { frequency: 128, minLibraryRatio: 15, minTunedRatio: 12 },
];

export const runFrameSuite: Suite = async ({ measure, logProgress, includePeers }) => {
  const times: Timings[] = [];
  for (const { frequency } of SCENES) {
    logProgress(`a frame of ${formatFaceCount(frequency)} faces`);
    times.push(await measure('measureFrame', frequency, includePeers));
  }
  const rows = {
    ...createTimingRows(times),
    'fastest library / pixels': times.map((ms, i) =>
      createRatioCell(Math.min(ms.Zdog, ms['Seen.js'], ms['three.js'] ?? Infinity) / ms.pixels, {
        min: SCENES[i].minLibraryRatio,
      }),
    ),
    'fastest with no seams / pixels': times.map((ms) =>
      createRatioCell(
        Math.min(
          ms['Zdog, seams hidden'],
          ms['Seen.js, seams hidden'],
          ms['three.js'] ?? Infinity,
        ) / ms.pixels,
      ),
    ),
    'tuned JavaScript / pixels': times.map((ms, i) =>
      createRatioCell(ms['tuned JavaScript'] / ms.pixels, { min: SCENES[i].minTunedRatio }),
    ),
    'plain JavaScript / pixels': times.map((ms) =>
      createRatioCell(ms['plain JavaScript'] / ms.pixels),
    ),
    // At 80 faces `auto` selects paths, which a GPU would accelerate.
    'auto / faster renderer': times.map((ms, i) =>
      createRatioCell(ms.auto / Math.min(ms.pixels, ms.paths ?? Infinity), i ? { max: 1.1 } : {}),
    ),
    'paths / tuned, seams hidden': times.map((ms) =>
      createRatioCell(ms.paths / ms['tuned, seams hidden']),
    ),
  };
  const title =
    'Milliseconds per frame by face count: flat shading, rotating, 1024 x 1024, flushed';
  return [{ title, columns: SCENES.map(({ frequency }) => formatFaceCount(frequency)), rows }];
};
