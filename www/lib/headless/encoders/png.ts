// PNG and APNG. fast-png encodes each image; an APNG is their chunks with frame controls between.
// See https://www.w3.org/TR/png-3/#apng-frame-based-animation.
import { buf as computeCrc32 } from 'crc-32';
import { encode } from 'fast-png';
import type { Pixels } from '../../types.ts';
import type { AnimationEncoder, AnimationParams } from './encoder.ts';

/** The signature and the IHDR chunk. */
const HEADER_LENGTH = 33;
/** A chunk has a length and a type before its data, and a CRC after it. */
const CHUNK_PREFIX_LENGTH = 8;
const CRC_LENGTH = 4;
/** Scales both terms of the frame delay, so that `fps` keeps two decimals. */
const DELAY_NUMERATOR = 100;
const LOOP_FOREVER = 0;

export function encodePng(pixels: Pixels) {
  return encode(pixels, { zlib: { level: 6 } }) as Uint8Array<ArrayBuffer>;
}

export function createApngEncoder({ frameCount, fps }: AnimationParams): AnimationEncoder {
  const parts: Uint8Array[] = [];
  let sequenceNumber = 0;
  return {
    addFrame(pixels, frameIndex) {
      const png = encodePng(pixels);
      if (frameIndex === 0) {
        parts.push(png.slice(0, HEADER_LENGTH), createChunk('acTL', [frameCount, LOOP_FOREVER]));
      }
      const delay = (DELAY_NUMERATOR << 16) | Math.round(DELAY_NUMERATOR * fps);
      const frameControl = [sequenceNumber++, pixels.width, pixels.height, 0, 0, delay];
      // The two zero bytes select no disposal, and replacement instead of blending.
      parts.push(createChunk('fcTL', frameControl, new Uint8Array(2)));
      for (const data of readImageData(png)) {
        parts.push(
          frameIndex === 0
            ? createChunk('IDAT', [], data)
            : createChunk('fdAT', [sequenceNumber++], data),
        );
      }
    },
    finish: () => concatenate([...parts, createChunk('IEND', [])]),
  };
}

/** Yields the data of each IDAT chunk of `png`. */
function* readImageData(png: Uint8Array) {
  const view = new DataView(png.buffer, png.byteOffset);
  for (let offset = HEADER_LENGTH; offset < png.length;) {
    const start = offset + CHUNK_PREFIX_LENGTH;
    const end = start + view.getUint32(offset);
    if (String.fromCharCode(...png.subarray(offset + 4, start)) === 'IDAT') {
      yield png.subarray(start, end);
    }
    offset = end + CRC_LENGTH;
  }
}

/** Creates a chunk whose data is the big-endian 32-bit `fields`, then `bytes`. */
function createChunk(type: string, fields: number[], bytes: Uint8Array = new Uint8Array()) {
  const dataLength = 4 * fields.length + bytes.length;
  const end = CHUNK_PREFIX_LENGTH + dataLength;
  const chunk = new Uint8Array(end + CRC_LENGTH);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, dataLength);
  chunk.set(new TextEncoder().encode(type), 4);
  fields.forEach((field, index) => view.setUint32(CHUNK_PREFIX_LENGTH + 4 * index, field));
  chunk.set(bytes, end - bytes.length);
  view.setInt32(end, computeCrc32(chunk.subarray(4, end)));
  return chunk;
}

function concatenate(parts: Uint8Array[]) {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}
