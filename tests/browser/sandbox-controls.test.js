import assert from 'node:assert/strict';
import { test } from 'node:test';
import { optionTable } from 'lowpoly-sphere';
import {
  clickButton,
  encodeShareLink,
  findAxeViolations,
  getText,
  waitForWorkbench,
} from '../support/playground.js';
import {
  followLink,
  getCode,
  getOverrides,
  getPreviewImage,
  openSandbox,
  reloadPage,
  revealOption,
  setOption,
} from '../support/sandbox.js';
import { useSite } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();

/** The other options that each option needs in order to change the image. */
const PREREQUISITES = {
  method: { frequency: 4 },
  sides: { shape: 'uvsphere' },
  segments: { shape: 'uvsphere' },
  size: { shape: 'box' },
  seed: { relief: 0.3 },
  seaLevel: { relief: 0.3 },
  terraces: { relief: 0.3 },
  palette: { pattern: 'sides' },
  faceColors: { shape: 'box' },
  edgeColor: { edges: 'visible' },
  edgeWidth: { edges: 'visible' },
  scaffold: { opacity: 0.3, frequency: 1 },
  shininess: { specular: 1 },
  lightColor: { specular: 1 },
  renderer: { frequency: 5 },
  noiseScale: { relief: 0.3 },
  noisePhase: { relief: 0.3 },
  contours: { relief: 0.3 },
  heights: { relief: 0.3, frequency: 1 },
  heightMap: { relief: 0.3 },
  faceLabels: { shape: 'box' },
  atmosphereColor: { atmosphere: 0.3 },
  terrain: { pattern: 'height' },
  countryColors: { terrain: 'earth', pattern: 'height' },
  fit: { relief: 0.3 },
  markerColor: { markers: [{ latitude: 0, longitude: 0 }] },
};
const TEXT_VALUES = {
  size: '1, 2, 1',
  palette: 'red, rgb(0, 128, 0)',
  faceColors: 'red, tan, blue, gold, teal, plum',
  decal: 'Hi',
  seed: 'ada',
  countryColors: '{"DZ": "red"}',
  markers: '[{"lat": 10, "lng": 10}]',
  arcs: '[{"from": {"lat": 0, "lng": -40}, "to": {"lat": 30, "lng": 20}}]',
  heights: '[1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]',
  heightMap: '/docs/images/position.png',
  colorMap: '/docs/images/position.png',
  faceLabels: '["a", "b, c", 3, 4, 5, 6]',
  alt: 'A sphere',
};
const NON_VISUAL_OPTIONS = [
  'radius',
  'uv',
  'neighbors',
  'spin',
  'drag',
  'hover',
  'maxFps',
  'worker',
  'alt',
];

/** Changes the value of the first slider, picker, switch or menu in `selector`. */
const changeFirstInput = (page, selector) =>
  page.$eval(`${selector} :is(input:not([type=text]), select)`, (input) => {
    if (input.type === 'checkbox') return input.click();
    if (input.type === 'color') input.value = '#e03010';
    else if (input.type === 'range') {
      input.valueAsNumber += (input.max - input.min) / (input.value === input.max ? -8 : 8);
    } else input.selectedIndex = (input.selectedIndex + 1) % input.length;
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
  });

test('every option has a visible control, which changes the image and the code', async () => {
  const page = await openSandbox(site);
  for (const { name } of optionTable) {
    await followLink(page, encodeShareLink({ options: { yaw: 10, ...PREREQUISITES[name] }, name }));
    const initialImage = await getPreviewImage(page);
    const selector = await revealOption(page, name);
    assert.ok(await page.$eval(selector, (row) => row.checkVisibility()), `${name} is hidden`);
    if (name in TEXT_VALUES) await setOption(page, name, TEXT_VALUES[name]);
    else await changeFirstInput(page, selector);
    assert.equal(await getText(page, `${selector} .error-message`), '');
    await page.waitForSelector(`${selector}.changed`);
    if (!NON_VISUAL_OPTIONS.includes(name)) {
      await waitUntil(async () => assert.ok((await getPreviewImage(page)) !== initialImage, name));
    }
    assert.match(await getCode(page), new RegExp(`${name}: `));
    if (name === 'seed') assert.match(await getCode(page), /seed: 'ada'/);
  }
  assert.deepEqual(page.errors, []);
});

test('rejected text stays beside its error, across a reload, and changes nothing', async () => {
  const options = { frequency: 3, pattern: 'sides', palette: ['red', 'blue'] };
  const page = await openSandbox(site, encodeShareLink({ options }));
  const [image, code] = [await getPreviewImage(page), await getCode(page)];
  const inputs = { background: '<b>', frequency: '500', palette: 'red, blue, gren' };
  for (const [name, text] of Object.entries(inputs)) await setOption(page, name, text);
  for (const isReloaded of [false, true]) {
    if (isReloaded) await reloadPage(page);
    for (const [name, text] of Object.entries(inputs)) {
      const row = `[data-option=${name}]`;
      assert.equal(await page.$eval(`${row} [type=text]`, ({ value }) => value), text);
      assert.match(await getText(page, `${row} .error-message`), new RegExp(name));
    }
    assert.ok((await getPreviewImage(page)) === image);
    assert.equal(await getCode(page), code);
  }
  await setOption(page, 'frequency', '4');
  assert.equal(await getText(page, '[data-option=frequency] .error-message'), '');
});

test('text that was typed and deleted does not mask later changes', async () => {
  const page = await openSandbox(site);
  await page.focus(`${await revealOption(page, 'lightAzimuth')} [type=text]`);
  for (const key of ['7', 'Backspace']) await page.keyboard.press(key);
  await page.focus('.preview canvas');
  await page.keyboard.press('ArrowLeft');
  await waitUntil(async () => assert.ok(parseFloat((await getOverrides(page)).lightAzimuth) < 30));
});

test('a planet shows its palette as swatches, and only the controls that apply', async () => {
  const page = await openSandbox(
    site,
    encodeShareLink({ options: { relief: 0.2, pattern: 'height' } }),
  );
  const names = await page.$$eval('.option:not([hidden])', (rows) =>
    rows.map((row) => row.dataset.option),
  );
  for (const name of ['palette', 'seed']) assert.ok(names.includes(name), name);
  for (const name of ['color', 'sides', 'edgeColor']) assert.ok(!names.includes(name), name);
  const image = await getPreviewImage(page);
  // Writing a swatch's own value back stores the whole default palette.
  await page.$eval('[data-option=palette] [type=color]', (input) =>
    input.dispatchEvent(new Event('input')),
  );
  assert.equal((await getOverrides(page)).palette.split(',').length, 12);
  assert.ok((await getPreviewImage(page)) === image);
});

test('swatches show any CSS colour, and edit one palette entry', async () => {
  const palette = 'rebeccapurple rgb(0, 128, 0), var(--absent, tomato)';
  const options = { background: 'rebeccapurple', pattern: 'sides', palette };
  const page = await openSandbox(site, encodeShareLink({ options }));
  const getSwatches = (name) =>
    page.$$eval(`[data-option=${name}] [type=color]`, (inputs) => inputs.map(({ value }) => value));
  assert.deepEqual(await getSwatches('background'), ['#663399']);
  assert.deepEqual(await getSwatches('palette'), ['#663399', '#008000', '#ff6347']);
  await changeFirstInput(page, '[data-option=palette]');
  await clickButton(page, '+');
  assert.deepEqual(await getSwatches('palette'), ['#e03010', '#008000', '#ff6347', '#ff6347']);
  assert.match(await getCode(page), /palette: \['#e03010', /);
});

test('a drag updates the controls, is one undo step, and survives a reload', async () => {
  const page = await openSandbox(site);
  const { x, y, width, height } = await (await page.$('.preview')).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const offset of [50, 100, 150]) {
    await page.mouse.move(x + width / 2 - offset, y + height / 2);
    await getPreviewImage(page);
  }
  await page.mouse.up();
  await getPreviewImage(page);
  const dragged = await getOverrides(page);
  assert.ok(dragged.lightAzimuth < 0);
  await reloadPage(page);
  assert.deepEqual(await getOverrides(page), dragged);
  await page.keyboard.down('Control');
  await page.keyboard.press('z');
  assert.deepEqual(await getOverrides(page), {});
  await page.keyboard.press('y');
  await getPreviewImage(page);
  assert.deepEqual(await getOverrides(page), dragged);
});

test('an image file is set by the picker or by a drop, and survives a reload', async () => {
  const page = await openSandbox(site);
  const plainImage = await getPreviewImage(page);
  const picker = await page.$('[data-option=decal] [type=file]');
  await picker.uploadFile('package.json');
  await page.waitForSelector('[data-option=decal] .error-message:not(:empty)');
  await picker.uploadFile('examples/logos/marks/fox.svg');
  const pickedImage = await waitUntil(async () => {
    const image = await getPreviewImage(page);
    assert.ok(image !== plainImage);
    return image;
  });
  await reloadPage(page);
  await waitUntil(async () => assert.ok((await getPreviewImage(page)) === pickedImage));

  await page.$eval('.preview', async (preview) => {
    const dataTransfer = new DataTransfer();
    const blob = await (await fetch('/examples/logos/marks/owl.svg')).blob();
    dataTransfer.items.add(new File([blob], 'owl.svg', { type: blob.type }));
    preview.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await waitUntil(async () => {
    assert.ok(![plainImage, pickedImage].includes(await getPreviewImage(page)));
  });
});

test('clicks add and remove markers and arcs, only in the Globe tab', async () => {
  const options = {
    terrain: 'earth',
    pattern: 'height',
    frequency: 8,
    projection: 'orthographic',
    fit: 'radius',
  };
  const page = await openSandbox(site, encodeShareLink({ options }));
  const { x, y, width, height } = await (await page.$('.preview')).boundingBox();
  const radius = 0.45 * Math.min(width, height);
  const clickAt = (right, up) =>
    page.mouse.click(x + width / 2 + right * radius, y + height / 2 - up * radius);
  const getRecords = async (name) => JSON.parse((await getOverrides(page))[name] ?? '[]');
  await clickAt(0, 0);
  assert.deepEqual(await getRecords('markers'), []);

  await revealOption(page, 'markers');
  await page.click('[value="Marker and arc"]');
  await clickAt(0, 0.5);
  await clickAt(0.5, 0);
  // In an orthographic view, half the radius is 30 degrees.
  const [north, east] = await getRecords('markers');
  for (const error of [north.latitude - 30, north.longitude, east.latitude, east.longitude - 30]) {
    assert.ok(Math.abs(error) < 1);
  }
  assert.deepEqual(await getRecords('arcs'), [{ from: north.id, to: east.id }]);

  await clickAt(0, 0.5);
  assert.deepEqual([await getRecords('markers'), await getRecords('arcs')], [[east], []]);
  await clickButton(page, 'Undo');
  assert.equal((await getRecords('arcs')).length, 1);
  await waitForWorkbench(page, 'done');
  assert.deepEqual(page.errors, []);
});

test('each preset has a distinct thumbnail', async () => {
  const page = await openSandbox(site, undefined, { width: 1300 });
  const thumbnails = new Set();
  for (const canvas of await page.$$('.presets canvas')) {
    await canvas.scrollIntoView();
    const isDrawn = (canvas) =>
      canvas.getContext('2d').getImageData(0, 0, 128, 128).data.some(Boolean);
    await page.waitForFunction(isDrawn, {}, canvas);
    const image = await canvas.evaluate((canvas) => canvas.toDataURL());
    assert.ok(!thumbnails.has(image));
    thumbnails.add(image);
  }
  assert.ok(thumbnails.size >= 12);
});

test('axe reports no violations, and the page fits a phone', async () => {
  for (const options of [{ scheme: 'dark' }, { width: 360 }]) {
    const page = await openSandbox(site, 'truncated', options);
    await page.$$eval('.option, .option-list', (rows) =>
      rows.forEach((row) => (row.hidden = false)),
    );
    assert.deepEqual(await findAxeViolations(page), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
});
