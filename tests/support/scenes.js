// The scenes that every renderer is tested on, and the image difference metrics.
import { readFileSync } from 'node:fs';

const text = readFileSync(new URL('../data/scenes.json', import.meta.url), 'utf8');

/** [name, options] pairs. */
export const scenes = Object.entries(
  JSON.parse(text, (key, value) => (key === 'data' ? Uint8Array.from(value) : value)),
);

/**
 * Returns the maximum channel difference between two pixels, given by index. Compares premultiplied
 * colours, because the colour of a nearly transparent pixel is barely visible.
 */
function getPixelDifference(first, index, second, otherIndex = index) {
  const [alpha, otherAlpha] = [first.data[4 * index + 3], second.data[4 * otherIndex + 3]];
  let max = Math.abs(alpha - otherAlpha);
  for (let channel = 0; channel < 3; channel++) {
    const delta =
      first.data[4 * index + channel] * alpha - second.data[4 * otherIndex + channel] * otherAlpha;
    max = Math.max(max, Math.abs(delta) / 255);
  }
  return max;
}

/** Tests whether the 5 × 5 neighbourhood of a pixel is within one 8-bit level of it. */
function isUniformRegion(image, index) {
  for (let dy = -2; dy <= 2; dy++) {
    for (let dx = -2; dx <= 2; dx++) {
      // Out-of-bounds samples give NaN, which counts as uniform.
      if (getPixelDifference(image, index, image, index + dy * image.width + dx) > 1) return false;
    }
  }
  return true;
}

/**
 * Returns the per-pixel error in 8-bit levels: `max`, `maxInterior` (away from the edges in
 * `edgeImage`), `mean`, and `outlierRatio`, the fraction of pixels whose error exceeds 128.
 */
export function compareImages(actual, expected, edgeImage = expected) {
  const pixelCount = expected.width * expected.height;
  const metrics = { max: 0, maxInterior: 0, mean: 0, outlierRatio: 0 };
  for (let index = 0; index < pixelCount; index++) {
    const error = getPixelDifference(actual, index, expected);
    metrics.max = Math.max(metrics.max, error);
    if (error > metrics.maxInterior && isUniformRegion(edgeImage, index))
      metrics.maxInterior = error;
    metrics.mean += error / pixelCount;
    if (error > 128) metrics.outlierRatio += 1 / pixelCount;
  }
  return metrics;
}
