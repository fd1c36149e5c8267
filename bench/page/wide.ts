// One scene, or every method, through createSphere and through the element.
import { measureMethods, SCENES, WIDE_ROUND_COUNT } from '../features.ts';
import { benchmarkInterleaved } from '../timing.ts';
import { createElementContender, EARTH_SCRIPT_URL, loadElementScript } from './element.ts';
import { createRotationJob } from './scene.ts';
import { createSphereContender } from './sphere.ts';

export async function measureScene(name: string, width: number, height: number) {
  if (!customElements.get('lowpoly-sphere')) await loadElementScript(EARTH_SCRIPT_URL);
  const direct = await createSphereContender(SCENES[name], { width, height });
  const wrapped = await createElementContender(SCENES[name], { width, height });
  const jobs = { element: createRotationJob(wrapped), createSphere: createRotationJob(direct) };
  const timings = await benchmarkInterleaved(jobs, WIDE_ROUND_COUNT);
  direct.sphere.dispose();
  direct.canvas.remove();
  wrapped.element.remove();
  return timings;
}

export async function measureSphereMethods(api: 'element' | 'createSphere') {
  if (api === 'element') await loadElementScript();
  const createContender = api === 'element' ? createElementContender : createSphereContender;
  const { sphere, applyOptions } = await createContender({});
  return measureMethods(sphere, applyOptions);
}
