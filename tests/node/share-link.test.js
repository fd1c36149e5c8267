import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { optionTable } from 'lowpoly-sphere';
import { assertWithinLimits, findCostWarning } from '../../www/playground/sandbox/limits.ts';
import {
  decodeLink,
  encodeLink,
  LinkError,
  MAX_STATE_BYTES,
} from '../../www/playground/sandbox/share-link.ts';
import { encodeShareLink } from '../support/playground.js';
import { formatJson, RandomInput } from '../support/random-input.js';
import { createRandom } from '../support/sandbox.js';

const ERROR_CODE = /^(malformed|unsupported-version|too-large)$/;
const STATE = {
  options: {
    frequency: 4,
    color: 'tomato',
    size: [1, 2, 3],
    uv: true,
    markers: [{ latitude: 1, longitude: 2 }],
  },
  code: 'é🌍\n',
};

const createRandomText = (random, length, alphabet = 0xffff) =>
  Array.from({ length }, () => String.fromCharCode(random(alphabet))).join('');

test('the version 1 link in the docs opens', async () => {
  assert.deepEqual(
    await decodeLink('1.eJyrVsovKMnMzytWsqpWSitKLSxNzUuuVLIy0VFKzs_JL1KyUirJz00syVeqrQUAYokPoA'),
    { options: { frequency: 4, color: 'tomato' } },
  );
});

test('a link is "1.", then JSON in zlib in base64url', async () => {
  const link = await encodeLink(STATE);
  assert.match(link, /^1\.[\w-]+$/);
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(link.slice(2), 'base64url'))), STATE);
  assert.deepEqual(await decodeLink(encodeShareLink(STATE)), STATE);
});

test('any text and numbers survive the round trip', async () => {
  const random = createRandom(1);
  for (let iteration = 0; iteration < 100; iteration++) {
    const options = {
      alt: createRandomText(random, random(40)),
      yaw: random(1e6) / 7,
      palette: ['a,b'],
    };
    const state = { options, code: createRandomText(random, random(2000)) };
    assert.deepEqual(await decodeLink(await encodeLink(state)), state);
  }
});

test('random options survive the round trip, and the limits of the sandbox can judge them', async (t) => {
  globalThis.location = new URL('http://localhost/');
  t.after(() => delete globalThis.location);
  const random = new RandomInput(optionTable, Number(process.env.FUZZ_SEED ?? 1));
  for (let call = 0; call < Number(process.env.FUZZ_CALLS ?? 4000); call += 10) {
    const entries = Object.entries(JSON.parse(formatJson(random.generateOptions())));
    const options = Object.fromEntries(entries.filter(([, value]) => value !== null));
    try {
      assert.deepEqual(await decodeLink(await encodeLink({ options })), { options });
      assertWithinLimits(options);
      await findCostWarning(options);
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof LinkError)) throw error;
    }
  }
});

test('a link truncated at any length is rejected', async () => {
  const link = encodeShareLink(STATE);
  for (let length = 0; length < link.length; length++) {
    await assert.rejects(decodeLink(link.slice(0, length)), { code: ERROR_CODE });
  }
});

test('a changed character never gives another state', async () => {
  const [link, random] = [encodeShareLink(STATE), createRandom(2)];
  let rejectedCount = 0;
  for (let iteration = 0; iteration < 600; iteration++) {
    const index = random(link.length);
    await decodeLink(
      link.slice(0, index) + createRandomText(random, 1, 128) + link.slice(index + 1),
    ).then(
      (state) => assert.deepEqual(state, STATE),
      ({ code }) => (assert.match(code, ERROR_CODE), rejectedCount++),
    );
  }
  assert.ok(rejectedCount > 550);
});

test('random text is rejected with an error code', async () => {
  const random = createRandom(3);
  for (let iteration = 0; iteration < 200; iteration++) {
    const noise = Buffer.from(createRandomText(random, random(300), 256), 'latin1');
    const compressed = deflateSync(noise).toString('base64url');
    for (const link of [`${noise}`, `1.${noise.toString('base64url')}`, `1.${compressed}`]) {
      await assert.rejects(decodeLink(link), { code: ERROR_CODE });
    }
  }
});

test('JSON of another form is rejected', async () => {
  const options = [null, [], 'x', { a: null }, { a: [[[[[[1]]]]]] }];
  const states = [
    null,
    4,
    [],
    {},
    { options: {}, code: 4 },
    ...options.map((o) => ({ options: o })),
  ];
  for (const state of states)
    await assert.rejects(decodeLink(encodeShareLink(state)), { code: 'malformed' });
});

test('another format version is rejected', async () => {
  await assert.rejects(decodeLink(`2${encodeShareLink(STATE).slice(1)}`), {
    code: 'unsupported-version',
  });
});

test('the size limit is exact, and the same both ways', async () => {
  const createState = (bytes) => ({
    options: {},
    code: 'x'.repeat(bytes - '{"options":{},"code":""}'.length),
  });
  const largest = createState(MAX_STATE_BYTES);
  assert.deepEqual(await decodeLink(await encodeLink(largest)), largest);
  await assert.rejects(encodeLink(createState(MAX_STATE_BYTES + 1)), { code: 'too-large' });
  await assert.rejects(decodeLink(encodeShareLink(createState(MAX_STATE_BYTES + 1))), {
    code: 'too-large',
  });
});

test('a decompression bomb is rejected before it is fully inflated', async () => {
  // Truncated, so inflating it to the end would give the code "malformed".
  const bomb = deflateSync(Buffer.alloc(2 ** 25, ' ')).subarray(0, -100);
  await assert.rejects(decodeLink(`1.${bomb.toString('base64url')}`), { code: 'too-large' });
  await assert.rejects(decodeLink(`1.${'A'.repeat(1e6)}`), { code: 'too-large' });
});
