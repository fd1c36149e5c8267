// The globe examples in each browser engine, in a 360 px frame and with WebGL disabled.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { createDocument, startServer } from '../support/site.js';
import { waitUntil } from '../support/wait.js';
import { DRIVERS } from './drivers.js';

const PAGE_SETUP = `<script>
  window.errors = [];
  addEventListener('error', (event) => errors.push(event.message ?? 'error event'), true);
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
  console.error = (message) => errors.push(String(message));
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (type, ...rest) {
      return type === '2d' ? getContext.call(this, type, ...rest) : null;
    };
  }
</script>`;

const server = await startServer();
after(server.close);
for (const name of ['offices', 'choropleth']) {
  const html = readFileSync(`examples/${name}/index.html`, 'utf8');
  server.routes.set(`/examples/${name}/`, { body: html.replace('<head>', `<head>${PAGE_SETUP}`) });
  const frame = `<iframe src="/examples/${name}/" width="360" height="560" style="border: 0"></iframe>`;
  server.routes.set(`/${name}`, { body: createDocument(frame) });
}

for (const [engine, startDriver] of Object.entries(DRIVERS)) {
  describe(engine, () => {
    let driver;
    before(async () => (driver = await startDriver()));
    after(() => driver?.close());

    /** Calls `script` with the example's globe and window. */
    const runInExample = (script, ...args) =>
      driver.run(
        (source, ...args) =>
          frames[0].eval(source)(frames[0].document.querySelector('lowpoly-sphere'), ...args),
        `(${script})`,
        ...args,
      );

    async function openExample(name) {
      await driver.open(server.url + name);
      await waitUntil(async () => assert.ok(await runInExample((globe) => Boolean(globe.sphere))));
    }

    async function assertFitsWithoutErrors() {
      const state = await runInExample(() => [
        window.errors,
        document.documentElement.scrollWidth <= innerWidth,
      ]);
      assert.deepEqual(state, [[], true]);
    }

    test('the office list flies to a city, whose label then shows at the centre', async () => {
      await openExample('offices');
      const getLabel = (globe) => {
        const label = globe.querySelector('[data-marker=sydney]');
        const [box, globeBox] = [label, globe].map((element) => element.getBoundingClientRect());
        const offsetX = box.x + box.width / 2 - globeBox.x - globeBox.width / 2;
        return { isVisible: 'visible' in label.dataset, isCentered: Math.abs(offsetX) < 2 };
      };
      assert.equal((await runInExample(getLabel)).isVisible, false);
      await runInExample(() => document.querySelector('li [data-marker=sydney]').click());
      await waitUntil(async () => {
        assert.deepEqual(await runInExample(getLabel), { isVisible: true, isCentered: true });
      });
      await assertFitsWithoutErrors();
    });

    test('the choropleth colours a country by its value, and reports it on a click', async () => {
      await openExample('choropleth');
      const algeria = { latitude: 27, longitude: 2 };
      const getColor = (globe, location) => {
        const { x, y } = globe.sphere.projectLocation(location);
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        const canvas = globe.shadowRoot.querySelector('canvas');
        const scale = canvas.width / globe.clientWidth;
        context.drawImage(canvas, x * scale - 3, y * scale - 3, 6, 6, 0, 0, 1, 1);
        return [...context.getImageData(0, 0, 1, 1).data];
      };
      // Its life expectancy, 76.5, is in a blue class; its income, 13,434, in a pink one.
      await waitUntil(async () => {
        const [red, , blue] = await runInExample(getColor, algeria);
        assert.ok(blue > red + 30);
      });
      await runInExample(() => document.querySelector('[value=income]').click());
      await waitUntil(async () => {
        const [red, , blue] = await runInExample(getColor, algeria);
        assert.ok(red > blue + 20);
      });
      const point = await runInExample((globe, location) => {
        const [{ x, y }, box] = [
          globe.sphere.projectLocation(location),
          globe.getBoundingClientRect(),
        ];
        return [Math.round(box.x + x), Math.round(box.y + y)];
      }, algeria);
      await driver.drag(point, point);
      await waitUntil(async () => {
        const readout = await runInExample(() => document.querySelector('output').value);
        assert.match(readout, /^13,434 /);
      });
      await assertFitsWithoutErrors();
    });
  });
}
