// Fuzzes the command's parsers. FUZZ_CALLS sets the call count and FUZZ_SEED the seed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import jpeg from 'jpeg-js';
import { exportMesh, optionTable, renderPng, renderSvg } from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { PNG } from 'pngjs';
import { parseArguments } from '../../cli/arguments.ts';
import { UsageError } from '../../cli/errors.ts';
import { FLAGS } from '../../cli/flags.ts';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import {
  assertValidationError,
  formatAsText,
  formatJson,
  RandomInput,
  toKebabCase,
} from '../support/random-input.js';

const CALL_COUNT = Number(process.env.FUZZ_CALLS ?? 4000);
/** Starting a process costs about as much as this many calls. */
const CALLS_PER_PROCESS = 400;
const EXIT_USAGE = 2;
const RENDERERS = { png: renderPng, svg: renderSvg, glb: (options) => exportMesh('glb', options) };

const isImageOption = ({ kind }) => kind === 'decal' || kind === 'image';
const textOptions = optionTable.filter((spec) => !isImageOption(spec));
const random = new RandomInput(textOptions, Number(process.env.FUZZ_SEED ?? 1));
// Many random options have no effect, and each such warning is logged.
console.warn = () => {};
const { path: cwd, remove } = mkdtempDisposableSync(join(tmpdir(), 'lowpoly-fuzz-'));
after(remove);

/** Runs the command, and returns its output, or `null` after warnings and a usage error. */
function runCommand(args, input) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(PROJECT_ROOT, 'dist/cli.js'), '-', ...args],
    { cwd, input, maxBuffer: 2 ** 28, timeout: 120_000 },
  );
  if (status === 0) return stdout;
  assert.equal(status, EXIT_USAGE, `${args}: ${stderr}`.slice(0, 2000));
  assert.match(`${stderr}`, /^(lowpoly-sphere: .{1,600}\n)+$/);
  assert.equal(stdout.length, 0);
  return null;
}

/** Returns random options under their exact names, since the command accepts other spellings. */
function generateKnownEntries() {
  const entries = Object.entries(random.generateOptions(4));
  return entries.filter(([name]) => textOptions.some((spec) => spec.name === name));
}

test('any arguments are split into paths and values, or give a usage error', () => {
  const generateArgument = () => {
    const name = toKebabCase(random.pickItem(FLAGS).name);
    const value = formatAsText(random.generateEntry()[1]);
    const flags = [`--${name}`, `--no-${name}`, `--${name}=${value}`, `-${name}`];
    return random.pickItem([...flags, random.mutateText(flags[0]), value, value, '-', '--']);
  };
  for (let call = 0; call < CALL_COUNT; call++) {
    const args = Array.from({ length: random.pickItem([1, 2, 5]) }, generateArgument);
    try {
      const { paths, values } = parseArguments(args);
      assert.ok(paths.every((path) => args.includes(path)));
      assert.ok(values.values().every((value) => /string|boolean/.test(typeof value)));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  }
});

test('flags and options files give the same file as the library, or both fail', async () => {
  for (let call = 0; call < CALL_COUNT; call += CALLS_PER_PROCESS) {
    const [format, render] = random.pickItem(Object.entries(RENDERERS));
    const entries = [...generateKnownEntries(), ...(format === 'glb' ? [] : [['width', 9]])];
    let options, actual;
    if (random.nextBoolean(0.3)) {
      const json = formatJson(Object.fromEntries(entries));
      options = JSON.parse(json);
      actual = runCommand(['--format', format, '--options', '-'], json);
    } else {
      // An argument cannot hold NUL or a lone surrogate, and its length is limited.
      const toArgument = (value) =>
        formatAsText(value).slice(0, 20_000).toWellFormed().replaceAll('\0', '');
      options = Object.fromEntries(entries.map(([name, value]) => [name, toArgument(value)]));
      const flags = entries.map(([name]) => `--${toKebabCase(name)}=${options[name]}`);
      actual = runCommand(['--format', format, ...flags]);
    }
    const expected = await render(options).then(Buffer.from, assertValidationError);
    const label = `${format} ${formatJson(options).slice(0, 1000)}`;
    assert.ok(expected ? actual?.equals(expected) : actual === null, label);
  }
});

test('a corrupted image file is rendered or gives a usage error', () => {
  const image = { width: 16, height: 8, data: Buffer.alloc(4 * 16 * 8, 'gradient') };
  const files = [PNG.sync.write(image), jpeg.encode(image).data];
  const names = optionTable.filter(isImageOption).map(({ name }) => toKebabCase(name));
  for (let call = 0; call < CALL_COUNT; call += 2 * CALLS_PER_PROCESS) {
    const bytes = Buffer.from(random.pickItem(files));
    const pickOffset = () => Math.floor(random.nextFloat() * bytes.length);
    for (let count = random.pickItem([1, 4]); count > 0; count--) {
      bytes[pickOffset()] = random.pickItem([0, 1, 127, 255]);
    }
    writeFileSync(join(cwd, 'image'), bytes.subarray(0, random.pickItem([Infinity, pickOffset()])));
    const flags = [
      '--format=png',
      '--width=9',
      '--relief=0.1',
      `--${random.pickItem(names)}=image`,
    ];
    const output = runCommand(flags);
    if (output) assert.equal(PNG.sync.read(output).width, 9);
  }
});
