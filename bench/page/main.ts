// The measurements that run in a page. The suites call them by name.
import * as library from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { measureCalls } from '../features.ts';
import { createPlainContender, createTunedContender } from './handwritten.ts';
import { createSphereContender, createUploadJob } from './sphere.ts';
import {
  createSeenContenders,
  createThreeContender,
  createThreeIcosphere,
  createZdogContenders,
} from './libraries.ts';
import { benchmarkFrames, CANVAS_SIZE, hasWebGl, PRESET_COVERAGE } from './scene.ts';

export { measureMeshes } from '../meshes.ts';
export * from './earth.ts';
export * from './page-cost.ts';
export * from './release.ts';
export * from './scaling.ts';
export { hasWebGl } from './scene.ts';
export * from './wide.ts';

function createPeerContenders(frequency: number) {
  const [zdogContenders, seenContenders] = [
    createZdogContenders(frequency),
    createSeenContenders(frequency),
  ];
  return {
    'tuned JavaScript': createTunedContender(frequency, { hideSeams: false }),
    'tuned, seams hidden': createTunedContender(frequency, { hideSeams: true }),
    'plain JavaScript': createPlainContender(frequency),
    Zdog: zdogContenders.fastest,
    'Zdog, seams hidden': zdogContenders.seamless,
    'Seen.js': seenContenders.fastest,
    'Seen.js, seams hidden': seenContenders.seamless,
    ...(hasWebGl() && { 'three.js': createThreeContender(frequency, 'flat') }),
  };
}

export async function measureFrame(frequency: number, includePeers: boolean) {
  const contenders = {
    pixels: await createSphereContender({ frequency, renderer: 'pixels' }),
    auto: await createSphereContender({ frequency }),
    // Paths are slow at high face counts, so --ours omits them there.
    ...((includePeers || frequency <= 8) && {
      paths: await createSphereContender({ frequency, renderer: 'paths' }),
    }),
    ...(includePeers && createPeerContenders(frequency)),
  };
  return benchmarkFrames(contenders, { 'upload alone': createUploadJob() });
}

export async function measureMaterials(includePeers: boolean) {
  const frequency = 8;
  return benchmarkFrames({
    flat: await createSphereContender({ frequency }),
    'visible edges': await createSphereContender({ frequency, edges: 'visible' }),
    'all edges': await createSphereContender({ frequency, edges: 'all' }),
    'beach ball': await createSphereContender({
      frequency,
      shading: 'smooth',
      pattern: 'beachball',
      specular: 0.8,
    }),
    ...(includePeers &&
      hasWebGl() && { 'three.js Phong': createThreeContender(frequency, 'phong') }),
  });
}

export async function measureTerrain(includePeers: boolean) {
  const terrain = { relief: 0.15, pattern: 'height' } as const;
  const contenders = {
    'plain frame': await createSphereContender({ frequency: 32 }),
    'planet frame': await createSphereContender({ frequency: 32, ...terrain }),
  };
  const { sphere } = contenders['planet frame'];
  return benchmarkFrames(contenders, {
    pick: (callIndex) =>
      sphere.pick(
        CANVAS_SIZE * (0.3 + (callIndex % 40) / 100),
        CANVAS_SIZE * (0.3 + (callIndex % 37) / 100),
      ),
    'generate planet': (seed) => library.createMesh({ frequency: 128, seed, ...terrain }),
    ...(includePeers && { 'three.js icosphere': () => createThreeIcosphere(128) }),
  });
}

export async function measurePreset(name: string) {
  const preset = name as library.SphereOptions['preset'];
  const contenders = {
    preset: await createSphereContender({ preset }),
    flat: await createSphereContender({ frequency: 8 }),
  };
  return benchmarkFrames(contenders, {}, PRESET_COVERAGE);
}

export function measureLibraryCalls() {
  return measureCalls(library);
}
