// Hotspots, location queries, marker events and the clock of pulses.
/* global awaitFrames, element, sphere */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getDiffRatio, getPixel, takeScreenshot } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import {
  getEvents,
  measureActivity,
  NO_ACTIVITY,
  openElement,
  openSphere,
} from './instrumentation.js';

const site = await useSite();

/** The orthographic projection onto a 300 px image, whose sphere has a radius of 135 px. */
function projectOrthographic(latitude, longitude, yaw = 0, scale = 1) {
  const [phi, lambda] = [latitude, longitude + yaw].map((degrees) => (degrees * Math.PI) / 180);
  return [150 + 135 * Math.cos(phi) * Math.sin(lambda), 150 - 135 * Math.sin(phi)].map(
    (pixels) => scale * pixels,
  );
}

function assertNear(actual, expected, tolerance = 0.6) {
  const isNear = actual.every((value, axis) => Math.abs(value - expected[axis]) <= tolerance);
  assert.ok(isNear, `${actual} is not ${expected}`);
}

const createHtml = (attributes = '') => `
  <lowpoly-sphere spin="0" frequency="30" projection="orthographic" ${attributes}
      markers='[{ "id": "a", "latitude": -20, "longitude": 30 }]'>
    <a id="marker" slot="hotspot" data-marker="a" href="#clicked">Marker</a>
    <button id="far" slot="hotspot" data-latitude="0" data-longitude="170">Far</button>
    <span id="near" slot="hotspot" data-latitude="40" data-longitude="-10">Near</span>
    <p>Fallback</p>
  </lowpoly-sphere>`;

const getCenter = (page, selector) =>
  page.$eval(selector, (hotspot) => {
    const { x, y, width, height } = hotspot.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });

const getVisibleIds = (page) =>
  page.$$eval('[slot]', (all) =>
    all
      .filter((hotspot) => hotspot.checkVisibility({ visibilityProperty: true }))
      .map(({ id }) => id),
  );

for (const worker of ['', 'worker']) {
  test(`hotspots follow the view and the size by each render event: ${worker || 'page'}`, async () => {
    const page = await openElement(site, createHtml(worker));
    assertNear(await getCenter(page, '#marker'), projectOrthographic(-20, 30));
    assertNear(await getCenter(page, '#near'), projectOrthographic(40, -10));
    assert.deepEqual(await getVisibleIds(page), ['marker', 'near']);

    const [center, facing] = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const far = document.querySelector('#far');
          element.addEventListener('render', () => {
            const { x, y, width, height } = far.getBoundingClientRect();
            resolve([
              [x + width / 2, y + height / 2],
              getComputedStyle(far).getPropertyValue('--facing'),
            ]);
          });
          element.yaw = -110;
        }),
    );
    assertNear(center, projectOrthographic(0, 170, -110));
    assertNear([Number(facing)], [0.5], 0.01);
    assert.deepEqual(await getVisibleIds(page), ['marker', 'far']);

    await page.evaluate(() => (element.style.width = '150px'));
    await waitUntil(async () =>
      assertNear(await getCenter(page, '#far'), projectOrthographic(0, 170, -110, 0.5)),
    );
    assert.deepEqual(page.errors, []);
  });
}

test('a visible hotspot takes clicks and focus, a hidden one neither, and drags pass between them', async () => {
  const page = await openElement(site, `${createHtml('drag="object"')}<input id="after">`);
  const focusedIds = [];
  for (let step = 0; step < 3; step++) {
    await page.keyboard.press('Tab');
    focusedIds.push(await page.evaluate(() => document.activeElement.id));
  }
  assert.deepEqual(focusedIds, ['', 'marker', 'after']);
  await page.mouse.click(...projectOrthographic(-20, 30));
  await waitUntil(() => assert.ok(page.url().endsWith('#clicked')));
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(120, 200, { steps: 3 });
  assert.ok((await page.evaluate(() => element.yaw)) > 5);
});

test('hotspots are added, edited and removed live, and an invalid one is reported once', async () => {
  const page = await openElement(site, createHtml());
  const location = await page.evaluate(() => {
    const face = element.sphere.getFaceAt({ lat: 10, lng: 50 });
    element.insertAdjacentHTML(
      'beforeend',
      `<i id="face" slot="hotspot" data-face="${face}">Face</i><i slot="hotspot" data-marker="typo">?</i>`,
    );
    document.querySelector('#far').dataset.longitude = '0';
    document.body.append(document.querySelector('#near'));
    return element.sphere.getFaceLocation(face);
  });
  await waitForFrames(page);
  assertNear([location.latitude, location.longitude], [10, 50], 2);
  assertNear(
    await getCenter(page, '#face'),
    projectOrthographic(location.latitude, location.longitude),
  );
  assertNear(await getCenter(page, '#far'), [150, 150]);
  assert.equal(await page.$eval('#near', (removed) => removed.style.cssText), '');
  await page.evaluate(() => (element.zoom = 4));
  const errors = await getEvents(page, 'error');
  assert.deepEqual(
    errors.map(({ option }) => option),
    ['marker'],
  );
  // The others are now outside the image.
  assert.deepEqual(await getVisibleIds(page), ['far', 'near']);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
});

test('without WebAssembly, hotspots are readable and do not overlap', async () => {
  const prepare = (page) => page.evaluateOnNewDocument(() => delete window.WebAssembly);
  const page = await openElement(site, createHtml(), { prepare });
  assert.deepEqual(await getVisibleIds(page), ['marker', 'far', 'near']);
  const boxes = await page.$$eval('[slot]', (all) =>
    all.map((hotspot) => hotspot.getBoundingClientRect().toJSON()),
  );
  assert.ok(boxes[0].right <= boxes[1].left && boxes[1].right <= boxes[2].left);
});

test('projectLocation and pickLocation are inverses, inside the padding of the canvas', async () => {
  const html = '<canvas style="width: 300px; height: 300px; padding: 10px 20px"></canvas>';
  const page = await openSphere(
    site,
    { frequency: 30, projection: 'orthographic' },
    { html, deviceScaleFactor: 2 },
  );
  const { point, picked, face, high, miss, codes } = await page.evaluate(() => {
    const point = sphere.projectLocation({ type: 'Point', coordinates: [330, 25] });
    const getErrorOption = (call) => {
      try {
        call();
      } catch (error) {
        return error.option;
      }
    };
    return {
      point,
      picked: sphere.pickLocation(point.x, point.y),
      face: sphere.getFaceAt({ lat: '25', lon: -30 }),
      high: sphere.projectLocation({ latitude: 0, longitude: 100, altitude: 0.1 }),
      miss: sphere.pickLocation(21, 11),
      codes: [
        () => sphere.projectLocation({ latitude: 91, longitude: 0 }),
        () => sphere.projectLocation('Paris'),
        () => sphere.getFaceAt([1, 2]),
        () => sphere.getFaceLocation(-1),
      ].map(getErrorOption),
    };
  });
  assertNear([point.x - 20, point.y - 10], projectOrthographic(25, -30));
  assertNear([picked.latitude, picked.longitude], [25, -30], 0.01);
  assert.deepEqual([picked.face, picked.marker, picked.country, miss], [face, null, null, null]);
  assert.ok(point.visible && high.visible && high.x > 20 + 150 + 140);
  assert.deepEqual(codes, ['latitude', 'location', 'location', 'face']);
});

for (const worker of [false, true]) {
  test(`marker events name the marker, and skip hidden ones: worker=${worker}`, async () => {
    const markers = [
      { latitude: 0, longitude: 180 },
      { id: 7, latitude: 30, longitude: 30 },
      { latitude: -30, longitude: -30 },
    ];
    const page = await openSphere(site, {
      worker,
      markers,
      frequency: 10,
      projection: 'orthographic',
    });
    await page.evaluate(() => {
      window.log = [];
      for (const type of ['markerhover', 'markerclick']) {
        sphere.addEventListener(type, ({ detail }) =>
          window.log.push([type, detail.marker, detail.index]),
        );
      }
    });
    for (const point of [projectOrthographic(30, 30), [150, 150], projectOrthographic(-30, -30)]) {
      await page.mouse.move(...point);
      await waitForFrames(page);
      await page.mouse.click(...point);
    }
    assert.deepEqual(await page.evaluate(() => window.log), [
      ['markerhover', 7, 1],
      ['markerclick', 7, 1],
      ['markerhover', null, null],
      ['markerhover', 2, 2],
      ['markerclick', 2, 2],
    ]);
    const point = projectOrthographic(30, 30);
    assert.equal(await page.evaluate((point) => sphere.pickLocation(...point).marker, point), 7);
  });

  test(`a pulse animates until it is paused: worker=${worker}`, async () => {
    const markers = [{ latitude: 0, longitude: 0, size: 30, color: 'red', pulse: true }];
    const page = await openSphere(site, { worker, markers });
    const first = await takeScreenshot(page);
    assert.deepEqual(getPixel(first, 150, 150), [255, 0, 0, 255]);
    await waitUntil(async () => assert.ok(getDiffRatio(await takeScreenshot(page), first, 2) > 0));
    await page.focus('canvas');
    await page.keyboard.press('Space');
    const renderCount = await page.evaluate(async () => {
      await awaitFrames(3);
      await sphere.settled();
      let count = 0;
      sphere.addEventListener('render', () => count++);
      await awaitFrames(5);
      return count;
    });
    assert.equal(renderCount, 0);
  });
}

test('reduced motion stills pulses and arcs', async () => {
  const prepare = (page) =>
    page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const location = { latitude: 0, longitude: 0 };
  const options = {
    markers: [{ ...location, pulse: true }],
    arcs: [{ from: location, to: { latitude: 40, longitude: 40 }, duration: 1000 }],
  };
  assert.deepEqual(
    await measureActivity(await openSphere(site, options, { prepare })),
    NO_ACTIVITY,
  );
});
