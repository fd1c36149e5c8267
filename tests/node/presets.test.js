// Presets, text seeds, and the warning for an option that has no effect.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMesh, optionTable, renderPixels, renderSvg } from 'lowpoly-sphere';

const PRESETS = ['planet', 'terraced', 'lava', 'ice', 'desert', 'moon', 'gem', 'orb'];
const SIDE = 96;
const render = async (options) => (await renderPixels({ width: SIDE, ...options })).data;

test('every preset fills the image without touching its border, at any seed', async () => {
  assert.deepEqual(optionTable.find(({ name }) => name === 'preset').choices.slice(0, 8), PRESETS);
  const images = new Set();
  for (const preset of PRESETS) {
    for (const seed of preset === 'orb' ? [1] : [1, 77, 'ada']) {
      const data = await render({ preset, seed });
      const alphas = data.filter((_, index) => index % 4 === 3);
      const coverage = alphas.filter((alpha) => alpha === 255).length / SIDE ** 2;
      assert.ok(coverage > 0.33, `${preset}, ${seed}: covers ${coverage}`);
      const isBorder = (_, index) => index < SIDE || index % SIDE === 0;
      assert.equal(Math.max(...alphas.filter(isBorder)), 0);
      if (seed === 1) images.add(data.join());
    }
  }
  assert.equal(images.size, PRESETS.length);
});

test('options override a preset in any order, also with their own default', async () => {
  const overrides = { relief: 0, frequency: 2, atmosphere: 0 };
  const expected = await render({ preset: 'lava', ...overrides });
  assert.deepEqual(await render({ ...overrides, preset: ' LAVA ' }), expected);
  assert.notDeepEqual(await render({ preset: 'lava' }), expected);
  assert.deepEqual(
    await render({ preset: 'lava', relief: null, palette: null }),
    await render({ preset: 'lava' }),
  );
  await assert.rejects(render({ preset: 'mars' }), { code: 'invalid-value', option: 'preset' });
});

test('a text seed is its FNV-1a hash, and numeric text is a number', async () => {
  const getPositions = async (seed) => (await createMesh({ relief: 0.2, seed })).positions;
  // The published test vector for "foobar".
  assert.deepEqual(await getPositions(' FooBar '), await getPositions(0xbf9cf968));
  assert.deepEqual(await getPositions('42'), await getPositions(42));
  for (const seed of ['-1', '1.5', '12345678901234', ' ']) {
    await assert.rejects(getPositions(seed), { code: 'invalid-value', option: 'seed' });
    await getPositions(`user-${seed}`);
  }
});

test('an option that has no effect gets one warning that names the cause', async (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  for (const [options, terms] of [
    [{ palette: ['red', 'blue'] }, ['palette', 'pattern']],
    [{ sides: 9 }, ['sides', 'shape']],
    [{ edgeColor: 'red' }, ['edgeColor', 'edges']],
    [{ preset: 'ice', color: 'red' }, ['color', 'pattern']],
  ]) {
    warn.mock.resetCalls();
    await renderSvg(options);
    await renderSvg(options);
    assert.equal(warn.mock.callCount(), 1, JSON.stringify(options));
    for (const term of terms) assert.ok(warn.mock.calls[0].arguments[0].includes(term));
  }
  warn.mock.resetCalls();
  await renderSvg({ palette: ['red'], pattern: 'sides', color: '#f008', edgeWidth: 1 });
  await renderSvg({ preset: 'planet', pattern: 'solid' });
  assert.equal(warn.mock.callCount(), 0);
});
