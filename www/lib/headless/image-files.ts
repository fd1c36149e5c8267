// PNG, APNG and GIF files. The encoders load on first use, so other imports do not include them.
import { parseColor } from '#color';
import { instantiate } from '#drawing-bindings';
import { createError, rejectValue } from '../errors.ts';
import { loadDrawingModule } from '../wasm/drawing.ts';
import { WasmRuntime } from '../wasm/runtime.ts';
import { copyOptions, createOptionSource, serializeOptions } from '../wasm/values.ts';
import { prepareOptions, readPixels, renderPixels, type StillOptions } from './render.ts';
import { DEFAULT_FPS, DEFAULT_FRAME_COUNT } from './animation-defaults.ts';

export type AnimationFormat = 'apng' | 'gif';

export type AnimationOptions = StillOptions & {
  /** The frames in one revolution, from 1 to 3600. @default 100 */
  frameCount?: number | null;
  /** Frames per second, from 0.1 to 120, or to 50 for GIF. @default 25 */
  fps?: number | null;
  /** Called after each frame is encoded. */
  onProgress?: ((completedFrameCount: number, frameCount: number) => void) | null;
};

const MAX_FRAME_COUNT = 3600;
/** Width × height × frames. */
const MAX_PIXEL_COUNT = 2 ** 31;
const MIN_FPS = 0.1;
/** Browsers slow down GIF frames shorter than 20 ms. */
const MAX_FPS = { apng: 120, gif: 50 };
/** How long encoding runs before it yields to the event loop. */
const TIME_SLICE_MS = 50;

/** Renders the contents of a PNG file, with exactly the pixels of `renderPixels`. */
export async function renderPng(options?: StillOptions): Promise<Uint8Array<ArrayBuffer>> {
  const pixels = await renderPixels(options);
  const { encodePng } = await import('./encoders/png.ts');
  return encodePng(pixels);
}

/** Renders one revolution from `yaw`, in the direction of `spin`, as a file that loops seamlessly. */
export async function renderAnimation(
  format: AnimationFormat,
  options?: AnimationOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { formatName, frameCount, fps, onProgress, sceneOptions } = parseArguments(format, options);
  const configureScene = await prepareOptions(sceneOptions);
  const module = await loadDrawingModule();
  // The scene outlives one call, so it has its own instance, which is garbage collected with it.
  const runtime = new WasmRuntime(() => instantiate(module));
  const scene = runtime.call(({ WasmScene }) => new WasmScene());
  const size = runtime.call((bindings) => configureScene(bindings, scene));
  const maxFrameCount = Math.floor(MAX_PIXEL_COUNT / (size.width * size.height));
  if (frameCount > maxFrameCount) {
    const message = `frameCount must be at most ${maxFrameCount} at ${size.width} x ${size.height}, not ${frameCount}`;
    throw createError('limit-exceeded', message, 'frameCount');
  }

  const [startYaw, spin, background] = runtime.call(() =>
    ['yaw', 'spin', 'background'].map((name) => scene.get(name)),
  );
  function renderFrame(frameIndex: number) {
    const yaw = startYaw + ((spin < 0 ? -360 : 360) * frameIndex) / frameCount;
    return runtime.call(() => {
      scene.set(createOptionSource(serializeOptions({ yaw }), parseColor));
      scene.setLoopTime((1000 * frameIndex) / fps, (1000 * frameCount) / fps);
      return readPixels(scene, size);
    });
  }

  const createEncoder =
    formatName === 'gif'
      ? (await import('./encoders/gif.ts')).createGifEncoder
      : (await import('./encoders/png.ts')).createApngEncoder;
  const isOpaque = /^#.{6}(ff)?$/.test(background);
  const encoder = createEncoder({ frameCount, fps, isOpaque, renderFrame });
  let sliceStartTime = performance.now();
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    encoder.addFrame(renderFrame(frameIndex), frameIndex);
    onProgress?.(frameIndex + 1, frameCount);
    if (performance.now() - sliceStartTime > TIME_SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceStartTime = performance.now();
    }
  }
  return encoder.finish();
}

function parseArguments(format: unknown, options: unknown) {
  const formatName = typeof format === 'string' && format.trim().toLowerCase();
  if (formatName !== 'apng' && formatName !== 'gif') rejectValue('format', format, 'apng or gif');
  const { frameCount, fps, onProgress, ...sceneOptions } = copyOptions(options);
  if (onProgress != null && typeof onProgress !== 'function') {
    rejectValue('onProgress', onProgress, 'a function');
  }
  const parsedFrameCount = parseNumber(frameCount ?? DEFAULT_FRAME_COUNT);
  if (
    !Number.isInteger(parsedFrameCount) ||
    parsedFrameCount < 1 ||
    parsedFrameCount > MAX_FRAME_COUNT
  ) {
    rejectValue('frameCount', frameCount, `an integer from 1 to ${MAX_FRAME_COUNT}`);
  }
  const parsedFps = parseNumber(fps ?? DEFAULT_FPS);
  if (!(parsedFps >= MIN_FPS && parsedFps <= MAX_FPS[formatName])) {
    rejectValue('fps', fps, `a number from ${MIN_FPS} to ${MAX_FPS[formatName]} for ${formatName}`);
  }
  return {
    formatName,
    frameCount: parsedFrameCount,
    fps: parsedFps,
    onProgress: onProgress as AnimationOptions['onProgress'],
    sceneOptions,
  };
}

function parseNumber(value: unknown) {
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN;
}
