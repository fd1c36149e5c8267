// A decoder of data/earth.bin, written from the format's description in docs/earth.md.
import { readFileSync } from 'node:fs';

export const EARTH_DATA = readFileSync(new URL('../../data/earth.bin', import.meta.url));

export function decodeEarthData(bytes = EARTH_DATA) {
  let offset = 0;
  const readByte = () => bytes.readUInt8(offset++);
  const readUint16 = () => readByte() + 256 * readByte();
  const readSignedBytes = (count) => Int8Array.from(bytes.subarray(offset, (offset += count)));

  function readCountries() {
    const count = readByte();
    const planes = Array.from({ length: 9 }, () => readSignedBytes(count));
    return Array.from({ length: count }, (_, index) => {
      const record = Buffer.from(planes.map((plane) => plane[index]));
      return {
        alpha2: record.toString('ascii', 0, 2),
        alpha3: record.toString('ascii', 2, 5),
        latitude: record.readInt16LE(5) / 100,
        longitude: record.readInt16LE(7) / 100,
      };
    });
  }

  function readRunLayer() {
    const width = readUint16();
    const values = [];
    let [referenceRuns, runs] = [[], []];
    for (const opcode of readSignedBytes(readUint16())) {
      const start = runs.at(-1)?.end ?? 0;
      let value;
      let end = start;
      if (opcode === -127) {
        value = readByte();
        let length;
        while ((length = readByte()) === 0) end += 255;
        end += length;
      } else {
        const reference = referenceRuns.shift();
        if (opcode === -128) continue;
        [value, end] = [reference.value, reference.end + opcode];
      }
      for (let x = start; x < end; x++) values.push(value);
      runs.push({ value, end });
      if (end === width) [referenceRuns, runs] = [runs, []];
    }
    return { width, values };
  }

  function readDeltaLayer() {
    const width = readUint16();
    const values = readSignedBytes((width * width) / 2);
    for (let index = width; index < values.length; index++) values[index] += values[index - width];
    return { width, values };
  }

  return {
    countries: readCountries(),
    regions: readRunLayer(),
    landCover: readRunLayer(),
    elevation: readDeltaLayer(),
    byteLength: offset,
  };
}

/** Returns the value of the cell of `layer` that contains the location. */
export function sampleLayer({ width, values }, latitude, longitude) {
  const x = Math.floor(((longitude + 180) * width) / 360) % width;
  const y = Math.min(Math.floor(((90 - latitude) * width) / 360), width / 2 - 1);
  return values[y * width + x];
}
