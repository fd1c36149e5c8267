// Warns about options that have no effect. It waits for a frame, because the script that set one may
// be about to set the option that it depends on.
import { logWarning } from '../../errors.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';

export function createWarnings(sphere: SphereController): Feature {
  let needsCheck = false;
  return {
    onOptionsChange() {
      needsCheck = true;
    },

    beforeDraw() {
      if (needsCheck) sphere.callScene((scene) => scene.describeIgnored()).forEach(logWarning);
      needsCheck = false;
    },
  };
}
