// An LZMA decoder, after the specification in Igor Pavlov's LZMA SDK. LZMA makes wasm 12% smaller
// than zopfli's gzip, and browsers' `DecompressionStream` does not have it.

/** The first index of each adaptive bit model, all of which share one array. */
const IS_MATCH = 0;
const IS_REPEAT = 48;
/** For each of the three newest distances, whether a repeat uses an older one. */
const IS_OLDER_REPEAT = 64;
const IS_LONG_REPEAT = 112;
const DISTANCE_SLOT = 256;
const DISTANCE_BITS = 512;
const DISTANCE_ALIGNMENT = 640;
const MATCH_LENGTH = 1024;
const REPEAT_LENGTH = 1536;
const LITERAL = 2048;
const LITERAL_MODEL_SIZE = 768;

/** States below this one follow a literal. */
const FIRST_MATCH_STATE = 7;

/** Decodes a trusted `.lzma` file with a known length and the default lc=3, lp=0, pb=2. */
export function decodeLzma(input: Uint8Array) {
  const header = new DataView(input.buffer, input.byteOffset);
  const output = new Uint8Array(header.getUint32(5, true));
  // 11-bit probabilities that the next bit is 0.
  const probabilities = new Uint16Array(LITERAL + 8 * LITERAL_MODEL_SIZE).fill(1024);
  // The range decoder's code, range and input index. V8 would box them as captured variables.
  const coder = Int32Array.of(header.getInt32(14), -1, 18);

  /**
   * Range-decodes `bitCount` bits, most significant first, through the binary tree of models at `index`.
   * A `matchByte` is a further context until a bit differs from it. The bits are unpredictable, so
   * masks replace branches.
   */
  function readTree(index: number, bitCount: number, matchByte = -1) {
    let code = coder[0];
    let range = coder[1];
    let node = 1;
    let matchOffset = matchByte < 0 ? 0 : 256;
    for (let shift = bitCount; shift--;) {
      const matchBit = (matchByte >> shift) & 1;
      const model = index + (matchOffset << matchBit) + node;
      const probability = probabilities[model];
      const bound = Math.imul(range >>> 11, probability);
      const bit = +(code >>> 0 >= bound >>> 0);
      code = (code - (bound & -bit)) | 0;
      range = (bound + ((range - bound - bound) & -bit)) | 0;
      // Moves 1/32 of the way to 2048 or to 0. Aiming at 31 instead of 0 rounds towards zero.
      probabilities[model] = probability + ((2048 - (2017 & -bit) - probability) >> 5);
      node += node + bit;
      matchOffset &= (bit ^ matchBit) - 1;
      if (!(range >>> 24)) {
        range <<= 8;
        code = (code << 8) | input[coder[2]++];
      }
    }
    coder[0] = code;
    coder[1] = range;
    return node - (1 << bitCount);
  }

  const readBit = (index: number) => readTree(index - 1, 1);

  /** Reads `bitCount` bits, least significant first. */
  function readReversedTree(index: number, bitCount: number) {
    let value = 0;
    for (let bits = readTree(index, bitCount); bitCount--; bits >>= 1) value += value + (bits & 1);
    return value;
  }

  /** Reads a bit with a fixed probability of 1/2. */
  function readDirectBit() {
    const bit = +(coder[0] >>> 0 >= (coder[1] >>>= 1));
    coder[0] -= coder[1] & -bit;
    if (!(coder[1] >>> 24)) {
      coder[1] <<= 8;
      coder[0] = (coder[0] << 8) | input[coder[2]++];
    }
    return bit;
  }

  /** Reads a match length, less the minimum of 2. */
  function readLength(index: number, phase: number) {
    if (!readBit(index)) return readTree(index + 8 + 8 * phase, 3);
    if (!readBit(index + 1)) return 8 + readTree(index + 40 + 8 * phase, 3);
    return 16 + readTree(index + 256, 8);
  }

  /** Reads a match distance, less the minimum of 1. */
  function readDistance(length: number) {
    const slot = readTree(DISTANCE_SLOT + 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    let bitCount = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << bitCount;
    if (slot < 14) return distance + readReversedTree(DISTANCE_BITS + distance - slot, bitCount);
    while (bitCount-- > 4) distance += readDirectBit() << bitCount;
    return distance + readReversedTree(DISTANCE_ALIGNMENT, 4);
  }

  /** The last four match distances, newest first. */
  const distances = new Int32Array(4);

  /** Makes `distance` the newest, and drops the one at `age`. */
  function promoteDistance(distance: number, age: number) {
    for (; age; age--) distances[age] = distances[age - 1];
    distances[0] = distance;
  }

  for (let position = 0, state = 0; position < output.length;) {
    const phase = position & 3;
    const followsMatch = state >= FIRST_MATCH_STATE;
    if (!readBit(IS_MATCH + 4 * state + phase)) {
      const model = LITERAL + LITERAL_MODEL_SIZE * (position && output[position - 1] >> 5);
      // After a match, the byte that would have extended it is a context.
      const matchByte = followsMatch ? output[position - distances[0] - 1] : -1;
      output[position++] = readTree(model, 8, matchByte);
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      continue;
    }

    let length;
    if (readBit(IS_REPEAT + state)) {
      let age = 0;
      while (age < 3 && readBit(IS_OLDER_REPEAT + 16 * age + state)) age++;
      const isSingleByte = !age && !readBit(IS_LONG_REPEAT + 4 * state + phase);
      promoteDistance(distances[age], age);
      length = isSingleByte ? 1 : 2 + readLength(REPEAT_LENGTH, phase);
      state = followsMatch ? 11 : isSingleByte ? 9 : 8;
    } else {
      length = 2 + readLength(MATCH_LENGTH, phase);
      promoteDistance(readDistance(length - 2), 3);
      state = followsMatch ? 10 : 7;
    }
    for (; length--; position++) output[position] = output[position - distances[0] - 1];
  }
  return output;
}
