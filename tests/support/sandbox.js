// Drives the sandbox page as a user would.
import { clickButton, PLAYGROUND, withReducedMotion } from './playground.js';
import { createDocument, waitForFrames } from './site.js';

/** Returns a linear congruential generator of integers in [0, bound). */
export function createRandom(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/** Captures clipboard writes in `globalThis.copiedText` and downloads in `globalThis.download`. */
function interceptOutput() {
  if (!navigator.clipboard) return;
  navigator.clipboard.writeText = async (text) => void (globalThis.copiedText = text);
  HTMLAnchorElement.prototype.click = async function () {
    const bytes = await (await fetch(this.href)).bytes();
    globalThis.download = { name: this.download, base64: bytes.toBase64() };
  };
}

export const waitForSandbox = (page) => page.waitForSelector('article:not(.stale) .workspace');

/** Opens the sandbox with empty storage, or with `storage` as its localStorage. */
export async function openSandbox(site, link, { scheme, storage = {}, ...viewport } = {}) {
  const page = await site.open(`${PLAYGROUND}#sandbox${link === undefined ? '' : `/${link}`}`, {
    width: 800,
    height: 700,
    ...viewport,
    async prepare(page) {
      await withReducedMotion(scheme).prepare(page);
      await page.evaluateOnNewDocument(interceptOutput);
      site.routes.set('/empty.html', { body: createDocument('') });
      await page.goto(`${site.url}empty.html`);
      await page.evaluate((entries) => {
        localStorage.clear();
        Object.assign(localStorage, entries);
      }, storage);
    },
  });
  await waitForSandbox(page);
  return page;
}

/** Runs `navigate`, and waits until the sandbox has been rebuilt. */
export async function navigateAndWait(page, navigate) {
  await page.$eval('article', (article) => article.classList.add('stale'));
  await navigate();
  await waitForSandbox(page);
}

export const followLink = (page, link) =>
  navigateAndWait(page, () => page.evaluate((link) => (location.hash = `sandbox/${link}`), link));

export const goBack = (page) => navigateAndWait(page, () => page.evaluate(() => history.back()));

export const reloadPage = (page) => navigateAndWait(page, () => page.reload());

/** Clicks a copy button and returns the copied text. */
export async function copyText(page, label) {
  await page.evaluate(() => (globalThis.copiedText = undefined));
  await clickButton(page, label);
  return (await page.waitForFunction(() => globalThis.copiedText, { polling: 20 })).jsonValue();
}

/** Downloads the design in `format` and returns the file's bytes. */
export async function downloadFile(page, format) {
  await page.evaluate(() => (globalThis.download = undefined));
  await page.$eval(`[type=radio][value=${format}]`, (radio) => radio.click());
  await clickButton(page, 'Download');
  const result = await page.waitForFunction(
    () => globalThis.download ?? document.querySelector('.status.error-message')?.textContent,
  );
  const { base64 } = await result.jsonValue();
  if (!base64) throw new Error(await result.jsonValue());
  return Buffer.from(base64, 'base64');
}

/** Returns the preview as a PNG data URL. */
export async function getPreviewImage(page) {
  await waitForFrames(page, 2);
  return page.$eval('.preview canvas', (canvas) => canvas.toDataURL());
}

/** Opens the tab that contains the control of the option `name`, and returns its row's selector. */
export async function revealOption(page, name) {
  const selector = `[data-option=${name}]`;
  await page.$eval(selector, (row) => {
    const { tab } = row.closest('[data-tab]').dataset;
    document.querySelector(`.options [type=radio][value=${tab}]`).click();
  });
  return selector;
}

async function replaceFocusedText(page, text) {
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.keyboard.sendCharacter(text);
}

/** Types into an option's text field, and leaves it uncommitted. */
export async function typeOption(page, name, text) {
  await page.focus(`${await revealOption(page, name)} :is([type=text], textarea)`);
  await replaceFocusedText(page, text);
}

/** Types into an option's text field and commits it. */
export async function setOption(page, name, text) {
  await typeOption(page, name, text);
  await page.evaluate(() => document.activeElement.blur());
}

/** Returns the text field values of the overridden options, by name. */
export const getOverrides = (page) =>
  page.$$eval('.option.changed', (rows) =>
    Object.fromEntries(
      rows.map((row) => {
        const field = row.querySelector('[type=text], textarea, select');
        return [row.dataset.option, field?.value ?? String(row.querySelector('input').checked)];
      }),
    ),
  );

export async function typeCode(page, code) {
  await page.$eval('.workbench', (element) => element.scrollIntoView());
  await (await page.waitForSelector('.cm-content')).focus();
  await replaceFocusedText(page, code);
}

/** Returns the editor's text without its line breaks. */
export const getCode = (page) =>
  page.$eval('.source', (source) =>
    (source.querySelector('.cm-content') ?? source).textContent.replaceAll('\n', ''),
  );
