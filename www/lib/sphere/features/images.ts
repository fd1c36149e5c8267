// Loads the sources of image options, and rasterises them at the resolution that the canvas needs.
import { imageOptionNames } from '#options';
import type { SphereError } from '../../errors.ts';
import { loadImage } from '../../image/load.ts';
import { type Drawable, getTextureSide, rasterize } from '../../image/rasterize.ts';
import { getText, needsRasterizing } from '../../image/source.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';

interface ImageState {
  source: unknown;
  drawable?: Drawable;
  /** Set while the source loads. */
  loading?: Promise<void>;
  abort?: () => void;
  /** The longer side, and for text the contrast class, of the pixels that the scene has. */
  side: number;
  lightFraction?: number;
}

export function createImages(sphere: SphereController): Feature {
  const states = new Map<string, ImageState>();

  /** Resolves when the load ends, or at once when it is aborted. */
  const loadSource = (name: string, state: ImageState) =>
    new Promise<void>((resolve) => {
      const controller = new AbortController();
      state.abort = () => resolve(controller.abort());
      const finishLoad = (drawable?: Drawable, error?: SphereError) => {
        if (controller.signal.aborted) return;
        resolve();
        Object.assign(state, { drawable, loading: undefined });
        sphere.invalidate();
        if (!error) return;
        // With no state, setting the same URL again retries it.
        states.delete(name);
        sphere.options.set({ [name]: null });
        sphere.reportError(error);
      };
      loadImage(name, state.source, controller.signal).then(finishLoad, (error) =>
        finishLoad(undefined, error),
      );
    });

  const removeState = (name: string) => {
    states.get(name)?.abort?.();
    states.delete(name);
  };

  return {
    prepareOptions(sceneValues) {
      for (const name of imageOptionNames) {
        const source = sceneValues[name];
        if (needsRasterizing(name, source)) {
          // Throws if the text is too long.
          getText(name, source);
          // As with <img>, the old image stays until the new one has loaded.
          delete sceneValues[name];
        } else if (typeof source === 'string') {
          sceneValues[name] = null;
        }
      }
    },

    onOptionsChange(given) {
      for (const name of imageOptionNames) {
        const source = given[name];
        const isSameString = typeof source === 'string' && source === states.get(name)?.source;
        if (!(name in given) || isSameString) continue;
        removeState(name);
        if (!needsRasterizing(name, source)) continue;
        const state: ImageState = { source, drawable: getText(name, source), side: 0 };
        states.set(name, state);
        if (!state.drawable) state.loading = loadSource(name, state);
      }
    },

    beforeDraw() {
      const [width, height] = sphere.size.viewport;
      for (const [name, state] of states) {
        const { drawable } = state;
        if (!drawable) continue;
        const side = getTextureSide(name, drawable, width, height);
        const lightFraction =
          typeof drawable === 'string' ? sphere.callScene((scene) => scene.getLightFraction()) : 0;
        if (side <= state.side && lightFraction === state.lightFraction) continue;
        let pixels;
        try {
          pixels = rasterize(drawable, side, lightFraction);
        } catch {
          // The bitmap was closed after it loaded, so the lower resolution stays.
        }
        if (pixels) sphere.options.set({ [name]: pixels });
        Object.assign(state, { side, lightFraction });
      }
    },

    getPendingWork: () => [...states.values()].find(({ loading }) => loading)?.loading,

    onDispose: () => imageOptionNames.forEach(removeState),
  };
}
