// What every lesson must satisfy. Lessons, figures and controls are discovered from the pages.
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import {
  findAxeViolations,
  openPlayground,
  PHONE,
  waitForFigure,
  withReducedMotion,
} from '../support/playground.js';
import { useSite, waitForFrames } from '../support/site.js';
import { waitUntil } from '../support/wait.js';

const site = await useSite();
const SLUGS = globSync('www/playground/lessons/*.md').map((path) => basename(path, '.md'));

/** Serialises the images of a figure, without its readout. */
const serializeImages = (figure) =>
  figure.$$eval('canvas, svg', (parts) => parts.map((p) => p.toDataURL?.() ?? p.innerHTML).join());

const getControlLayout = (figure) =>
  figure.$$eval('input', (inputs) => inputs.map((e) => `${e.offsetLeft},${e.offsetTop}`).join(' '));

const getControlValues = (figure) =>
  figure.$$eval('input', (inputs) => inputs.map(({ value, checked }) => [value, checked]));

async function operateByKeyboard(page, control) {
  const key = await control.evaluate((element) => {
    element.focus({ preventScroll: true });
    if (element.type === 'range') return element.value === element.max ? 'PageDown' : 'PageUp';
    return element.matches('.viewport') ? 'ArrowRight' : 'Space';
  });
  await page.keyboard.press(key);
}

/** Returns the symbols of `figure` that the section's prose lacks, or has in another colour. */
function findMismatchedSymbols(figure) {
  const section = [figure];
  const isHeading = (element) => !element || element.matches('h2');
  while (!isHeading(section[0].previousElementSibling)) {
    section.unshift(section[0].previousElementSibling);
  }
  while (!isHeading(section.at(-1).nextElementSibling)) {
    section.push(section.at(-1).nextElementSibling);
  }
  const identifiers = section
    .filter((element) => !element.matches('.exercise'))
    .flatMap((element) => [...element.querySelectorAll('mi')]);
  return [...figure.querySelectorAll('text.symbol')]
    .filter((label) => {
      const matches = identifiers.filter(({ textContent }) => textContent === label.textContent);
      const { fill } = getComputedStyle(label);
      return !matches.length || matches.some((match) => getComputedStyle(match).color !== fill);
    })
    .map(({ textContent }) => textContent);
}

for (const [index, slug] of SLUGS.toSorted().entries()) {
  test(`${slug}: every control changes its figure, and symbols match their marks`, async () => {
    const page = await openPlayground(site, slug, {
      ...PHONE,
      ...withReducedMotion(index % 2 ? 'dark' : 'light'),
    });
    assert.ok((await page.$('.formula math')) && (await page.$('.rust .tok-keyword')));
    assert.ok(await page.$('.exercise + .pager'), 'the lesson ends with an exercise');

    const names = await page.$$eval('figure', (all) => all.map(({ dataset }) => dataset.figure));
    assert.ok(names.length >= 2);
    for (const name of names) {
      const figure = await waitForFigure(page, name);
      assert.deepEqual(await figure.evaluate(findMismatchedSymbols), [], name);
      const [layout, values] = [await getControlLayout(figure), await getControlValues(figure)];
      // Radio buttons are last: an octasphere, for one, looks the same from the back and the side.
      const controls = [
        ...(await figure.$$('.viewport[tabindex], input:not([type=radio]), .controls button')),
        ...(await figure.$$('[type=radio]:not(:checked)')),
      ];
      assert.ok(controls.length > 0);
      for (const [controlIndex, control] of controls.entries()) {
        const description = `${name}, control ${controlIndex}`;
        const before = await serializeImages(figure);
        await operateByKeyboard(page, control);
        await waitUntil(async () => {
          await waitForFrames(page);
          assert.equal(await figure.evaluate(({ ariaBusy }) => ariaBusy), 'false');
          assert.ok((await serializeImages(figure)) !== before, `${description} changed nothing`);
        });
        assert.equal(await getControlLayout(figure), layout, `${description} moved the controls`);
      }
      assert.doesNotMatch(await figure.evaluate((e) => e.innerHTML), /Error|NaN|undefined/, name);
      await figure.$eval('.reset-figure', (button) => button.click());
      assert.deepEqual(await getControlValues(figure), values, `${name} resets`);
    }

    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await findAxeViolations(page), []);
    assert.deepEqual(page.errors, []);
  });
}

test('the home page links to every lesson', async () => {
  const page = await openPlayground(site, '', PHONE);
  const links = await page.$$eval('.cards a', (all) => all.map(({ hash }) => hash.slice(1)));
  assert.deepEqual(links.toSorted(), SLUGS.toSorted());
  const released = 'corners subdivide frequency spacing shapes camera painter light shading speed';
  assert.deepEqual(links.slice(0, 10), released.split(' '));
  assert.deepEqual(await findAxeViolations(page), []);
});

test('off-screen figures request no frames, and the editor is not loaded', async () => {
  const responses = [];
  const page = await openPlayground(site, 'speed', {
    async prepare(page) {
      page.on('response', (response) => responses.push(response));
      await page.evaluateOnNewDocument(() => {
        const requestFrame = requestAnimationFrame;
        let requestCount = 0;
        globalThis.requestAnimationFrame = (callback) => (requestCount++, requestFrame(callback));
        globalThis.countFrameRequests = async () => {
          requestCount = 0;
          for (let frame = 0; frame < 10; frame++) await new Promise(requestFrame);
          return requestCount;
        };
      });
    },
  });
  await waitUntil(async () => {
    assert.equal(await page.evaluate(() => globalThis.countFrameRequests()), 0);
  });
  assert.equal(await page.$('[data-figure=benchmark][aria-busy], iframe'), null);
  const scripts = responses.filter((response) => response.url().endsWith('.js'));
  for (const script of scripts) assert.doesNotMatch(await script.text(), /cm-content/);
});
