// The sandbox's persistence and its JavaScript snippet in each browser engine.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { encodeShareLink, PLAYGROUND } from '../support/playground.js';
import { startServer } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { DRIVERS } from './drivers.js';

const [server, otherOrigin] = [await startServer(), await startServer()];
after(() => [server, otherOrigin].forEach(({ close }) => close()));

const FREQUENCY_FIELD = '[data-option=frequency] [type=text]';

for (const [engine, startDriver] of Object.entries(DRIVERS)) {
  test(`${engine}: an edit survives a reload and Back, and its snippet runs elsewhere`, async (t) => {
    const driver = await startDriver();
    t.after(() => driver.close());
    const waitForFrequency = (expected) =>
      waitUntil(async () => {
        const readField = (selector) =>
          document.querySelector(`article:not(.stale) .changed${selector}`)?.value;
        assert.equal(await driver.run(readField, FREQUENCY_FIELD), expected);
      });
    const clickButton = (label) =>
      driver.run((label) => {
        [...document.querySelectorAll('button')]
          .find(({ textContent }) => textContent === label)
          .click();
      }, label);

    const link = encodeShareLink({ options: { frequency: 3, color: 'red' } });
    await driver.open(new URL(`${PLAYGROUND}#sandbox/${link}`, server.url).href);
    await waitForFrequency('3');
    await driver.run((selector) => {
      Object.assign(document.querySelector(selector), { value: '5' }).dispatchEvent(
        new Event('input'),
      );
      document.querySelector('article').classList.add('stale');
      setTimeout(() => location.reload());
    }, FREQUENCY_FIELD);
    await waitForFrequency('5');
    await clickButton('Beach ball');
    await waitForFrequency('12');
    await driver.run(() => history.back());
    await waitForFrequency('5');

    await driver.run(() => {
      navigator.clipboard.writeText = async (text) => void (globalThis.copiedText = text);
    });
    await clickButton('JavaScript');
    const snippet = await waitUntil(() => driver.run(() => globalThis.copiedText.toString()));
    otherOrigin.routes.set('/', { body: `<!doctype html>${snippet}` });
    await driver.open(otherOrigin.url);
    await waitUntil(async () => {
      const [red, green] = await driver.run(() => {
        const canvas = document.querySelector('canvas');
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        context.drawImage(canvas, -Math.floor(canvas.width / 2), -Math.floor(canvas.height / 2));
        return [...context.getImageData(0, 0, 1, 1).data];
      });
      assert.ok(red > green + 100);
    });
  });
}
