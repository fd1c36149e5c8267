// Mesh generation, materials and terrain, each against a reference.
import { measureMeshes } from '../meshes.ts';
import { createCell, createRatioCell, createTimingRows, formatFaceCount } from '../table.ts';
import type { Timings } from '../timing.ts';
import type { Suite } from './index.ts';

const MESHES = [
  { frequency: 8, min: 1 },
  { frequency: 128, min: 5 },
  { frequency: 256 },
  { frequency: 512 },
];

export const runMeshSuite: Suite = async ({ measure, logProgress, includePeers }) => {
  const browserTimings: Timings[] = [];
  const nodeTimings: Timings[] = [];
  for (const { frequency } of MESHES) {
    logProgress(`a mesh of ${formatFaceCount(frequency)} triangles`);
    browserTimings.push(await measure('measureMeshes', frequency, includePeers));
    nodeTimings.push(await measureMeshes(frequency, includePeers));
  }
  return [
    createMeshTable('the browser', browserTimings, false),
    createMeshTable('Node', nodeTimings, true),
  ];
};

function createMeshTable(host: string, times: Timings[], hasTargets: boolean) {
  const slowest = times.map((ms) => Math.max(ms.even, ms.geodesic, ms.projected, ms.recursive));
  const rows = {
    ...createTimingRows(times),
    'icomesh / slowest method': MESHES.map(({ min }, i) =>
      createRatioCell(times[i].icomesh / slowest[i], hasTargets ? { min } : {}),
    ),
    'slowest method per triangle': MESHES.map(({ frequency }, i) =>
      createCell((1e6 * slowest[i]) / (20 * frequency ** 2), { unit: ' ns' }),
    ),
  };
  const title = `Milliseconds for createMesh in ${host} by triangles, with the copy to JavaScript`;
  return { title, columns: MESHES.map(({ frequency }) => formatFaceCount(frequency)), rows };
}

export const runLooksSuite: Suite = async ({ measure, logProgress, includePeers }) => {
  logProgress('smooth shading and edges');
  const ms = await measure('measureMaterials', includePeers);
  const rows = {
    ...createTimingRows([ms]),
    'three.js Phong / beach ball': [
      createRatioCell(ms['three.js Phong'] / ms['beach ball'], { min: 4 }),
    ],
    'visible edges / flat': [createRatioCell(ms['visible edges'] / ms.flat, { max: 2 })],
    'all edges / flat': [createRatioCell(ms['all edges'] / ms.flat, { max: 2 })],
  };
  return [
    { title: 'Milliseconds per frame by material, 1024 x 1024', columns: ['1,280 faces'], rows },
  ];
};

export const runPlanetSuite: Suite = async ({ measure, logProgress, includePeers }) => {
  logProgress('planets');
  const ms = await measure('measureTerrain', includePeers);
  const rows = {
    ...createTimingRows([ms]),
    'planet frame / plain frame': [
      createRatioCell(ms['planet frame'] / ms['plain frame'], { max: 2 }),
    ],
    'pick / planet frame': [createRatioCell(ms.pick / ms['planet frame'], { max: 0.1 })],
    'generate planet / three.js icosphere': [
      createRatioCell(ms['generate planet'] / ms['three.js icosphere'], { max: 1 }),
    ],
  };
  const title = 'Planets: drawing 20,480 faces at 1024 x 1024, and generating 327,680';
  return [{ title, columns: ['ms'], rows }];
};
