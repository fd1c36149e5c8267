// The scenes and calls of the `wide` suite, at frequencies that the peer comparisons do not use.
import type { Sphere, SphereOptions } from 'lowpoly-sphere';
import scenes from './scenes.json' with { type: 'json' };
import { benchmarkInterleaved, type Job } from './timing.ts';

export const SCENES = scenes as Record<string, SphereOptions>;
const PLANET = SCENES['terrain 27'];

export const WIDE_ROUND_COUNT = 3;
export const IMAGE_SIZES = [
  [96, 96],
  [1024, 1024],
  [3840, 2160],
];

/** Times the calls that need no canvas. */
export function measureCalls(library: typeof import('lowpoly-sphere')) {
  const imageOptions = { ...PLANET, width: 1024, height: 1024 };
  const shapes = ['icosphere', 'octasphere', 'cubesphere', 'uvsphere', 'hexsphere'] as const;
  const meshes = shapes.map((shape) => [
    `createMesh ${shape} 47`,
    () => library.createMesh({ shape, frequency: 47 }),
  ]);
  const jobs = {
    ...Object.fromEntries(meshes),
    'createMesh uv 47': () => library.createMesh({ frequency: 47, uv: true }),
    'createMesh neighbors 47': () => library.createMesh({ frequency: 47, neighbors: true }),
    'measureMesh 47': () => library.measureMesh({ frequency: 47 }),
    'OBJ, terrain 27': () => library.exportMesh('obj', PLANET),
    'STL, terrain 27': () => library.exportMesh('stl', PLANET),
    'GLB, terrain 27': () => library.exportMesh('glb', PLANET),
    'renderSvg, terrain 27': () => library.renderSvg(imageOptions),
    'projectFaces, terrain 27': () => library.projectFaces(imageOptions),
  };
  return benchmarkInterleaved(jobs, WIDE_ROUND_COUNT);
}

/**
 * Times the methods of a live sphere. A change is timed with the frame that shows it.
 * @param applyOptions Sets options, renders and flushes.
 */
export function measureMethods(sphere: Sphere, applyOptions: (options: SphereOptions) => void) {
  applyOptions(PLANET);
  const colors = new Uint8Array(3 * 20 * Number(PLANET.frequency) ** 2);
  const jobs: Record<string, Job> = {
    pick: (callIndex) => sphere.pick(300 + (callIndex % 400), 500),
    project: () => sphere.project([0, 0, 1]),
    'set light': (callIndex) => applyOptions({ lightAzimuth: callIndex % 90 }),
    'set seed': (callIndex) => applyOptions({ seed: callIndex }),
    'set roundness': (callIndex) => applyOptions({ roundness: 1 - (callIndex % 50) / 100 }),
    toSvg: () => sphere.toSvg(),
    toPng: () => sphere.toPng(),
    'set faceColors': (callIndex) => applyOptions({ faceColors: colors.fill(callIndex).slice() }),
  };
  return benchmarkInterleaved(jobs, WIDE_ROUND_COUNT);
}
