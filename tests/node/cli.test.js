// The lowpoly-sphere command, as a child process in a temporary directory.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import jpeg from 'jpeg-js';
import { exportMesh, optionTable, renderAnimation, renderPixels, renderSvg } from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import { PNG } from 'pngjs';
import { readJson } from '../../scripts/lib/files.ts';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { DOC_PAGES, getCodeBlocks } from '../support/markdown.js';

const manifest = readJson(join(PROJECT_ROOT, 'package.json'));
const COMMAND_PATH = join(PROJECT_ROOT, manifest.bin['lowpoly-sphere']);
const isWindows = process.platform === 'win32';

/** Creates a temporary directory that holds `files`, with functions that work in it. */
function createWorkspace(context, files = {}) {
  const { path: cwd, remove } = mkdtempDisposableSync(join(tmpdir(), 'lowpoly-cli-'));
  context.after(remove);
  mkdirSync(join(cwd, 'assets'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const spawn = (line, input) =>
    spawnSync(process.execPath, [COMMAND_PATH, ...line.split(' ').filter(Boolean)], { cwd, input });
  function run(line, input) {
    const { status, stdout, stderr } = spawn(line, input);
    assert.deepEqual({ status, stderr: `${stderr}` }, { status: 0, stderr: '' });
    return stdout;
  }
  /** Checks that `flags` give the image that `options` give. */
  async function assertImage(flags, options) {
    const actual = PNG.sync.read(run(`- --format png --width 48 ${flags}`)).data;
    assert.ok(
      actual.equals(Buffer.from((await renderPixels({ width: 48, ...options })).data)),
      flags,
    );
  }
  return { cwd, spawn, run, assertImage, read: (name) => readFileSync(join(cwd, name)) };
}

/** Creates an opaque image with a differently coloured quadrant in each corner. */
function createQuadrantImage(width, height) {
  const data = Buffer.alloc(4 * width * height, 255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (pixel % width < width / 2) data[4 * pixel] = 0;
    if (pixel / width < height / 2) data[4 * pixel + 1] = 0;
  }
  return { width, height, data };
}

test('the extension selects the format, in any letter case', async (context) => {
  const { run, read, cwd } = createWorkspace(context);
  const options = { width: 32, frequency: 3 };
  const expectedFiles = {
    'a.SVG': await renderSvg(options),
    'a.Gif': await renderAnimation('gif', options),
    'a.apng': await renderAnimation('apng', options),
    'a.stl': await exportMesh('stl', options),
    'a.obj': await exportMesh('obj', options),
    'a.glb': await exportMesh('glb', options),
  };
  for (const [name, expected] of Object.entries(expectedFiles)) {
    assert.equal(run(`${name} --width 32 --frequency 3`).length, 0);
    assert.ok(read(name).equals(Buffer.from(expected)), name);
  }
  assert.deepEqual(readdirSync(cwd).sort(), [...Object.keys(expectedFiles), 'assets'].sort());
});

test('flags take negative numbers, =, booleans, lists and any spelling', async (context) => {
  const { assertImage } = createWorkspace(context);
  await assertImage('--yaw -30 --pitch=-.5 --light-azimuth -1e1 --edgeColor red --EDGES all', {
    yaw: -30,
    pitch: -0.5,
    lightAzimuth: -10,
    edgeColor: 'red',
    edges: 'all',
  });
  await assertImage('--scaffold --opacity 0.2', { scaffold: true, opacity: 0.2 });
  await assertImage('--scaffold false --opacity 0.2', { opacity: 0.2 });
  await assertImage('--scaffold --no-scaffold --opacity 0.2', { opacity: 0.2 });
  await assertImage('--pattern beachball --palette red,rgb(0,0,255)', {
    pattern: 'beachball',
    palette: ['red', 'blue'],
  });
});

test('flags override an options file, whose image paths are relative to it', async (context) => {
  const decal = createQuadrantImage(16, 8);
  const json = { 'light-azimuth': -60, color: 'red', decal: 'logo.png', fps: 10 };
  const { assertImage, run } = createWorkspace(context, {
    'assets/options.json': `\uFEFF${JSON.stringify(json)}\r\n`,
    'assets/logo.png': PNG.sync.write(decal),
  });
  await assertImage('--color gold --options assets/options.json', {
    lightAzimuth: -60,
    color: 'gold',
    decal,
  });
  assert.equal(
    `${run('- --format svg --options -', '{"width": 9}')}`,
    await renderSvg({ width: 9 }),
  );
});

test('presets, text seeds, number lists and maps work as flags', async (context) => {
  const map = createQuadrantImage(16, 8);
  const { assertImage } = createWorkspace(context, { 'map.png': PNG.sync.write(map) });
  await assertImage('--frequency 5 --preset planet --seed ada', {
    preset: 'planet',
    seed: 'ada',
    frequency: 5,
  });
  await assertImage('--height-map map.png --color-map url(map.png) --relief 0.3', {
    heightMap: map,
    colorMap: map,
    relief: 0.3,
  });
  const heights = Array.from({ length: 12 }, (_, index) => index / 8 - 0.5);
  for (const text of [`${heights}`, `[${heights}]`]) {
    await assertImage(`--frequency 1 --relief 0.4 --heights ${text}`, {
      frequency: 1,
      relief: 0.4,
      heights,
    });
  }
});

test('the Earth takes JSON records as flags and from an options file', async (context) => {
  const markers = [
    { id: 'a', latitude: -1, longitude: 37 },
    { id: 'b', latitude: 51, longitude: 0 },
  ];
  const options = {
    preset: 'earth',
    markers,
    arcs: [{ from: 'a', to: 'b' }],
    countryColors: { DZ: 'red' },
  };
  const { assertImage } = createWorkspace(context, { 'globe.json': JSON.stringify(options) });
  await assertImage('--options globe.json', options);
  const flags = ['markers', 'arcs', 'countryColors'].map(
    (name) => `--${name} ${JSON.stringify(options[name])}`,
  );
  await assertImage(`--preset earth ${flags.join(' ')}`, options);
});

test('a JPEG is decoded, and rotated by its Exif orientation', async (context) => {
  const image = createQuadrantImage(32, 16);
  const upright = jpeg.encode(image, 100).data;
  // An APP1 segment with one big-endian TIFF entry: orientation 6, a quarter turn clockwise.
  const exif = Buffer.from(
    'ffe10022457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000',
    'hex',
  );
  const { assertImage } = createWorkspace(context, {
    'upright.jpg': upright,
    'rotated.jpg': Buffer.concat([upright.subarray(0, 2), exif, upright.subarray(2)]),
  });
  const { data } = jpeg.decode(upright);
  await assertImage('--decal upright.jpg', { decal: { ...image, data } });
  const rotated = Buffer.alloc(data.length).map((_, offset) => {
    const [x, y] = [(offset >> 2) % 16, offset >> 6];
    return data[4 * ((15 - x) * 32 + y) + (offset & 3)];
  });
  await assertImage('--decal rotated.jpg', { decal: { width: 16, height: 32, data: rotated } });
});

test("an image beyond the library's limit is downsampled", async (context) => {
  const { assertImage } = createWorkspace(context, {
    'wide.png': PNG.sync.write(createQuadrantImage(8000, 400)),
  });
  await assertImage('--decal wide.png', { decal: createQuadrantImage(4000, 200) });
});

test('--help lists every option by group, and --version prints the version', (context) => {
  const { run } = createWorkspace(context);
  const help = `${run('--help')}`;
  for (const { name, group } of optionTable) {
    const flag = name.replace(/[A-Z]/g, '-$&');
    assert.match(help, new RegExp(`^${group}:\n(.+\n)*  --${flag} `, 'im'));
  }
  assert.doesNotMatch(help, /undefined|\[object/);
  assert.equal(`${run('--version')}`, `${manifest.version}\n`);
});

test('an error is one line that names its cause, and changes no file', (context) => {
  const files = {
    'old.png': 'old',
    'broken.json': '{\n"a": }',
    'list.json': '[]',
    'bad.json': '{"relief": 7}',
    'cut.png': PNG.sync.write(createQuadrantImage(8, 8)).subarray(0, 45),
  };
  const { spawn, read, cwd } = createWorkspace(context, files);
  for (const [line, cause, expectedStatus = 2] of [
    ['', '--help'],
    ['new.bmp', 'new.bmp'],
    ['-', '--format'],
    ['old.png new.png', 'new.png'],
    ['old.png --sea-level 7', '--sea-level'],
    ['old.png --frequncy 3', '--frequency'],
    ['old.png --color', '--color'],
    ['old.png --color --yaw 3', '--color'],
    ['old.png --color a\nb', '--color'],
    ['old.png --markers [{', '--markers'],
    ['old.png --shape box --face-labels 1,2,3,4,5,6', '--face-labels'],
    ['old.png --fps 10', '--fps'],
    ['new.gif --frame-count 0', '--frame-count'],
    ['old.png --decal missing.png', 'missing.png'],
    ['old.png --decal cut.png', 'cut.png'],
    ['old.png --decal list.json', 'list.json'],
    ['old.png --options broken.json', 'broken.json'],
    ['old.png --options list.json', 'list.json'],
    ['old.png --options bad.json', 'bad.json'],
    ['missing/new.png', 'missing/new.png', 1],
    ['assets --format png', 'assets', 1],
  ]) {
    const { status, stdout, stderr } = spawn(line);
    assert.deepEqual([status, stdout.length], [expectedStatus, 0], line);
    assert.match(`${stderr}`, /^lowpoly-sphere: .+\n$/);
    assert.ok(stderr.includes(cause), `${stderr}`);
  }
  assert.equal(`${read('old.png')}`, 'old');
  assert.deepEqual(readdirSync(cwd).sort(), [...Object.keys(files), 'assets'].sort());
});

test('a write that fails partway keeps the existing file', { skip: isWindows }, (context) => {
  const { cwd, read } = createWorkspace(context, { 'old.stl': 'old' });
  const script = 'ulimit -f 1; exec "$0" "$1" old.stl';
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, COMMAND_PATH], {
    cwd,
  });
  assert.equal(status, 1);
  assert.match(`${stderr}`, /^lowpoly-sphere: .*old\.stl.*\n$/);
  assert.equal(`${read('old.stl')}`, 'old');
  assert.deepEqual(readdirSync(cwd).sort(), ['assets', 'old.stl']);
});

test('overwriting keeps a symbolic link and the file mode', { skip: isWindows }, (context) => {
  const { cwd, run, read } = createWorkspace(context);
  writeFileSync(join(cwd, 'target.svg'), '', { mode: 0o600 });
  symlinkSync('target.svg', join(cwd, 'link.svg'));
  run('link.svg');
  assert.match(`${read('target.svg')}`, /^<svg/);
  assert.ok(lstatSync(join(cwd, 'link.svg')).isSymbolicLink());
  assert.equal(statSync(join(cwd, 'target.svg')).mode & 0o777, 0o600);
});

for (const { lang, text, location } of DOC_PAGES.flatMap(getCodeBlocks)) {
  if (lang !== 'sh' || !text.includes('npx lowpoly-sphere')) continue;
  test(`${location} runs`, { skip: isWindows }, (context) => {
    const { cwd } = createWorkspace(context, {
      'logo.png': PNG.sync.write(createQuadrantImage(8, 8)),
    });
    const script = text.replaceAll('npx lowpoly-sphere', '"$0" "$1"');
    const { status, stderr } = spawnSync('sh', ['-ec', script, process.execPath, COMMAND_PATH], {
      cwd,
    });
    assert.deepEqual({ status, stderr: `${stderr}` }, { status: 0, stderr: '' });
  });
}
