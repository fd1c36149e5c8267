// Boundary tests of each documented limit. Every job runs in its own process with a memory limit.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

const PAGES_PER_MEGABYTE = 1e6 / 65536;

/** Runs `job(library)` with wasm memory limited to `megabytes`, and returns its result. */
async function runWithMemoryLimit(megabytes, job, heapMegabytes = 64) {
  const script = `console.log(JSON.stringify(await (${job})(await import('lowpoly-sphere'))))`;
  const flags = [
    `--wasm-max-mem-pages=${Math.floor(megabytes * PAGES_PER_MEGABYTE)}`,
    `--max-old-space-size=${heapMegabytes}`,
    '--input-type=module',
  ];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, '--eval', script], {
    cwd: new URL('.', import.meta.url),
  });
  return JSON.parse(stdout);
}

test('a value just past each limit is rejected before allocation', async () => {
  const messages = await runWithMemoryLimit(4, async (library) => {
    const { createMesh, exportMesh, measureMesh, projectFaces, renderPixels, renderSvg } = library;
    const calls = [
      createMesh({ frequency: 513 }),
      measureMesh({ shape: 'octasphere', frequency: 810 }),
      exportMesh('stl', { shape: 'cubesphere', frequency: 661 }),
      renderSvg({ shape: 'hexsphere', frequency: 363 }),
      projectFaces({ shape: 'uvsphere', sides: 2621441, segments: 2 }),
      renderPixels({ width: 8193, height: 8192 }),
      renderPixels({ width: 8192, height: 8193 }),
      renderPixels({ width: 8192, frequency: 513 }),
      renderPixels({ decal: { width: 4097, height: 1, data: new Uint8Array(4 * 4097) } }),
      renderSvg({ alt: 'x'.repeat(10_001) }),
      renderSvg({ frequency: 257 }),
      projectFaces({ frequency: 257 }),
    ];
    return Promise.all(calls.map((call) => call.then(() => 'no error', String)));
  });
  const limits = [512, 809, 660, 362, 2621440, 8192, 8192, 512, 4096, 10000, 1310720, 1310720];
  limits.forEach((limit, index) =>
    assert.match(messages[index], RegExp(`^RangeError: .*\\b${limit}\\b`)),
  );
  assert.match(messages.at(-2), /frequency must be at most 256\b.*not 257$/);
});

test('a huge value is rejected before it is copied into the wasm', async () => {
  const messages = await runWithMemoryLimit(16, async ({ renderPixels }) => {
    const values = [
      { decal: { width: 4097, height: 4097, data: new Uint8Array(4 * 4097 ** 2) } },
      { faceColors: new Uint8Array(3 * 5242881 * 2) },
      { alt: 'x'.repeat(2e7) },
    ];
    return Promise.all(
      values.map((options) => renderPixels(options).then(() => 'no error', String)),
    );
  });
  for (const message of messages) assert.match(message, /^RangeError: .*(decal|faceColors|alt)/);
});

test('the largest mesh is created', async () => {
  const indexCount = await runWithMemoryLimit(
    400,
    async ({ createMesh }) => (await createMesh({ frequency: 512 })).indices.length,
  );
  assert.equal(indexCount, 3 * 5_242_880);
});

test('the largest SVG and list of faces are created', async () => {
  const job = async ({ projectFaces, renderSvg }) => {
    const { faces } = await projectFaces({ frequency: 256 });
    return [faces.length, (await renderSvg({ frequency: 256 })).slice(-6)];
  };
  const [faces, end] = await runWithMemoryLimit(400, job, 1024);
  // At a camera distance of 6 radii, 5/12 of a sphere is visible.
  assert.ok(Math.abs(faces / 1_310_720 - 5 / 12) < 0.01);
  assert.equal(end, '</svg>');
});

test('the largest image is rendered, with the largest decal', async () => {
  const [center, corner] = await runWithMemoryLimit(800, async ({ renderPixels }) => {
    const decal = { width: 4096, height: 4096, data: new Uint8Array(4 * 4096 ** 2).fill(255) };
    const { data } = await renderPixels({ width: 8192, shading: 'none', background: 'red', decal });
    return [4 * (4096 * 8192 + 4096), data.length - 4].map((offset) => [
      ...data.subarray(offset, offset + 4),
    ]);
  });
  assert.deepEqual(center, [255, 255, 255, 255]);
  assert.deepEqual(corner, [255, 0, 0, 255]);
});

test('327,680 faces render at 1024 × 1024 in 64 MB', async () => {
  const alpha = await runWithMemoryLimit(64, async ({ renderPixels }) => {
    const { data } = await renderPixels({ width: 1024, frequency: 128 });
    return data[4 * (512 * 1024 + 512) + 3];
  });
  assert.equal(alpha, 255);
});

test('lists, maps and animations just past their limits are rejected', async () => {
  const job = async ({ renderAnimation, renderPixels }) => {
    const location = { latitude: 0, longitude: 0 };
    const image = { width: 4097, height: 1, data: new Uint8Array(4 * 4097) };
    const calls = [
      renderPixels({ markers: Array(100_001).fill(location) }),
      renderPixels({ arcs: Array(10_001).fill({ from: location, to: location }) }),
      renderPixels({ faceLabels: Array(100_001).fill('a') }),
      renderPixels({ colorMap: image }),
      renderPixels({ heightMap: image }),
      renderAnimation('apng', { frameCount: 3601 }),
      renderAnimation('gif', { fps: 51 }),
      renderAnimation('gif', { width: 8192, frameCount: 33 }),
    ];
    return Promise.all(
      calls.map((call) =>
        call.then(
          () => 'no error',
          (error) => `${error.name} ${error.option}`,
        ),
      ),
    );
  };
  const options = [
    'markers',
    'arcs',
    'faceLabels',
    'colorMap',
    'heightMap',
    'frameCount',
    'fps',
    'frameCount',
  ];
  assert.deepEqual(
    await runWithMemoryLimit(32, job, 256),
    options.map((option) => `RangeError ${option}`),
  );
});

test('the largest lists and maps are rendered', async () => {
  const job = async ({ renderPixels }) => {
    const locate = (index) => ({ latitude: (index % 181) - 90, longitude: (index % 359) - 180 });
    const image = { width: 4096, height: 4096, data: new Uint8Array(4 * 4096 ** 2).fill(255) };
    const centers = [];
    for (const options of [
      {
        markers: Array.from({ length: 100_000 }, (_, index) => ({
          ...locate(index),
          size: 3,
          color: 'red',
        })),
      },
      {
        arcs: Array.from({ length: 10_000 }, (_, index) => ({
          from: locate(index),
          to: locate(7 * index + 1),
          color: 'lime',
        })),
      },
      { colorMap: image, heightMap: image, relief: 0.1 },
    ]) {
      const { data } = await renderPixels({ width: 64, shading: 'none', ...options });
      centers.push(
        [...data.subarray(4 * (32 * 64 + 32)).subarray(0, 3)].map((value) => value > 240),
      );
    }
    return centers;
  };
  assert.deepEqual(await runWithMemoryLimit(500, job, 256), [
    [true, false, false],
    [false, true, false],
    [true, true, true],
  ]);
});

test('each numeric option accepts its bounds, and rejects the values just past them', async () => {
  const job = async ({ optionTable, renderPixels }) => {
    const failures = [];
    for (const { name, kind, min, max } of optionTable) {
      for (const [bound, sign] of [
        [min, -1],
        [max, 1],
      ].filter(([bound]) => bound !== undefined)) {
        const step = kind === 'whole' ? 1 : Math.abs(bound) * 1e-6 || 1e-6;
        const render = (value) =>
          renderPixels({ width: 8, preset: 'planet', frequency: 2, [name]: value }).then(
            () => 'no error',
            (error) => `${error.name} ${error.option}`,
          );
        const outcomes = `${await render(bound)}, ${await render(bound + sign * step)}`;
        if (outcomes !== `no error, RangeError ${name}`) failures.push([name, bound, outcomes]);
      }
    }
    return failures;
  };
  assert.deepEqual(await runWithMemoryLimit(32, job), []);
});

test('texts, overlays and animations accept their bounds, and reject the next value', async () => {
  const job = async ({ renderAnimation, renderSvg }) => {
    const location = { latitude: 0, longitude: 0 };
    const renderMarker = (key) => (value) =>
      renderSvg({ markers: [{ ...location, [key]: value }] });
    const renderArc = (key) => (value) =>
      renderSvg({ arcs: [{ from: location, to: { lat: 9, lng: 9 }, [key]: value }] });
    const animate = (format, key) => (value) =>
      renderAnimation(format, { width: 1, frameCount: 1, [key]: value });
    const renderLabels = (length) =>
      renderSvg({ shape: 'box', faceLabels: Array(6).fill('x'.repeat(length)) });
    const renderManyLabels = (count) => {
      // 100,001 is 11 × 9,091.
      const [sides, segments] = count % 11 ? [count / 100, 100] : [count / 11, 11];
      return renderSvg({ shape: 'uvsphere', sides, segments, faceLabels: Array(count).fill('x') });
    };
    const cases = [
      ['seed', (length) => renderSvg({ seed: 'x'.repeat(length) }), 10_000, 10_001],
      ['faceLabels', renderLabels, 100, 101],
      ['faceLabels', renderManyLabels, 100_000, 100_001],
      ['markers', renderMarker('latitude'), -90, -90.01],
      ['markers', renderMarker('longitude'), 360, 360.01],
      ['markers', renderMarker('size'), 200, 200.01],
      ['markers', renderMarker('altitude'), 2, 2.01],
      ['arcs', renderArc('width'), 200, 200.01],
      ['arcs', renderArc('altitude'), 2, 2.01],
      ['arcs', renderArc('duration'), 100, 99.9],
      ['frameCount', animate('apng', 'frameCount'), 3600, 3601],
      ['fps', animate('apng', 'fps'), 120, 120.01],
      ['fps', animate('gif', 'fps'), 50, 50.01],
      ['fps', animate('gif', 'fps'), 0.1, 0.099],
    ];
    const failures = [];
    for (const [option, render, bound, nextValue] of cases) {
      await render(bound).catch((error) => failures.push(`${option} ${bound}: ${error}`));
      const error = await render(nextValue).catch((error) => error);
      if (error.option !== option) failures.push(`${option} ${nextValue}: ${error.message}`);
    }
    return failures;
  };
  assert.deepEqual(await runWithMemoryLimit(200, job, 256), []);
});

test('walls, insets and contours count towards the triangle limit', async () => {
  const job = ({ createMesh }) =>
    Promise.all(
      [
        { shape: 'hexsphere', relief: 0.1, frequency: 210 },
        { faceInset: 0.5, frequency: 194 },
        { relief: 0.1, contours: true, frequency: 512 },
        { relief: 0.1, terraces: 256, noiseScale: 0.1, frequency: 200 },
      ].map((options) =>
        createMesh(options).then(
          () => 'no error',
          ({ code }) => code,
        ),
      ),
    );
  assert.deepEqual(await runWithMemoryLimit(200, job), Array(4).fill('limit-exceeded'));
});
