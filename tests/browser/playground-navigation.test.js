// Moving through the playground: history, scrolling, the keyboard and touch.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getText, openPlayground, PHONE, waitForFigure } from '../support/playground.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();

const waitForTitle = (page, title) =>
  page.waitForFunction((title) => document.title.startsWith(title), {}, title);

test('reload, Back and Forward restore the scroll position', async () => {
  const page = await openPlayground(site, 'light', PHONE);
  const getTop = (selector) => page.$eval(selector, (e) => e.getBoundingClientRect().top);
  async function scrollToHeading(selector) {
    await page.$eval(selector, (heading) => heading.scrollIntoView());
    await waitForFrames(page, 3);
    const expectedTop = await getTop(selector);
    return () =>
      waitUntil(async () => assert.ok(Math.abs((await getTop(selector)) - expectedTop) < 3));
  }

  // The readouts of drawn figures add height, which a reload does not restore.
  await waitForFigure(page, 'cosine');
  const assertFirstPosition = await scrollToHeading('h2:nth-of-type(3)');
  await page.reload();
  await waitForTitle(page, 'Diffuse light');
  await assertFirstPosition();

  await page.tap('.contents-button');
  await page.tap('#contents [href="#shading"]');
  await waitForTitle(page, 'Phong shading');
  assert.equal(await page.$('#contents:popover-open'), null);
  assert.deepEqual(await page.evaluate(() => [scrollY, document.activeElement.tagName]), [0, 'H1']);
  const assertSecondPosition = await scrollToHeading('h2:nth-of-type(2)');

  await page.goBack();
  await waitForTitle(page, 'Diffuse light');
  await assertFirstPosition();
  await page.goForward();
  await waitForTitle(page, 'Phong shading');
  await assertSecondPosition();

  await page.tap('.brand');
  await page.waitForSelector('.cards');
  await page.goBack();
  await waitForTitle(page, 'Phong shading');
  await assertSecondPosition();

  await page.evaluate(() => (location.hash = 'unknown'));
  await page.waitForSelector('.notice');
  assert.deepEqual(page.errors, []);
});

test('the first Tab stop skips to the content, and keeps the route', async () => {
  const page = await openPlayground(site, 'camera');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const state = await page.evaluate(() => [location.hash, document.activeElement.tagName]);
  assert.deepEqual(state, ['#camera', 'H1']);
});

/** Swipes by `dx`, `dy` from a point `fractionX` of the way across `element`. */
async function swipe(page, element, dx, dy, fractionX = 0.5) {
  const box = await element.boundingBox();
  const [x, y] = [box.x + fractionX * box.width, box.y + box.height / 2];
  await page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= 10; step++) {
    await page.touchscreen.touchMove(x + (dx * step) / 10, y + (dy * step) / 10);
    await waitForFrames(page, 1);
  }
  // A pause before release, so that the scroll has no inertia.
  await waitForFrames(page, 12);
  await page.touchscreen.touchEnd();
  await waitForFrames(page);
}

const getScrollY = (page) => page.evaluate(() => scrollY);
const getSliderValues = (figure) =>
  figure.$$eval('[type=range]', (inputs) => inputs.map((input) => input.valueAsNumber));

test('a scroll that starts on a slider or a figure changes neither', async () => {
  const page = await openPlayground(site, 'camera', PHONE);
  const figure = await waitForFigure(page, 'rotation');
  const initialValues = await getSliderValues(figure);
  const slider = await figure.$('[type=range]');
  for (const element of [slider, await figure.$('.image')]) {
    const scrollY = await getScrollY(page);
    await swipe(page, element, 0, -80, 0.85);
    assert.ok((await getScrollY(page)) > scrollY);
    assert.deepEqual(await getSliderValues(figure), initialValues);
  }

  await swipe(page, slider, 40, 0);
  assert.ok((await getSliderValues(figure))[0] > 60, 'a horizontal drag moves the slider');
  const { x, y, height } = await slider.boundingBox();
  await page.touchscreen.tap(x + 20, y + height / 2);
  await waitUntil(async () => assert.ok((await getSliderValues(figure))[0] < -100));
});

test('the vertical drag that a caption names moves the light, not the page', async () => {
  const page = await openPlayground(site, 'light', PHONE);
  const figure = await waitForFigure(page, 'orbit');
  const [[azimuth, elevation], scrollY] = [await getSliderValues(figure), await getScrollY(page)];
  await swipe(page, await figure.$('.image'), 0, 60);
  assert.deepEqual(await getSliderValues(figure), [azimuth, elevation - 30]);
  assert.equal(await getScrollY(page), scrollY);
});

test('a swipe rotates a figure, and a tap picks a face', async () => {
  const page = await openPlayground(site, 'corners', PHONE);
  const figure = await waitForFigure(page, 'indices');
  const image = await figure.$('.image');
  const overlay = await image.evaluate(({ innerHTML }) => innerHTML);
  await swipe(page, image, 120, 0, 0.3);
  assert.notEqual(await image.evaluate(({ innerHTML }) => innerHTML), overlay);
  await image.tap();
  await waitUntil(async () => assert.notEqual(await getText(figure, 'dt'), 'Face 1'));
});
