import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { projectFaces } from 'lowpoly-sphere';
import { waitUntil } from '../support/wait.js';
import { decodePng, takeScreenshot, getDiffRatio } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';

const site = await useSite();
const EXAMPLES = ['planet/', 'offices/', 'choropleth/', 'orb/', 'board/', 'd20/', 'logos/'];
const REDUCED_MOTION = {
  prepare: (page) =>
    page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
};

async function openExample(example, options) {
  const page = await site.open(`/examples/${example}`, { width: 1100, height: 700, ...options });
  await page.waitForFunction(() =>
    [...document.querySelectorAll('output')].every(({ value }) => value),
  );
  await page.$$eval('lowpoly-sphere', async (elements) => {
    for (const element of elements) await element.ready.then(() => element.sphere.settled());
  });
  await waitForFrames(page);
  return page;
}

const waitForText = (page, selector, text) =>
  waitUntil(async () => assert.equal(await page.$eval(selector, (node) => node.textContent), text));

async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await waitForFrames(page);
}

async function getCenter(page, selector) {
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + width / 2, y + height / 2];
}

for (const example of ['', ...EXAMPLES]) {
  test(`examples/${example} fits a phone and a desktop, and passes axe`, async () => {
    for (const width of [360, 1280]) {
      const page = await openExample(example, { width, ...REDUCED_MOTION });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.deepEqual(page.errors, []);
    }
  });
}

test('the list links to every example', async () => {
  const page = await openExample('');
  const links = await page.$$eval('li a', (all) => all.map((link) => link.getAttribute('href')));
  assert.deepEqual(links, EXAMPLES);
});

test('the planet and its moon spin and pause together, and the seed changes', async () => {
  const page = await openExample('planet/');
  const planet = await page.$('#planet');
  const first = await takeScreenshot(planet);
  await waitUntil(async () =>
    assert.ok(getDiffRatio(first, await takeScreenshot(planet), 20) > 0.02),
  );

  await pressKeys(page, 'Tab', 'Tab', 'Tab', 'Enter');
  await waitForText(page, '#pause', 'Play');
  const paused = await takeScreenshot(planet);
  await waitForFrames(page, 10);
  assert.equal(getDiffRatio(paused, await takeScreenshot(planet)), 0);

  await page.focus('#next');
  await pressKeys(page, 'Enter');
  await waitForText(page, '#seed', '2');
  await waitUntil(async () =>
    assert.ok(getDiffRatio(paused, await takeScreenshot(planet), 20) > 0.15),
  );

  await page.focus('#planet');
  await pressKeys(page, 'Space');
  await waitForText(page, '#pause', 'Pause');
  const getPausedStates = () =>
    page.$$eval('lowpoly-sphere', (all) => all.map(({ paused }) => paused));
  assert.deepEqual(await getPausedStates(), [false, false]);
  await pressKeys(page, 'Space');
  assert.deepEqual(await getPausedStates(), [true, true]);
});

test('each sphere has a distinct decal', async () => {
  const page = await openExample('logos/');
  const decalMasks = await page.$$eval('lowpoly-sphere', async (spheres) => {
    const context = new OffscreenCanvas(32, 32).getContext('2d');
    const readPixels = async (sphere) => {
      context.reset();
      context.drawImage(await createImageBitmap(await sphere.toPng()), 0, 0, 32, 32);
      return context.getImageData(0, 0, 32, 32).data;
    };
    const decalMasks = [];
    for (const sphere of spheres) {
      const withDecal = await readPixels(sphere);
      sphere.decal = null;
      const withoutDecal = await readPixels(sphere);
      decalMasks.push(
        [...withDecal.keys()].filter(
          (index) => Math.abs(withDecal[index] - withoutDecal[index]) > 50,
        ),
      );
    }
    return decalMasks;
  });
  assert.equal(new Set(decalMasks.map(String)).size, 18);
  assert.ok(decalMasks.every(({ length }) => length > 50));
});

test('the spheres look at the pointer, and at the one picked by keyboard', async () => {
  const page = await openExample('logos/');
  const getAngleSigns = () =>
    page.$$eval('lowpoly-sphere', (spheres) =>
      [spheres[0], spheres.at(-1)].map(({ yaw, pitch }) =>
        [yaw, pitch].map((angle) => Math.sign(Math.round(angle)) || 0),
      ),
    );
  await page.mouse.move(...(await getCenter(page, 'fieldset')));
  assert.deepEqual(await getAngleSigns(), [
    [1, 1],
    [-1, -1],
  ]);
  await pressKeys(page, 'Tab', 'Tab', 'ArrowRight');
  await waitForText(page, 'output', 'You picked Tide.');
  assert.deepEqual(await getAngleSigns(), [
    [1, 0],
    [-1, -1],
  ]);
});

test("the logo wall's result stays in view on a phone", async () => {
  const page = await openExample('logos/', { width: 360, height: 640 });
  await page.click('label:last-child input');
  await waitForText(page, 'output', 'You picked Key.');
  const { y } = await (await page.$('output')).boundingBox();
  assert.ok((await page.evaluate(() => scrollY)) > 100 && y >= 0 && y < 640);
});

test('a click raises and colours a tile, and a drag does not', async () => {
  const page = await openExample('board/', REDUCED_MOTION);
  await page.click('button');
  const [x, y] = await getCenter(page, 'canvas');
  await page.mouse.move(x - 60, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y, { steps: 4 });
  await page.mouse.up();
  await waitForText(page, 'output', '0 of 492 tiles are land.');

  const countPixels = async (predicate) => {
    const { data } = decodePng(
      Buffer.from((await page.$eval('canvas', (c) => c.toDataURL())).split(',')[1], 'base64'),
    );
    return data.filter(
      (_, index) => index % 4 === 0 && predicate(...data.subarray(index, index + 4)),
    ).length;
  };
  const isGreen = (red, green, blue) => green > blue + 10 && green > red;
  const isOpaque = (...rgba) => rgba[3] === 255;
  await waitForFrames(page);
  assert.equal(await countPixels(isGreen), 0);
  const flatArea = await countPixels(isOpaque);
  // Near the limb, where a raised tile extends the silhouette.
  await page.mouse.click(x + 0.97 * Math.sqrt(flatArea / Math.PI), y);
  await waitForText(page, 'output', '1 of 492 tiles are land.');
  await waitUntil(async () => assert.ok((await countPixels(isGreen)) > 100));
  assert.ok((await countPixels(isOpaque)) > flatArea + 100);
});

test('the board is edited by keyboard, and a wide brush includes the neighbours', async () => {
  const page = await openExample('board/', REDUCED_MOTION);
  await page.click('button');
  await page.click('[type=checkbox]');
  await page.focus('canvas');
  await pressKeys(page, 'Enter');
  await waitForText(page, 'output', '7 of 492 tiles are land.');
  await pressKeys(page, ...Array(5).fill('ArrowRight'), 'Enter');
  await waitForText(page, 'output', '14 of 492 tiles are land.');
});

/** Returns the number on the face nearest the viewer, from the projected faces' normals. */
async function getFrontNumber(page) {
  const { yaw, pitch, roll, faceLabels } = await page.$eval(
    'lowpoly-sphere',
    (die) => die.sphere.options,
  );
  const { faces } = await projectFaces({ frequency: 1, yaw, pitch, roll });
  const [front] = faces.toSorted((a, b) => b.normal[2] - a.normal[2]);
  return { number: parseInt(faceLabels[front.face]), facing: front.normal[2], pitch, roll };
}

test('the die turns to each number, and opposite faces sum to 21', async () => {
  const page = await openExample('d20/', REDUCED_MOTION);
  const poses = [];
  await page.focus('#roll');
  for (let number = 1; number <= 20; number++) {
    await pressKeys(page, 'Tab', 'Enter');
    await waitForText(page, 'output', `It’s ${number}`);
    assert.equal((await getFrontNumber(page)).number, number);
    poses[number] = await page.$eval('lowpoly-sphere', ({ sphere }) => [
      sphere.options.yaw,
      sphere.options.pitch,
    ]);
  }
  for (let number = 1; number <= 10; number++) {
    const [[yaw, pitch], [oppositeYaw, oppositePitch]] = [poses[number], poses[21 - number]];
    assert.ok(Math.abs(pitch + oppositePitch) < 0.1);
    assert.ok(Math.cos(((yaw - oppositeYaw) * Math.PI) / 180) < -0.999);
  }
});

test('a roll tumbles, and lands upright on the announced number', async () => {
  const page = await openExample('d20/');
  await page.click('#roll');
  assert.equal(await page.$eval('output', ({ value }) => value), '');
  await page.waitForFunction(() => document.querySelector('output').value);
  const { number, facing, pitch, roll } = await getFrontNumber(page);
  await waitForText(page, 'output', `It’s ${number}`);
  // A label's up is north, so it is upright when north is.
  assert.ok(facing > 0.999 && Math.cos((pitch * Math.PI) / 180) > 0 && Math.abs(roll % 360) < 0.01);
});

test('the die announces the front face after a drag, during or after a roll', async () => {
  const page = await openExample('d20/');
  const [x, y] = await getCenter(page, 'lowpoly-sphere');
  for (const isRolling of [false, true]) {
    if (isRolling) await page.click('#roll');
    await page.mouse.move(x - 70, y);
    await page.mouse.down();
    await page.mouse.move(x + 70, y + 30, { steps: 4 });
    await waitForFrames(page, 10);
    await page.mouse.up();
    await waitUntil(async () => {
      const { number, facing } = await getFrontNumber(page);
      assert.equal(await page.$eval('output', ({ value }) => value), `It’s ${number}`);
      assert.ok(facing < 0.9999);
    });
  }
});

test('the orb flows, and its relief follows the level at a steady size', async () => {
  const page = await openExample('orb/');
  const getOptions = () => page.$eval('lowpoly-sphere', ({ sphere }) => sphere.options);
  const { noisePhase } = await getOptions();
  await waitUntil(async () => assert.ok((await getOptions()).noisePhase > noisePhase + 0.1));

  await page.focus('[type=range]');
  const seaLevelRadii = [];
  for (const [key, expectedRelief] of [
    ['Home', 0.04],
    ['End', 0.3],
  ]) {
    await pressKeys(page, 'ArrowRight', 'ArrowLeft', key);
    await waitUntil(async () =>
      assert.ok(Math.abs((await getOptions()).relief - expectedRelief) < 1e-3),
    );
    seaLevelRadii.push(
      await page.$eval(
        'lowpoly-sphere',
        ({ sphere }) => sphere.project([1, 0, 0]).x - sphere.project([0, 0, 0]).x,
      ),
    );
  }
  assert.ok(Math.abs(seaLevelRadii[1] / seaLevelRadii[0] - 1) < 0.02, `${seaLevelRadii}`);
});
