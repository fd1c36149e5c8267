// renderPng and renderAnimation, read back by independent decoders.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { build } from 'esbuild';
import { renderAnimation, renderPixels, renderPng } from 'lowpoly-sphere';
import { PNG } from 'pngjs';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { decodeAnimation } from '../support/animation.js';

const PLANET = { width: 90, height: 70, frequency: 6, relief: 0.2, pattern: 'height', yaw: 20 };

/** Renders the frames that an animation of `options` should have. */
function renderExpectedFrames(options, frameCount, degrees = 360) {
  return Array.fromAsync({ length: frameCount }, async (_, index) => {
    const yaw = options.yaw + (degrees * index) / frameCount;
    return (await renderPixels({ ...options, yaw })).data;
  });
}

/** Compares checksums, because `deepEqual` takes minutes to format a diff of this many bytes. */
function assertSameFrames(actual, expected) {
  const hashFrame = (frame) => crc32(frame);
  assert.deepEqual(actual.map(hashFrame), expected.map(hashFrame));
}

test('a PNG has exactly the pixels of renderPixels', async () => {
  for (const options of [PLANET, { width: 1 }, { width: 33, opacity: 0.4, background: '#f008' }]) {
    const { width, height, data } = PNG.sync.read(Buffer.from(await renderPng(options)));
    const expected = await renderPixels(options);
    assert.deepEqual([width, height], [expected.width, expected.height]);
    assertSameFrames([data], [expected.data]);
  }
});

test('an APNG has exactly the frames of one revolution, and loops forever', async () => {
  const bytes = await renderAnimation('apng', { ...PLANET, frameCount: 7, fps: 12.5 });
  const { frames, delays, loopCount } = decodeAnimation('apng', bytes);
  assertSameFrames(frames, await renderExpectedFrames(PLANET, 7));
  assert.deepEqual({ delays, loopCount }, { delays: Array(7).fill(80), loopCount: 0 });
});

test('every APNG chunk has a valid CRC and a consecutive sequence number', async () => {
  const bytes = Buffer.from(await renderAnimation('apng', { width: 16, frameCount: 3 }));
  const sequenceNumbers = [];
  for (let offset = 8; offset < bytes.length;) {
    const end = offset + 8 + bytes.readUInt32BE(offset);
    assert.equal(bytes.readUInt32BE(end), crc32(bytes.subarray(offset + 4, end)));
    if (/fcTL|fdAT/.test(bytes.toString('ascii', offset + 4, offset + 8))) {
      sequenceNumbers.push(bytes.readUInt32BE(offset + 8));
    }
    offset = end + 4;
  }
  assert.deepEqual(sequenceNumbers, [0, 1, 2, 3, 4]);
});

test('a negative spin reverses the revolution', async () => {
  const bytes = await renderAnimation('apng', { ...PLANET, spin: -5, frameCount: 3 });
  assertSameFrames(
    decodeAnimation('apng', bytes).frames,
    await renderExpectedFrames(PLANET, 3, -360),
  );
});

test('an animated arc advances, with its period stretched to divide the loop', async () => {
  const arc = { from: { latitude: 70, longitude: 0 }, to: { latitude: 70, longitude: 170 } };
  /** Renders a loop of two seconds, and returns the hash of each frame. */
  async function hashFrames(duration, yaw) {
    const options = { width: 80, yaw, pitch: 90, arcs: [{ ...arc, duration }] };
    const bytes = await renderAnimation('apng', { ...options, frameCount: 8, fps: 4 });
    return decodeAnimation('apng', bytes).frames.map((frame) => crc32(frame));
  }
  const hashes = await hashFrames(900, 0);
  // Stretched to 1000 ms, the arc is back in its initial state at frame 4, but not at frame 2.
  assert.equal(hashes[4], (await hashFrames(900, 180))[0]);
  assert.notEqual(hashes[2], (await hashFrames(900, 90))[0]);
});

for (const background of ['transparent', 'navy']) {
  test(`a GIF on a ${background} background matches renderPixels up to quantisation`, async () => {
    const options = { ...PLANET, background };
    const bytes = await renderAnimation('gif', { ...options, frameCount: 12, fps: 30 });
    const { frames, delays, loopCount } = decodeAnimation('gif', bytes);
    assert.equal(loopCount, 0);
    assert.equal(
      delays.reduce((sum, delay) => sum + delay),
      400,
    );
    for (const [index, expected] of (await renderExpectedFrames(options, 12)).entries()) {
      const errors = [];
      for (let offset = 0; offset < expected.length; offset += 4) {
        const isOpaque = expected[offset + 3] >= 128;
        assert.equal(frames[index][offset + 3], isOpaque ? 255 : 0);
        for (let channel = offset; isOpaque && channel < offset + 3; channel++) {
          errors.push(Math.abs(frames[index][channel] - expected[channel]));
        }
      }
      const meanError = errors.reduce((sum, error) => sum + error) / errors.length;
      assert.ok(meanError < 2.5, `frame ${index} has a mean error of ${meanError}`);
      assert.ok(Math.max(...errors) < 48, `frame ${index} has an error of ${Math.max(...errors)}`);
    }
  });
}

test('an empty image encodes as a GIF', async () => {
  const bytes = await renderAnimation(' GIF', { width: 2, opacity: 0, frameCount: '1' });
  assert.deepEqual(decodeAnimation('gif', bytes).frames, [new Uint8ClampedArray(16)]);
});

test('invalid arguments are rejected with a code and the option', async () => {
  for (const [format, options, option, code = 'invalid-value'] of [
    ['mp4', {}, 'format'],
    ['gif', { frameCount: 0 }, 'frameCount'],
    ['gif', { frameCount: 2.5 }, 'frameCount'],
    ['gif', { frameCount: 3601 }, 'frameCount'],
    ['gif', { fps: 60 }, 'fps'],
    ['apng', { fps: NaN }, 'fps'],
    ['apng', { onProgress: 1 }, 'onProgress'],
    ['apng', { relief: 9 }, 'relief'],
    ['apng', { width: 8192, frameCount: 33 }, 'frameCount', 'limit-exceeded'],
  ]) {
    await assert.rejects(renderAnimation(format, options), { name: 'RangeError', code, option });
  }
});

test('memory does not grow with the raw frames', () => {
  const script = `
    import { renderAnimation } from 'lowpoly-sphere';
    for (const format of ['apng', 'gif']) {
      const usage = [];
      function onProgress(completedFrameCount) {
        if (completedFrameCount % 50 !== 1) return;
        // The second collection waits for the first one's buffers to be freed.
        gc();
        gc();
        usage.push(process.memoryUsage().arrayBuffers);
      }
      await renderAnimation(format, { width: 256, frameCount: 51, onProgress });
      console.log(usage[1] - usage[0]);
    }`;
  const args = ['--expose-gc', '--input-type=module', '--eval', script];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: PROJECT_ROOT,
    encoding: 'utf8',
  });
  const growths = stdout.match(/-?\d+/g) ?? [];
  assert.equal(growths.length, 2, stderr);
  const rawByteCount = 50 * 4 * 256 ** 2;
  for (const growth of growths) assert.ok(growth < rawByteCount / 8, `grew by ${growth} bytes`);
});

test('a bundle contains the encoders only if it imports them', async () => {
  async function containsEncoder(name) {
    const { outputFiles } = await build({
      stdin: { contents: `export { ${name} } from 'lowpoly-sphere'`, resolveDir: PROJECT_ROOT },
      bundle: true,
      format: 'esm',
      tsconfigRaw: {},
      write: false,
    });
    return /IHDR|GIF89a/.test(outputFiles[0].text);
  }
  assert.equal(await containsEncoder('renderPng'), true);
  assert.equal(await containsEncoder('createSphere, createMesh, renderPixels'), false);
});
