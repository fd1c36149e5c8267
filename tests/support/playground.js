// Helpers for the playground's tests.
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../../scripts/playground/bundle-options.ts';
import { decodePng } from './image.js';

export const PLAYGROUND = '/www/playground/index.html';
export const PHONE = { width: 360, height: 720, hasTouch: true };

/** Bundles one of the playground's modules as the build does, and imports it into Node. */
export async function importPlayground(path) {
  const { outputFiles } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: [`www/playground/${path}`],
    alias: Object.fromEntries(
      Object.keys(BUNDLE_OPTIONS.alias).map((name) => [name, import.meta.resolve(name)]),
    ),
    external: ['file:*'],
    minify: false,
    write: false,
  });
  const base64 = Buffer.from(outputFiles[0].text).toString('base64');
  return import(`data:text/javascript;base64,${base64}`);
}

/** Encodes a share link as the docs specify it, independently of the playground's encoder. */
export const encodeShareLink = (state) =>
  `1.${deflateSync(JSON.stringify(state)).toString('base64url')}`;

/** Returns page options that stop auto-rotation and select a colour scheme. */
export const withReducedMotion = (colorScheme = 'light') => ({
  prepare: (page) =>
    page.emulateMediaFeatures([
      { name: 'prefers-reduced-motion', value: 'reduce' },
      { name: 'prefers-color-scheme', value: colorScheme },
    ]),
});

export const getText = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const waitForText = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    {},
    selector,
    text,
  );

export const scrollIntoView = (element) =>
  element.evaluate((target) => target.scrollIntoView({ block: 'center' }));

/** Clicks the first button with this label inside `scope`, a page or an element handle. */
export const clickButton = (scope, label) =>
  scope.$$eval(
    'button',
    (buttons, label) => buttons.find((button) => button.textContent === label).click(),
    label,
  );

/** Scrolls the first workbench into view, and waits for its editor and for `state`, if given. */
export async function waitForWorkbench(page, state, selector = '.workbench:not(.exercise)') {
  const workbench = await page.waitForSelector(selector);
  await scrollIntoView(workbench);
  await page.waitForSelector(`${selector} .cm-content`);
  if (state) await page.waitForSelector(`${selector}[data-state=${state}]`);
  return workbench;
}

export async function replaceCode(page, code, selector = '.workbench:not(.exercise)') {
  await page.focus(`${selector} .cm-content`);
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.keyboard.sendCharacter(code);
}

const AXE_SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Returns the accessibility violations that axe finds, excluding the sandboxed iframes. */
export async function findAxeViolations(page) {
  await page.evaluate(AXE_SOURCE);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ iframes: false, resultTypes: ['violations'] }),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Opens a page of the playground in `site`, and waits until it is built. */
export async function openPlayground(site, fragment, options) {
  const page = await site.open(`${PLAYGROUND}#${fragment}`, { ...withReducedMotion(), ...options });
  await page.waitForFunction(() => document.title.includes('·'));
  return page;
}

/** Scrolls the figure `name` into view, and waits until it is drawn. */
export async function waitForFigure(page, name) {
  const figure = await page.$(`[data-figure=${name}]`);
  await scrollIntoView(figure);
  await page.waitForSelector(`[data-figure=${name}][aria-busy=false]`);
  return figure;
}

/** Returns the pixels of a canvas handle. */
export async function readCanvas(canvas) {
  const url = await canvas.evaluate((element) => element.toDataURL());
  return decodePng(Buffer.from(url.split(',')[1], 'base64'));
}
