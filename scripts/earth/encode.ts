// Serialises the layers so that gzip compresses them well. docs/earth.md specifies the format.
import type { Country } from './countries.ts';
import type { Grid } from './grid.ts';

interface Run {
  value: number;
  /** The column after the run's last cell. */
  end: number;
}

interface EarthData {
  countries: Country[];
  regions: Grid;
  landCover: Grid;
  elevation: Grid;
}

const OPCODE_SKIP = -128;
const OPCODE_INSERT = -127;
const MAX_END_DELTA = 126;
const MAX_INSERT_LENGTH = 255;
/** Approximate compressed bits, for choosing between encodings of a row. */
const SKIP_COST = 4;
const INSERT_COST = 9;
const estimateBits = (integer: number) => 1 + 2 * Math.log2(1 + Math.abs(integer));

export function encodeEarthData({ countries, regions, landCover, elevation }: EarthData) {
  // One plane per byte of the record keeps similar bytes together.
  const records = countries.map(({ alpha2, alpha3, latitude, longitude }) => [
    ...Buffer.from(alpha2 + alpha3),
    ...[latitude, longitude].flatMap((degrees) => encodeInt16(Math.round(100 * degrees))),
  ]);
  return Uint8Array.from([
    countries.length,
    ...records[0].flatMap((_, plane) => records.map((record) => record[plane])),
    ...encodeRuns(regions),
    ...encodeRuns(landCover),
    ...encodeRowDeltas(elevation),
  ]);
}

function encodeInt16(value: number) {
  return [value & 0xff, (value >> 8) & 0xff];
}

/** Encodes each cell as its difference from the cell above, like PNG's Up filter. */
function encodeRowDeltas({ width, values }: Grid) {
  return [
    ...encodeInt16(width),
    ...values.map((value, index) => value - (values[index - width] ?? 0)),
  ];
}

/** Encodes each row's runs as edits of the previous row's, like the 2D mode of ITU-T T.6. */
function encodeRuns({ width, height, values }: Grid) {
  const opcodes: number[] = [];
  const operands: number[] = [];
  let referenceRuns: Run[] = [];
  for (let y = 0; y < height; y++) {
    const runs = findRuns(values.subarray(y * width, (y + 1) * width));
    for (const edit of findEdits(referenceRuns, runs)) {
      opcodes.push(edit[0]);
      operands.push(...edit.slice(1));
    }
    referenceRuns = runs;
  }
  if (opcodes.length > 0xffff) throw new RangeError(`${opcodes.length} opcodes exceed 16 bits`);
  return [...encodeInt16(width), ...encodeInt16(opcodes.length), ...opcodes, ...operands];
}

function findRuns(row: Int16Array) {
  const runs: Run[] = [];
  for (const [x, value] of row.entries()) {
    if (value !== row[x + 1]) runs.push({ value, end: x + 1 });
  }
  return runs;
}

/** Returns the cheapest edit script from `referenceRuns` to `runs`, by Wagner–Fischer alignment. */
function findEdits(referenceRuns: Run[], runs: Run[]) {
  type Script = { cost: number; edits: number[][] };
  // scripts[j] encodes the runs from the current one on, given the reference runs from j on.
  let scripts: Script[] = Array(referenceRuns.length + 1).fill({ cost: 0, edits: [] });
  for (let index = runs.length - 1; index >= 0; index--) {
    const { value, end } = runs[index];
    const length = end - (runs[index - 1]?.end ?? 0);
    // A zero length extends the run by the maximum, and is followed by another length.
    const extensions = Array(Math.floor((length - 1) / MAX_INSERT_LENGTH)).fill(0);
    const insert = [OPCODE_INSERT, value, ...extensions, ((length - 1) % MAX_INSERT_LENGTH) + 1];
    const nextScripts = scripts;
    scripts = [];
    for (let j = referenceRuns.length; j >= 0; j--) {
      const reference = referenceRuns[j];
      const candidates = [
        { edit: insert, cost: INSERT_COST + estimateBits(length), rest: nextScripts[j] },
      ];
      if (reference) {
        candidates.push({ edit: [OPCODE_SKIP], cost: SKIP_COST, rest: scripts[j + 1] });
        const delta = end - reference.end;
        if (reference.value === value && Math.abs(delta) <= MAX_END_DELTA) {
          candidates.push({ edit: [delta], cost: estimateBits(delta), rest: nextScripts[j + 1] });
        }
      }
      const [{ edit, cost, rest }] = candidates.sort(
        (a, b) => a.cost + a.rest.cost - b.cost - b.rest.cost,
      );
      scripts[j] = { cost: cost + rest.cost, edits: [edit, ...rest.edits] };
    }
  }
  return scripts[0].edits;
}
