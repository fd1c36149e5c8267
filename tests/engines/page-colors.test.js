// Colours that depend on the page's CSS stay current, however the page changes them.
/* global target, sphere, theme, other, readCenter, awaitFrames, lib */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeEngines, TARGETS } from './harness.js';

const [RED, LIME, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
/** Each is red, and blue under `DARK_THEME`. */
const PAGE_COLORS = ['var(--c)', 'currentColor', 'var(--text)', 'light-dark(red, blue)'];
const DARK_THEME = '--c: blue; color: blue; color-scheme: dark';
const STYLE = `<style>
  * { transition: none !important; animation: none !important }
  :where(#theme) { --c: red; color: red }
  body { --text: currentColor }
  #other, #theme.dark, :checked ~ #theme { ${DARK_THEME} }
</style>`;
const createPage = (markup) =>
  `${STYLE}<input type="checkbox"><div id="theme">${markup}</div><div id="other"></div>`;

/** Each applies the declarations of `DARK_THEME`. */
const THEME_CHANGES = {
  'a class': () => theme.classList.add('dark'),
  'a new style sheet': (declarations) =>
    document.head.insertAdjacentHTML('beforeend', `<style>#theme { ${declarations} }</style>`),
  'a CSSOM edit': (declarations) =>
    void document.styleSheets[0].insertRule(`#theme { ${declarations} }`),
  'a pseudo-class': () => void (document.querySelector('input').checked = true),
  'a move': () => other.append(target),
  'a change under a hidden ancestor': async () => {
    theme.hidden = true;
    await awaitFrames();
    theme.className = 'dark';
    await awaitFrames();
    theme.hidden = false;
  },
  'a change under content-visibility: hidden': async () => {
    theme.style.contentVisibility = 'hidden';
    await awaitFrames();
    theme.className = 'dark';
    await awaitFrames();
    theme.style.contentVisibility = '';
  },
};

await describeEngines((browser) => {
  const waitForColor = (expected, label) =>
    browser.waitForValue(() => readCenter(target), expected, label);

  for (const [kind, markup] of Object.entries(TARGETS)) {
    for (const [name, changeTheme] of Object.entries(THEME_CHANGES)) {
      test(`${kind}: follows ${name}`, async () => {
        for (const color of PAGE_COLORS) {
          await browser.openSphere(createPage(markup), { color });
          await waitForColor(RED, color);
          await browser.run(changeTheme, DARK_THEME);
          await waitForColor(BLUE, color);
          assert.deepEqual(await browser.getMessages(), []);
        }
      });
    }

    test(`${kind}: a theme change sends no transition or animation event to ancestors`, async () => {
      await browser.openSphere(createPage(markup), { color: 'currentColor' });
      await browser.run(() => {
        window.eventTypes = [];
        for (const type of Object.keys(HTMLElement.prototype)) {
          if (/^on(transition|animation)/.test(type)) {
            theme.addEventListener(type.slice(2), () => window.eventTypes.push(type));
          }
        }
        sphere.set({ edgeColor: 'var(--c)', edges: 'visible' });
        theme.className = 'dark';
      });
      await browser.waitForValue(() => sphere.toSvg().includes('#0000ff'), true);
      assert.deepEqual(await browser.run(() => awaitFrames(5).then(() => window.eventTypes)), []);
    });

    test(`${kind}: the style reads of a theme change are linear in the number of colours`, async () => {
      const faceColors = Array.from({ length: 180 }, (_, face) => `var(--c, rgb(${face} 0 0))`);
      await browser.openSphere(createPage(markup), { frequency: 3, faceColors, yaw: 5, pitch: 3 });
      await browser.run(() => {
        const { getComputedStyle } = window;
        window.readCount = 0;
        window.getComputedStyle = (element) => (window.readCount++, getComputedStyle(element));
        theme.className = 'dark';
      });
      await waitForColor(BLUE);
      const readCount = await browser.run(() => awaitFrames(5).then(() => window.readCount));
      assert.ok(readCount < 20 * faceColors.length, `${readCount} reads`);
    });

    test(`${kind}: system colours follow color-scheme`, async () => {
      await browser.openSphere(createPage(markup), { color: 'CanvasText' });
      await waitForColor([0, 0, 0]);
      await browser.run(() => void (theme.style.colorScheme = 'dark'));
      const computed = await browser.run(() => {
        const sample = theme.appendChild(document.createElement('b'));
        sample.style.color = 'CanvasText';
        return getComputedStyle(sample).color.match(/\d+/g).map(Number);
      });
      assert.ok(computed[0] > 200);
      await waitForColor(computed);
    });

    test(`${kind}: an undefined variable keeps its colour, and the others still update`, async () => {
      await browser.openSphere(createPage(markup), { color: 'var(--c)' });
      await browser.run(async () => {
        theme.style.setProperty('--edge', 'red');
        sphere.set({ edgeColor: 'var(--edge)' });
        await awaitFrames();
        theme.style.removeProperty('--edge');
        await awaitFrames();
        theme.style.setProperty('--c', 'lime');
      });
      await waitForColor(LIME);
    });
  }

  test('an element applies a variable that is defined after it starts', async () => {
    await browser.openSphere(createPage(TARGETS.element), { color: 'var(--late)' });
    await browser.run(() => theme.style.setProperty('--late', 'lime'));
    await waitForColor(LIME);
    assert.equal((await browser.getMessages()).length, 1);
  });

  test('an export right after a theme change has the new colour, even while hidden', async () => {
    await browser.openSphere(createPage(TARGETS.canvas), { color: 'var(--c)' });
    const [actual, expected] = await browser.run(() => {
      Object.assign(theme, { hidden: true, className: 'dark' });
      const svg = sphere.toSvg();
      sphere.set({ color: 'blue' });
      return [svg, sphere.toSvg()];
    });
    assert.equal(actual, expected);
  });

  test('contrast-color() works wherever CSS supports it', async (context) => {
    await browser.openSphere(createPage(TARGETS.canvas));
    if (!(await browser.run(() => CSS.supports('color', 'contrast-color(navy)'))))
      return context.skip();
    const colors = await browser.run(async () => {
      sphere.set({ color: 'contrast-color(navy)' });
      sphere.render();
      const { data } = await lib.renderPixels({
        width: 1,
        opacity: 0,
        background: 'contrast-color(navy)',
      });
      return [readCenter(target), [...data]];
    });
    assert.deepEqual(colors, [
      [255, 255, 255],
      [255, 255, 255, 255],
    ]);
  });

  test('out-of-gamut and translucent colours match Node', async () => {
    async function parseColors(colors) {
      const { renderPixels } = await import('lowpoly-sphere');
      const images = colors.map((background) => renderPixels({ width: 1, opacity: 0, background }));
      return (await Promise.all(images)).map(({ data }) => [...data]);
    }
    const colors = [
      'oklch(100% 0.3 30)',
      'oklch(0% 0.3 30)',
      'oklab(1 -0.2 0.1)',
      'lch(100 90 140)',
      'lab(0 80 -60)',
      'color(display-p3 0 1 0)',
      'color(srgb 1.2 -0.2 none)',
      'oklch(70% 0.15 250 / 0.02)',
      'color-mix(in oklch, oklch(100% 0.3 30), white 10%)',
    ];
    await browser.openHtml('');
    const [inNode, inPage] = [await parseColors(colors), await browser.run(parseColors, colors)];
    assert.deepEqual(inNode[0], [255, 151, 119, 255]);
    colors.forEach((color, index) => {
      const isClose = inNode[index].every(
        (value, channel) => Math.abs(value - inPage[index][channel]) <= 1,
      );
      assert.ok(isClose, `${color}: ${inNode[index]} in Node, ${inPage[index]} in the page`);
    });
  });
});
