// Times createMesh against icomesh, in Node and in the browser.
import icomesh from 'icomesh';
import { createMesh } from 'lowpoly-sphere';
import { benchmarkInterleaved } from './timing.ts';

export async function measureMeshes(frequency: number, includePeers: boolean) {
  const methods = ['even', 'geodesic', 'projected', 'recursive'] as const;
  const jobs = methods.map((method) => [method, () => createMesh({ frequency, method })]);
  const arrays = Object.values(await createMesh({ frequency }));
  return benchmarkInterleaved({
    ...Object.fromEntries(jobs),
    'array copy alone': () => arrays.map((array) => array.slice()),
    ...(includePeers && { icomesh: () => icomesh(Math.log2(frequency)) }),
  });
}
