// One scene in two builds, through the element script and through createSphere.
import type { SphereOptions } from 'lowpoly-sphere';
import { createElementContender, loadElementScript } from './element.ts';
import { appendElement, benchmarkFrames, type Contender } from './scene.ts';
import { createSphereContender } from './sphere.ts';

export async function measureAgainstBaseline(options: SphereOptions) {
  const contenders: Record<string, Contender> = {};
  for (const directory of ['baseline', 'dist']) {
    // Each build needs its own custom element registry. Same-origin frames share the main thread.
    const frameDocument = appendElement(document.createElement('iframe')).contentDocument!;
    await loadElementScript(`/${directory}/lowpoly-sphere.min.js`, frameDocument);
    contenders[`${directory} element`] = await createElementContender(options, { frameDocument });

    const moduleUrl = `/${directory}/index.js`;
    const { createSphere } = await import(moduleUrl);
    contenders[`${directory} createSphere`] = await createSphereContender(options, {
      createSphere,
    });
  }
  return benchmarkFrames(contenders);
}
