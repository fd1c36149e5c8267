// Images are { width, height, data }, RGBA as in ImageData.
import { PNG } from 'pngjs';

export function decodePng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return { width, height, data };
}

export function encodePng({ width, height, data }) {
  return PNG.sync.write({ width, height, data: Buffer.from(data) });
}

/** Captures a page or an element handle. */
export async function takeScreenshot(target, options) {
  return decodePng(await target.screenshot(options));
}

/** Returns one pixel as [r, g, b, a]. */
export function getPixel({ width, data }, x, y) {
  const start = 4 * (Math.floor(y) * width + Math.floor(x));
  return [...data.subarray(start, start + 4)];
}

/** Returns the fraction of pixels in which a channel differs by more than `tolerance`. */
export function getDiffRatio(first, second, tolerance = 0) {
  if (first.width !== second.width || first.height !== second.height) return 1;
  let count = 0;
  for (let start = 0; start < first.data.length; start += 4) {
    for (let index = start; index < start + 4; index++) {
      if (Math.abs(first.data[index] - second.data[index]) > tolerance) {
        count++;
        break;
      }
    }
  }
  return count / (first.width * first.height);
}

/** Returns the top-left `width` × `height` region. */
export function cropImage(image, width, height) {
  const data = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * y * image.width;
    data.set(image.data.subarray(start, start + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}

/**
 * Counts the pixels of `actual` that are more than `tolerance` outside the range of the 3 × 3 pixels
 * around them in `expected`. An edge may thereby move by a pixel, but no colour may appear or vanish.
 */
export function countOutliers(actual, expected, tolerance) {
  let count = 0;
  for (let y = 1; y < expected.height - 1; y++) {
    for (let x = 1; x < expected.width - 1; x++) {
      const neighbors = [-1, 0, 1].flatMap((dy) =>
        [-1, 0, 1].map((dx) => getPixel(expected, x + dx, y + dy)),
      );
      const isOutlier = [...getPixel(actual, x, y)].some((value, channel) => {
        const values = neighbors.map((pixel) => pixel[channel]);
        return value < Math.min(...values) - tolerance || value > Math.max(...values) + tolerance;
      });
      count += isOutlier;
    }
  }
  return count;
}
