// Decodes the PNG and JPEG files of image options.
import { readFileSync } from 'node:fs';
import { imageOptionNames, MAX_IMAGE_SIDE } from '#options';
import exifr from 'exifr';
import { decode as decodeJpeg } from 'jpeg-js';
import { PNG } from 'pngjs';
import { describeError, UsageError } from './errors.ts';

interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

const MAX_MEGAPIXELS = 64;
const PNG_SIGNATURE = '89504e47';
const JPEG_SIGNATURE = 'ffd8ff';
/** Where a PNG's IHDR chunk has the width, which the height follows. */
const PNG_WIDTH_OFFSET = 16;

export const isImageOption = (name: string) => imageOptionNames.includes(name);

/** Reads the image at `path`, upright and within the library's size limit. `label` is for errors. */
export async function readImage(label: string, path: string): Promise<Image> {
  try {
    return downsample(await decodeImage(readFileSync(path)));
  } catch (error) {
    throw new UsageError(
      `${label} must be a PNG or JPEG file. Cannot read "${path}": ${describeError(error)}`,
    );
  }
}

async function decodeImage(bytes: Buffer): Promise<Image> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === PNG_SIGNATURE) {
    // pngjs has no limit of its own, and allocates from the header.
    const [width, height] = [0, 4].map((offset) => bytes.readUInt32BE(PNG_WIDTH_OFFSET + offset));
    if (width * height > MAX_MEGAPIXELS * 1e6) {
      throw new Error(`${width} x ${height} exceeds ${MAX_MEGAPIXELS} megapixels`);
    }
    return PNG.sync.read(bytes);
  }
  if (!signature.startsWith(JPEG_SIGNATURE)) throw new Error('it has another format');
  const image = decodeJpeg(bytes, { maxResolutionInMP: MAX_MEGAPIXELS, maxMemoryUsageInMB: 2048 });
  return applyOrientation(image, await exifr.orientation(bytes));
}

/** Applies an Exif orientation from 1 to 8, as browsers do. */
function applyOrientation(image: Image, orientation = 1): Image {
  if (orientation === 1) return image;
  const isTransposed = orientation >= 5;
  const flipsX = [2, 3, 7, 8].includes(orientation);
  const flipsY = [3, 4, 6, 7].includes(orientation);
  const [width, height] = isTransposed ? [image.height, image.width] : [image.width, image.height];
  const data = new Uint8Array(image.data.length);
  for (let sourceY = 0, offset = 0; sourceY < image.height; sourceY++) {
    const y = flipsY ? image.height - 1 - sourceY : sourceY;
    for (let sourceX = 0; sourceX < image.width; sourceX++) {
      const x = flipsX ? image.width - 1 - sourceX : sourceX;
      const target = 4 * (isTransposed ? x * width + y : y * width + x);
      for (let channel = 0; channel < 4; channel++) data[target + channel] = image.data[offset++];
    }
  }
  return { width, height, data };
}

/** Box-filters by the least integer factor that fits `MAX_IMAGE_SIDE`, weighting colour by alpha. */
function downsample(image: Image): Image {
  const factor = Math.ceil(Math.max(image.width, image.height) / MAX_IMAGE_SIDE);
  if (factor === 1) return { width: image.width, height: image.height, data: image.data };
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side / factor));
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [left, top] = [(pixel % width) * factor, Math.floor(pixel / width) * factor];
    const sums = [0, 0, 0];
    let alphaSum = 0;
    let sampleCount = 0;
    for (let y = top; y < Math.min(top + factor, image.height); y++) {
      for (let x = left; x < Math.min(left + factor, image.width); x++, sampleCount++) {
        const offset = 4 * (y * image.width + x);
        const alpha = image.data[offset + 3];
        for (let channel = 0; channel < 3; channel++)
          sums[channel] += alpha * image.data[offset + channel];
        alphaSum += alpha;
      }
    }
    for (let channel = 0; channel < 3; channel++)
      data[4 * pixel + channel] = Math.round(sums[channel] / alphaSum);
    data[4 * pixel + 3] = Math.round(alphaSum / sampleCount);
  }
  return { width, height, data };
}
