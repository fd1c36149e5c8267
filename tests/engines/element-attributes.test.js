// Attributes and properties as people and frameworks write them.
/* global element */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { optionTable } from 'lowpoly-sphere';
import { describeEngines, SCRIPT_TAG } from './harness.js';

await describeEngines((browser) => {
  async function openElement(html) {
    await browser.openHtml(SCRIPT_TAG + html);
    await browser.run(
      async () => void (await (window.element = document.querySelector('lowpoly-sphere')).ready),
    );
  }

  test('a misspelt attribute fires one error that names the intended one', async () => {
    await openElement('<lowpoly-sphere colour="red" frequncy="3"></lowpoly-sphere>');
    await browser.run(async () => {
      element.setAttribute('colour', 'blue');
      element.setAttribute('light-azimut', '5');
      await null;
      element.remove();
      await new Promise(requestAnimationFrame);
      document.body.append(element);
      await element.ready;
      element.setAttribute('edge-colour', 'red');
    });
    assert.deepEqual(await browser.getErrorCodes(), Array(4).fill('unknown-option'));
    const messages = await browser.getMessages();
    [
      /colour.*color/,
      /frequncy.*frequency/,
      /light-azimut\b.*light-azimuth/,
      /edge-colour.*edge-color/,
    ].forEach((pattern, index) => assert.match(messages[index], pattern));
  });

  test("global attributes and frameworks' attributes cause no message", async () => {
    const attributes =
      'id class style title role slot part lang dir is name ref key itemprop tabindex data-color aria-label onclick x-data hx-get v-cloak _ngcontent-c1 :color @click wire:key loading';
    await openElement(`<lowpoly-sphere ${attributes}></lowpoly-sphere>`);
    assert.deepEqual(await browser.getErrorCodes(), []);
  });

  test('an empty string restores the default, as when Preact removes a prop', async () => {
    await openElement(
      '<lowpoly-sphere frequency="5" color="red" shape="box" decal="A" palette="red" pattern="sides"></lowpoly-sphere>',
    );
    const options = optionTable.filter(
      ({ name, default: value }) => name !== 'alt' && typeof value !== 'boolean',
    );
    const values = await browser.run(
      (names) => {
        for (const name of names) element[name] = '';
        return names.map((name) => element[name]);
      },
      options.map(({ name }) => name),
    );
    assert.deepEqual(
      values,
      options.map((option) => option.default),
    );
    assert.deepEqual(await browser.getErrorCodes(), []);

    const kept = await browser.run(() => {
      element.setAttribute('scaffold', '');
      element.alt = '';
      return [element.scaffold, element.alt];
    });
    assert.deepEqual(kept, [true, '']);
  });

  test('an empty string after a boolean property, which is Preact removing it, restores the default', async () => {
    await openElement('<lowpoly-sphere></lowpoly-sphere>');
    const values = await browser.run(() =>
      ['', true, '', false, ''].map((scaffold) => Object.assign(element, { scaffold }).scaffold),
    );
    assert.deepEqual(values, [true, true, false, false, false]);
  });

  test('a later change retries a rejected value at once and in a microtask, and never copies an oversized image', async () => {
    await openElement('<lowpoly-sphere></lowpoly-sphere>');
    const counts = await browser.run(async () => {
      const counts = { reads: 0, copies: 0 };
      const data = new Uint8Array(4 * 5000);
      element.decal = {
        get width() {
          counts.reads++;
          return 5000;
        },
        height: 1,
        data,
      };
      await element.sphere.settled();
      counts.reads = 0;
      window.Uint8Array = new Proxy(Uint8Array, {
        construct(target, args) {
          counts.copies += args[0] === data;
          return new target(...args);
        },
      });
      element.yaw = 10;
      await null;
      return counts;
    });
    assert.deepEqual(counts, { reads: 2, copies: 0 });
  });

  test('a palette with the solid pattern logs one message that names the cause', async () => {
    await openElement('<lowpoly-sphere palette="red, blue"></lowpoly-sphere>');
    assert.deepEqual(await browser.getErrorCodes(), []);
    const [message, ...others] = await browser.getMessages();
    assert.match(message, /palette has no effect while pattern is "solid"/);
    assert.deepEqual(others, []);
  });
});
