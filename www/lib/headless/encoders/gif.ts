// Animated GIF. gifenc does the colour quantisation and the LZW compression.
import { GIFEncoder, nearestColorIndex, quantize } from 'gifenc';
import type { AnimationEncoder, AnimationParams } from './encoder.ts';

const TRANSPARENT_INDEX = 0;
const MAX_COLOR_COUNT = 255;
/** GIF has one bit of alpha. */
const ALPHA_THRESHOLD = 128;
const SAMPLE_FRAME_COUNT = 8;
const MAX_SAMPLES_PER_FRAME = 2 ** 17;
const DISPOSE_KEEP = 1;
const DISPOSE_CLEAR = 2;

export function createGifEncoder(params: AnimationParams): AnimationEncoder {
  const { fps, isOpaque } = params;
  const colors = createPalette(params);
  const encoder = GIFEncoder();
  // The palette index of each 24-bit colour, or 0 before its first use. gifenc's `applyPalette`
  // truncates to RGB565, which merges neighbouring facets.
  const indexCache = new Uint8Array(2 ** 24);
  let previousIndices: Uint8Array | undefined;
  /** Delays are whole centiseconds. Rounding the timestamps keeps the total duration exact. */
  const getTimestampMs = (frameIndex: number) => 10 * Math.round((100 * frameIndex) / fps);

  return {
    addFrame({ width, height, data }, frameIndex) {
      const indices = new Uint8Array(width * height);
      for (let pixel = 0, offset = 0; pixel < indices.length; pixel++, offset += 4) {
        if (data[offset + 3] < ALPHA_THRESHOLD) continue;
        const [red, green, blue] = [data[offset], data[offset + 1], data[offset + 2]];
        indices[pixel] = indexCache[(red << 16) | (green << 8) | blue] ||=
          1 + nearestColorIndex(colors, [red, green, blue]);
      }
      const encodedIndices = previousIndices ? maskUnchanged(indices, previousIndices) : indices;
      encoder.writeFrame(encodedIndices, width, height, {
        palette: frameIndex === 0 ? [[0, 0, 0], ...colors] : undefined,
        delay: getTimestampMs(frameIndex + 1) - getTimestampMs(frameIndex),
        transparent: !isOpaque || frameIndex > 0,
        dispose: isOpaque ? DISPOSE_KEEP : DISPOSE_CLEAR,
      });
      if (isOpaque) previousIndices = indices;
    },
    finish() {
      encoder.finish();
      return encoder.bytes();
    },
  };
}

/** Quantises evenly spaced frames to one global palette, so that colours do not flicker. */
function createPalette({ frameCount, renderFrame }: AnimationParams) {
  const sampleFrameCount = Math.min(frameCount, SAMPLE_FRAME_COUNT);
  const samples = new Uint8Array(4 * MAX_SAMPLES_PER_FRAME * sampleFrameCount);
  let length = 0;
  for (let index = 0; index < sampleFrameCount; index++) {
    const { data } = renderFrame(Math.floor((index * frameCount) / sampleFrameCount));
    const stride = 4 * Math.ceil(data.length / 4 / MAX_SAMPLES_PER_FRAME);
    for (let offset = 0; offset < data.length; offset += stride) {
      if (data[offset + 3] < ALPHA_THRESHOLD) continue;
      samples.set(data.subarray(offset, offset + 4), length);
      length += 4;
    }
  }
  // One black sample stands in for a fully transparent animation.
  const rgba = samples.slice(0, length || 4);
  // Weighting by pixel count, not by its square root, favours facets over anti-aliased edges.
  return quantize(rgba, MAX_COLOR_COUNT, { useSqrt: false });
}

/**
 * Makes unchanged pixels transparent, so that the previous frame shows through and LZW finds long
 * runs. A pixel that continues a run of its own colour stays, because that is cheaper still.
 */
function maskUnchanged(indices: Uint8Array, previousIndices: Uint8Array) {
  let runIndex = TRANSPARENT_INDEX;
  return indices.map((index, pixel) => {
    if (index !== runIndex) runIndex = index === previousIndices[pixel] ? TRANSPARENT_INDEX : index;
    return runIndex;
  });
}
