// The editor reports errors with their line, and recovers from a hang, in each engine.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { PLAYGROUND } from '../support/playground.js';
import { waitUntil } from '../support/wait.js';
import { describeEngines } from './harness.js';

const IMPORT = 'import { createMesh } from "lowpoly-sphere";';
const ERRORS = [
  ['1;\nlet = = 2;\n3;', /^Line 2: SyntaxError/],
  ['1;\n2;\nmissing();', /^Line 3: ReferenceError/],
  ['setTimeout(() => {\nnull.x;\n});', /^Line 2: TypeError/],
  [`${IMPORT}\n\n\nawait createMesh({ frequncy: 2 });`, /^Line 4: .*frequncy/],
  ['1;\nthrow "x";\n3;', /^Line 2: Uncaught x$/],
  ['1;\n2;\nPromise.reject({ code: 7 });\n4;', /^Line 3: Uncaught { code: 7 }$/],
  // The loop guard's closing brace must not appear.
  ['1;\nwhile (false) foo(1,;\n3;', /^Line 2: SyntaxError[^}]*$/],
  ['1;\nfor (const a of []) a +', /^Line 2: SyntaxError[^}]*$/],
];
const HANGS = [
  '1;\nwhile (true) {}',
  '1;\nwhile (true) await 0;',
  '1;\nconst spin = () => void Promise.resolve().then(spin);\nspin();',
];

await describeEngines((browser) => {
  before(async () => {
    await browser.openHtml('');
    await browser.open(`${await browser.run(() => location.origin)}${PLAYGROUND}#corners`);
  });

  /** Replaces the code of a workbench by a paste, runs it, and waits for matching output. */
  async function assertOutput(code, part, pattern, selector = '.workbench:not(.exercise)') {
    await waitUntil(() =>
      browser.run((selector) => {
        document.querySelector(selector).scrollIntoView();
        document.querySelector(`${selector} .cm-content`).focus();
      }, selector),
    );
    await browser.run(
      (selector, code) => {
        const editor = document.querySelector(`${selector} .cm-content`);
        editor.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', ctrlKey: true }));
        const clipboardData = { getData: () => code };
        editor.dispatchEvent(Object.assign(new Event('paste'), { clipboardData }));
        document.querySelector(`${selector} .primary`).click();
      },
      selector,
      code,
    );
    const readText = (selector) => document.querySelector(selector).textContent;
    await waitUntil(async () => {
      assert.match(await browser.run(readText, `${selector} ${part}`), pattern, code);
    });
  }

  test('the console prints values as they are', () =>
    assertOutput(
      'console.log([NaN, 1 / 0, undefined], new Map([["a", 1n]]), new Set([null]))',
      '.log',
      /^\[NaN, Infinity, undefined\] Map { "a" => 1n } Set \[null\]\n$/,
    ));

  test('errors have their line', async () => {
    for (const [code, pattern] of ERRORS) await assertOutput(code, '.error-message', pattern);
  });

  test('a hang times out, and the next run works', async () => {
    for (const code of HANGS) {
      await assertOutput(code, '.error-message', /^Line 2: TimeoutError/);
      await assertOutput('console.log("recovered")', '.log', /^recovered\n$/);
    }
  });

  test('an exercise recovers from a hang, and passes', async () => {
    const header = 'function createIcosahedronVertices() {\n';
    await assertOutput(`${header}for (;;); }`, '.error-message', /^Line 2: Timeout/, '.exercise');
    const readSolution = () => document.querySelector('.solution code').textContent;
    await assertOutput(await browser.run(readSolution), '.verdict', /^Correct/, '.exercise');
  });
});
