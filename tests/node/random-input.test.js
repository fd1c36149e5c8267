// Fuzzes the headless API. FUZZ_CALLS sets the call count and FUZZ_SEED the seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import * as library from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { decodePng } from '../support/image.js';
import { assertValidationError, RandomInput } from '../support/random-input.js';

const CALL_COUNT = Number(process.env.FUZZ_CALLS ?? 4000);
const random = new RandomInput(library.optionTable, Number(process.env.FUZZ_SEED ?? 1));
// Many random options have no effect, and each such warning is logged.
console.warn = () => {};

const pickSide = () => random.pickItemOrInvalid([1, 2, 7, 16, 33]) ?? 8;
const withSize = (options) => ({ ...options, width: pickSide(), height: pickSide() });
const assertFinite = (numbers) =>
  assert.ok(numbers.every(Number.isFinite), 'a number is not finite');

/** For each entry point: an argument generator and an assertion on the result. */
const ENTRY_POINTS = {
  createMesh: [
    (options) => [random.pickItemOrInvalid([options])],
    ({ positions, normals, indices, faceOf, uvs = [] }) => {
      for (const numbers of [positions, normals, uvs]) assertFinite(numbers);
      assert.equal(indices.length, 3 * faceOf.length);
      assert.ok(indices.every((index) => 3 * index < positions.length));
    },
  ],
  measureMesh: [
    (options) => [options],
    (metrics) => {
      assertFinite(Object.values(metrics));
      assert.ok(metrics.volume > 0 && metrics.minArea > 0);
    },
  ],
  exportMesh: [
    (options) => [random.pickItemOrInvalid(['obj', 'stl', 'glb']), options],
    (file) => assert.ok(file instanceof Uint8Array && file.length > 84),
  ],
  renderPixels: [
    (options) => [withSize(options)],
    ({ width, height, data }) => assert.equal(data.length, 4 * width * height),
  ],
  renderPng: [(options) => [withSize(options)], (file) => assert.ok(decodePng(file).width <= 33)],
  renderAnimation: [
    (options) => [
      random.pickItemOrInvalid(['gif', 'apng']),
      {
        ...withSize(options),
        frameCount: random.pickItemOrInvalid([1, 2]) ?? 1,
        fps: random.pickItemOrInvalid([0.1, 25, 50]),
      },
    ],
    (file) => assert.match(Buffer.from(file.subarray(0, 4)).toString('latin1'), /GIF8|PNG/),
  ],
  renderSvg: [
    (options) => [withSize(options)],
    (svg) => {
      assert.match(svg, /^<svg [^>]*(aria-hidden[^>]*>|><title>[^<]+<\/title>).*<\/svg>$/s);
      // Text, marker ids and embedded images may spell "NaN".
      const markup = svg.replace(/>[^<]+<|(href|data-id)="[^"]*"/g, '');
      assert.doesNotMatch(markup, /NaN|Infinity/);
    },
  ],
  projectFaces: [
    (options) => [withSize(options)],
    ({ faces, edges }) => {
      assertFinite(
        faces.flatMap(({ points, normal, center }) => [...points.flat(), ...normal, ...center]),
      );
      assertFinite(edges.flat(2));
    },
  ],
};

test('every headless function is fuzzed', () => {
  const names = Object.keys(library).filter((name) => typeof library[name] === 'function');
  assert.deepEqual(names.sort(), ['createSphere', ...Object.keys(ENTRY_POINTS)].sort());
});

test('every call returns a valid result or a validation error, without side effects', async (t) => {
  const renderBaseline = () => library.renderPixels({ width: 33, edges: 'visible', relief: 0.2 });
  const baseline = await renderBaseline();
  const failures = new Map();
  let successCount = 0;
  // Each option and each preset is removed once a call succeeds with it.
  const { choices: presets } = library.optionTable.find(({ name }) => name === 'preset');
  const unusedNames = new Set([...library.optionTable.map(({ name }) => name), ...presets]);
  for (let call = 0; call < CALL_COUNT; call++) {
    const [name, [generateArguments, check]] = random.pickItem(Object.entries(ENTRY_POINTS));
    const options = random.generateOptions();
    const args = generateArguments(options);
    try {
      await library[name](...args).then((result) => {
        successCount++;
        for (const [option, value] of Object.entries(options)) {
          if (value != null) unusedNames.delete(option);
        }
        unusedNames.delete(presets.find((preset) => preset === options.preset));
        check(result);
      }, assertValidationError);
      if (call % 50 === 0) assert.deepEqual(await renderBaseline(), baseline);
    } catch (error) {
      const kind = String(error).slice(0, 200);
      const formattedArgs = inspect(args, {
        maxStringLength: 30,
        maxArrayLength: 6,
        breakLength: Infinity,
      });
      if (!failures.has(kind))
        failures.set(kind, `call ${call}, ${name} ${formattedArgs}: ${kind}`);
    }
  }
  assert.deepEqual([...failures.values()], []);
  assert.deepEqual([...unusedNames], []);
  const summary = `${successCount} of ${CALL_COUNT} calls succeeded`;
  t.diagnostic(summary);
  assert.ok(successCount > CALL_COUNT / 5 && successCount < CALL_COUNT * 0.8, summary);
});
