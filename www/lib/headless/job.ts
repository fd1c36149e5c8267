// What the one-off functions share: an instance apart from the live spheres', and image decoding.
import { parseColor } from '#color';
import { imageOptionNames } from '#options';
import { createError } from '../errors.ts';
import { loadImage } from '../image/load.ts';
import { type Drawable, getTextureSide, rasterize } from '../image/rasterize.ts';
import { getText, isDecal, needsRasterizing } from '../image/source.ts';
import { WasmRuntime } from '../wasm/runtime.ts';
import { copyOptions, createOptionSource, serializeOptions, type Values } from '../wasm/values.ts';

/** An exported decal has the resolution that it would have in an image of this size. */
const EXPORT_IMAGE_SIDE = 1024;

/**
 * Returns a function that runs one job on an instance of `loadModule`'s module. Small jobs reuse
 * the instance; one that traps or grows large discards it.
 */
export function createJobRunner<Bindings extends { memory: WebAssembly.Memory }>(
  loadModule: () => Promise<WebAssembly.Module>,
  instantiate: (module: WebAssembly.Module) => Bindings,
) {
  let runtime: WasmRuntime<Bindings> | undefined;
  return async <Result>(job: (bindings: Bindings) => Result): Promise<Result> => {
    const module = await loadModule();
    runtime ??= new WasmRuntime(() => instantiate(module));
    try {
      return runtime.call(job);
    } finally {
      runtime.releaseMemory();
    }
  };
}

/** Removes the image options that need a canvas from `values`, and returns them unloaded. */
export function takeImageSources(values: Values) {
  const sources: [name: string, source: unknown][] = [];
  for (const name of imageOptionNames) {
    const source = values[name];
    if (needsRasterizing(name, source)) sources.push([name, source]);
    else if (typeof source !== 'string') continue;
    delete values[name];
  }
  return sources;
}

export function loadDrawables(sources: [name: string, source: unknown][]) {
  return Promise.all(
    sources.map(async ([name, source]): Promise<[name: string, drawable: Drawable]> => {
      if (!globalThis.OffscreenCanvas) {
        const message = `${name} must be { width, height, data } in a runtime with no OffscreenCanvas`;
        throw createError('invalid-value', message, name);
      }
      return [name, getText(name, source) ?? (await loadImage(name, source))];
    }),
  );
}

/**
 * Copies the options of a mesh function, and decodes their maps. Decodes the decal too if given
 * `measureLightFraction`, which selects the colour of its text.
 */
export async function prepareMeshOptions(
  options: unknown,
  measureLightFraction?: (source: object) => Promise<number>,
) {
  const values = copyOptions(options);
  // Options that only images have are ignored, so that one object serves every function.
  delete values.width;
  delete values.height;
  if (!measureLightFraction && needsRasterizing('decal', values.decal)) {
    // Only the presence of the decal matters, so one pixel stands in for it.
    values.decal = { width: 1, height: 1, data: new Uint8Array(4) };
  }
  const sources = takeImageSources(values);
  const update = serializeOptions(values);
  const drawables = await loadDrawables(sources);
  // The decal comes last, because it contrasts with the maps.
  drawables.sort(([a], [b]) => +isDecal(a) - +isDecal(b));
  for (const [name, drawable] of drawables) {
    const side = getTextureSide(name, drawable, EXPORT_IMAGE_SIDE, EXPORT_IMAGE_SIDE);
    const lightFraction =
      typeof drawable === 'string'
        ? await measureLightFraction?.(createOptionSource(update, parseColor))
        : 0;
    Object.assign(update, serializeOptions({ [name]: rasterize(drawable, side, lightFraction) }));
  }
  return createOptionSource(update, parseColor);
}
