// The promises of `animateTo` and `turnTo`. The animations themselves are in src/scene/animator.rs.
import { EASING_SEGMENT_COUNT, imageOptionNames } from '#options';
import { createError } from '../../errors.ts';
import { loadImage } from '../../image/load.ts';
import { getTextureSide, rasterize } from '../../image/rasterize.ts';
import { isDecal, needsRasterizing } from '../../image/source.ts';
import { copyOptions, serializeValue, type Values } from '../../wasm/values.ts';
import type { SphereController } from '../controller.ts';

/** Serialises a timing argument that may have the given `keys`. An easing function is sampled. */
function serializeTiming(timing: unknown, ...keys: string[]) {
  const values = copyOptions(timing, 'timing');
  const unknownKey = Object.keys(values).find((key) => !keys.includes(key));
  if (unknownKey) {
    throw createError('unknown-option', `timing takes ${keys.join(', ')}, not ${unknownKey}`);
  }
  const { easing } = values;
  if (typeof easing === 'function') {
    values.easing = Array.from({ length: EASING_SEGMENT_COUNT + 1 }, (_, index) =>
      easing(index / EASING_SEGMENT_COUNT),
    );
  }
  return serializeValue(values);
}

export function createAnimations(sphere: SphereController) {
  const resolvers = new Map<number, (hasArrived: boolean) => void>();
  /** The option names of each animation that waits for its maps to load. */
  const loadingTargets = new Set<string[]>();
  let lastId = 0;

  const settlePromises = () => {
    for (const [id, resolve] of resolvers) {
      const outcome = sphere.isDisposed
        ? false
        : sphere.callScene((scene) => scene.takeOutcome(id));
      if (outcome === undefined) continue;
      resolvers.delete(id);
      resolve(outcome);
    }
  };

  const startAnimation = (start: (id: number) => void) =>
    new Promise<boolean>((resolve) => {
      start(++lastId);
      // Settles the animations that this one interrupts.
      settlePromises();
      resolvers.set(lastId, resolve);
      sphere.invalidate();
    });

  const supersedeLoads = (given: Values) => {
    for (const names of loadingTargets) {
      if (names.some((name) => name in given)) loadingTargets.delete(names);
    }
  };

  return {
    async animateTo(options: unknown, timing: unknown) {
      const values = copyOptions(options);
      const serializedTiming = serializeTiming(timing, 'duration', 'easing');
      const sources: Values = {};
      const names = Object.keys(values);
      supersedeLoads(values);
      // A height map can be cross-faded only once it has pixels.
      for (const name of imageOptionNames) {
        if (isDecal(name) || !needsRasterizing(name, values[name])) continue;
        loadingTargets.add(names);
        const loading = loadImage(name, (sources[name] = values[name]));
        const image = await loading.catch((error) => {
          loadingTargets.delete(names);
          throw error;
        });
        if (!loadingTargets.delete(names) || sphere.isDisposed) return false;
        values[name] = rasterize(image, getTextureSide(name, image, 0, 0));
      }
      return startAnimation((id) => {
        sphere.setOptions(values, { timing: serializedTiming, id });
        Object.assign(sphere.options.explicitValues, sources);
      });
    },

    async turnTo(target: unknown, timing: unknown) {
      const serializedTarget = serializeValue(target);
      const serializedTiming = serializeTiming(timing, 'duration', 'easing', 'revolutions');
      return startAnimation((id) =>
        sphere.callScene((scene) => scene.turnTo(serializedTarget, serializedTiming, id)),
      );
    },

    onOptionsChange(given: Values) {
      supersedeLoads(given);
      settlePromises();
    },
    onFrame: settlePromises,
    onDispose: settlePromises,
  };
}
