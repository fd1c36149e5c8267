/* global element, axe, awaitFrames */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { optionTable } from 'lowpoly-sphere';
import { decodePng, getPixel, takeScreenshot, getDiffRatio } from '../support/image.js';
import { useSite, waitForFrames } from '../support/site.js';
import {
  SCRIPT_TAG,
  getEvents,
  NO_ACTIVITY,
  openElement,
  measureActivity,
} from './instrumentation.js';

const site = await useSite();

const createMarkup = (attributes = '', children = '') =>
  `<lowpoly-sphere spin="0" ${attributes}>${children}</lowpoly-sphere>`;
const RED = 'color="red" shading="none" renderer="pixels"';

test('by default the element is 300 × 300, auto-rotates and fires ready', async () => {
  const page = await openElement(site, '<lowpoly-sphere></lowpoly-sphere>');
  assert.deepEqual(
    await page.evaluate(() => [element.offsetWidth, element.offsetHeight]),
    [300, 300],
  );
  assert.ok((await measureActivity(page)).draws >= 5);
  assert.equal((await getEvents(page, 'ready')).length, 1);
  await page.evaluate(() => element.pause());
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  await page.evaluate(() => element.play());
  assert.ok((await measureActivity(page)).draws >= 5);
  assert.deepEqual(page.errors, []);
});

test('every option is a property, and an attribute that is observed', async () => {
  const page = await openElement(site, createMarkup());
  const observed = await page.evaluate(() => element.constructor.observedAttributes);
  for (const { name, default: initial } of optionTable) {
    assert.ok(observed.includes(name.replace(/[A-Z]/g, '-$&').toLowerCase()), name);
    if (name !== 'spin')
      assert.deepEqual(await page.evaluate((name) => element[name], name), initial, name);
  }
});

test('attribute parsing accepts case, spaces and units, and removing one restores the default', async () => {
  const attributes =
    'shape="OctaSphere" frequency=" 4 " yaw="30deg" opacity="50%" scaffold="false" uv lightAzimuth="5"';
  const page = await openElement(site, createMarkup(attributes));
  const readProperties = () =>
    page.evaluate(() => [
      element.shape,
      element.frequency,
      element.yaw,
      element.opacity,
      element.scaffold,
      element.uv,
      element.lightAzimuth,
    ]);
  assert.deepEqual(await readProperties(), ['octasphere', 4, 30, 0.5, false, true, 5]);
  await page.evaluate(() =>
    element.getAttributeNames().forEach((name) => name === 'spin' || element.removeAttribute(name)),
  );
  assert.deepEqual(await readProperties(), ['icosphere', 2, 0, 1, false, false, 30]);
});

test('var() and currentColor follow the page as its theme changes', async () => {
  const html = `<div style="--brand: red; color: blue">${createMarkup('color="var(--brand)" background="currentColor" shading="none"')}</div>`;
  const page = await openElement(site, html);
  const captureColors = async () => {
    await waitForFrames(page, 5);
    const image = await takeScreenshot(page);
    return [getPixel(image, 150, 150), getPixel(image, 2, 2)].map((rgba) =>
      rgba.slice(0, 3).join(),
    );
  };
  assert.deepEqual(await captureColors(), ['255,0,0', '0,0,255']);
  await page.$eval('div', (parent) => parent.style.setProperty('--brand', 'lime'));
  assert.deepEqual(await captureColors(), ['0,255,0', '0,0,255']);
  await page.$eval('div', (parent) => (parent.style.color = 'black'));
  assert.deepEqual(await captureColors(), ['0,255,0', '0,0,0']);
});

test('an invalid value keeps the image, and fires and logs one error that names the attribute', async () => {
  const page = await openElement(site, createMarkup('edges="all" edge-width="3"'));
  const before = await takeScreenshot(page);
  await page.evaluate(() => element.setAttribute('edge-width', 'thick'));
  await page.evaluate(() => element.setAttribute('seed', '5'));
  const errors = await getEvents(page, 'error');
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /^(?=.*edge-width)(?=.*100)(?=.*thick)/);
  assert.deepEqual(page.errors, [`lowpoly-sphere: ${errors[0].message}`]);
  assert.equal(getDiffRatio(await takeScreenshot(page), before), 0);
});

test('an invalid attribute does not affect the others, and the order of changes does not matter', async () => {
  const page = await openElement(
    site,
    createMarkup('shape="teapot" color="blurple" frequency="3"'),
  );
  assert.equal((await getEvents(page, 'error')).length, 2);
  assert.equal(await page.evaluate(() => element.frequency), 3);
  await page.evaluate(() => Object.assign(element, { method: 'recursive', frequency: 4 }) && null);
  await page.evaluate(
    () => Object.assign(element, { faceColors: Array(20).fill('red'), frequency: 1 }) && null,
  );
  await page.evaluate(
    () => Object.assign(element, { frequency: 2, faceColors: Array(80).fill('red') }) && null,
  );
  assert.deepEqual(
    await page.evaluate(() => [element.method, element.frequency, element.faceColors.length]),
    ['recursive', 2, 80],
  );
  assert.equal((await getEvents(page, 'error')).length, 2);
});

test('it sizes like an image, and its fallback has the same box', async () => {
  const styles = {
    'width: 100px': [100, 100],
    'height: 80px': [80, 80],
    'width: 200px; height: 50px': [200, 50],
    'width: 50%; aspect-ratio: 4': [400, 100],
    'max-width: 120px': [120, 120],
  };
  const sizes = `[...document.querySelectorAll('lowpoly-sphere')].map((element) => [element.offsetWidth, element.offsetHeight, element.offsetTop])`;
  const elements = Object.keys(styles).map((style) =>
    createMarkup(`style="${style}"`, '<svg width="900" height="900"></svg>'),
  );
  const page = await openElement(
    site,
    `${elements.join('')}<script>window.early = ${sizes}</script>`,
    {
      deviceScaleFactor: 2,
    },
  );
  const late = await page.evaluate(sizes);
  assert.deepEqual(
    late.map((box) => box.slice(0, 2)),
    Object.values(styles),
  );
  assert.deepEqual(await page.evaluate(() => window.early), late);
  const bitmaps = await page.$$eval('lowpoly-sphere >>> canvas', (all) =>
    all.map(({ width, height }) => [width / 2, height / 2]),
  );
  assert.deepEqual(bitmaps, Object.values(styles));
});

test('width and height attributes size it, unless CSS does', async () => {
  const page = await openElement(
    site,
    `<style>.wide { width: 250px }</style>${createMarkup('width="120"')}`,
  );
  const measureWithAttribute = (name, value) =>
    page.evaluate(
      (name, value) => (
        element.setAttribute(name, value),
        [element.offsetWidth, element.offsetHeight]
      ),
      name,
      value,
    );
  assert.deepEqual(await measureWithAttribute('id', 'first'), [120, 120]);
  assert.deepEqual(await measureWithAttribute('height', '60px'), [120, 60]);
  assert.deepEqual(await measureWithAttribute('class', 'wide'), [250, 60]);
});

test('like an image, it does not widen a narrow grid column', async () => {
  const cell = `<div>${createMarkup('style="width: 100%"')}</div>`;
  const html = `<div style="display: grid; grid-template-columns: 1fr 1fr">${cell}${cell}</div>`;
  const page = await openElement(site, html, { width: 360 });
  assert.deepEqual(
    await page.evaluate(() => [element.offsetWidth, element.offsetHeight]),
    [180, 180],
  );
});

test('it survives moving, cloning, removal and adoption by another document', async () => {
  const page = await openElement(
    site,
    `${createMarkup('shading="none"')}<div></div><iframe width="320" height="320"></iframe>`,
    { height: 700 },
  );
  const outcome = await page.evaluate(async () => {
    element.color = 'red';
    const { sphere } = element;
    sphere.set({ yaw: 25 });
    document.querySelector('div').append(element);
    await awaitFrames();
    const isSameSphere = element.sphere === sphere;

    const clone = element.cloneNode();
    document.body.prepend(clone);
    await clone.ready;

    element.remove();
    await awaitFrames();
    const sphereWhileDetached = element.sphere;
    document.querySelector('iframe').contentDocument.body.append(element);
    await element.ready;
    await awaitFrames();
    return [isSameSphere, clone.color, sphereWhileDetached, element.yaw, element.offsetHeight];
  });
  assert.deepEqual(outcome, [true, 'red', null, 25, 300]);
  const image = await takeScreenshot(page);
  assert.deepEqual(
    [getPixel(image, 150, 150), getPixel(image, 160, 470)],
    [
      [255, 0, 0, 255],
      [255, 0, 0, 255],
    ],
  );
  assert.deepEqual(page.errors, []);
});

test('properties set before the script loads apply, and loading it twice is harmless', async () => {
  const early = `<script>document.querySelector('lowpoly-sphere').frequency = 5</script>`;
  const module = `<script type="module">import 'lowpoly-sphere/element'</script>`;
  const page = await site.openHtml(
    createMarkup('frequency="3"') + early + SCRIPT_TAG + SCRIPT_TAG + module,
  );
  const faces = await page.$eval('lowpoly-sphere', async (element) => {
    await element.ready;
    const first = element.sphere.stats.faces;
    element.frequency = 1;
    return [first, element.sphere.stats.faces];
  });
  assert.deepEqual(faces, [500, 20]);
  assert.deepEqual(page.errors, []);
});

test('hidden at first, it does no work until it becomes visible', async () => {
  const page = await openElement(site, `<lowpoly-sphere hidden ${RED}></lowpoly-sphere>`);
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  await page.evaluate(() => (element.hidden = false));
  await waitForFrames(page);
  assert.deepEqual(getPixel(await takeScreenshot(page), 150, 150), [255, 0, 0, 255]);
  await page.evaluate(() => (document.body.style.visibility = 'hidden'));
  assert.deepEqual(await measureActivity(page), NO_ACTIVITY);
  await page.evaluate(() => (document.body.style.visibility = ''));
  assert.ok((await measureActivity(page)).draws >= 5);
});

test('its children show until the first frame', async () => {
  // One script, because the parser may yield for a frame between an element and a later script.
  const script = `<script>document.write('${createMarkup('', '<p>Fallback</p>')}');
    window.early = document.querySelector('p').checkVisibility()</script>`;
  const page = await openElement(site, script);
  assert.deepEqual(await page.$eval('p', (child) => [window.early, child.checkVisibility()]), [
    true,
    false,
  ]);
});

test('it fires the events of its sphere, and exports its view as PNG and SVG', async () => {
  const page = await openElement(site, createMarkup(`${RED} drag="object" alt="A <red> ball"`), {
    deviceScaleFactor: 2,
  });
  await page.mouse.click(150, 140);
  await page.keyboard.press('ArrowRight');
  assert.equal((await getEvents(page, 'faceclick')).length, 1);
  assert.equal((await getEvents(page, 'viewchange'))[0].yaw, 10);
  assert.ok((await getEvents(page, 'facehover')).length > 0);

  const png = decodePng(
    await page.evaluate(async () => [
      ...new Uint8Array(await (await element.toPng()).arrayBuffer()),
    ]),
  );
  assert.deepEqual([png.width, getPixel(png, 300, 290)], [600, [255, 0, 0, 255]]);
  const svg = await page.evaluate(async () => {
    const { documentElement: svg } = new DOMParser().parseFromString(
      await element.toSvg(),
      'image/svg+xml',
    );
    return [svg.getAttribute('width'), svg.querySelector('title').textContent];
  });
  assert.deepEqual(svg, ['300', 'A <red> ball']);
});

test('a pending export survives a change of worker, and rejects once the element is detached', async () => {
  const page = await openElement(site, createMarkup());
  const [svg, errorName] = await page.evaluate(async () => {
    const svg = element.toSvg();
    element.worker = true;
    await svg;
    const png = element.toPng();
    element.remove();
    return [await svg, await png.catch(({ name }) => name)];
  });
  assert.match(svg, /^<svg/);
  assert.match(errorName, /Error$/);
});

test('it is named by alt, shows its focus, and axe finds no violation', async () => {
  const html = `<main><h1>Spheres</h1>${createMarkup('alt="A planet"')}${createMarkup('alt=""')}<lowpoly-sphere></lowpoly-sphere></main>`;
  const page = await openElement(site, html);
  const getImageNames = ({ role, name, children = [] }) =>
    role === 'image' ? [name] : children.flatMap(getImageNames);
  const [named, unnamed, ...rest] = getImageNames(await page.accessibility.snapshot());
  assert.deepEqual([named, rest], ['A planet', []]);
  assert.match(unnamed, /sphere/i);

  const first = await page.$('lowpoly-sphere');
  const before = await takeScreenshot(first);
  await page.keyboard.press('Tab');
  assert.ok(await page.evaluate(() => document.activeElement === element));
  assert.ok(getDiffRatio(await takeScreenshot(first), before, 50) > 0.005);

  await page.addScriptTag({ url: '/node_modules/axe-core/axe.min.js' });
  const violations = await page.evaluate(async () =>
    (await axe.run()).violations.map(({ id }) => id),
  );
  assert.deepEqual(violations, []);
});
