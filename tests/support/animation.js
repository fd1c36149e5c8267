// Decodes APNG with UPNG.js and GIF with omggif, neither of which the package encodes with.
import { GifReader } from 'omggif';
import UPNG from 'upng-js';

const DISPOSE_CLEAR = 2;

/** Returns the composited RGBA frames, their delays in milliseconds, and the loop count. */
export function decodeAnimation(format, bytes) {
  if (format === 'apng') {
    const image = UPNG.decode(Uint8Array.from(bytes).buffer);
    return {
      frames: UPNG.toRGBA8(image).map((buffer) => new Uint8ClampedArray(buffer)),
      delays: image.frames.map(({ delay }) => delay),
      loopCount: image.tabs.acTL.num_plays,
    };
  }
  const reader = new GifReader(bytes);
  const canvas = new Uint8ClampedArray(4 * reader.width * reader.height);
  const infos = Array.from({ length: reader.numFrames() }, (_, index) => reader.frameInfo(index));
  const frames = infos.map(({ disposal }, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas);
    const frame = canvas.slice();
    if (disposal === DISPOSE_CLEAR) canvas.fill(0);
    return frame;
  });
  return { frames, delays: infos.map(({ delay }) => 10 * delay), loopCount: reader.loopCount() };
}
