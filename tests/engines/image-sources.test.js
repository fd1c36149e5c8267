// The values that image options accept, and how their loads start, fail and end.
/* global target, sphere, readCenter, readImage, lib */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { encodePng } from '../support/image.js';
import { waitUntil } from '../support/wait.js';
import { describeEngines, TARGETS } from './harness.js';

const [RED, WHITE, BLUE] = [
  [255, 0, 0],
  [255, 255, 255],
  [0, 0, 255],
];
const RED_PNG = {
  type: 'image/png',
  body: encodePng({ width: 1, height: 1, data: [...RED, 255] }),
};

/** Starts a server that never responds, and counts its open requests. */
async function startStalledServer(context) {
  const state = { openCount: 0 };
  const server = createServer((_, response) => {
    state.openCount++;
    response.on('close', () => state.openCount--);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}/` });
}

await describeEngines((browser) => {
  const openBlueSphere = (options, kind = 'canvas') =>
    browser.openSphere(TARGETS[kind], { color: 'blue', frequency: 8, ...options });
  /** Sets `decal`, and returns the centre pixel and the counts of white, dark and red pixels. */
  const renderDecal = (decal) =>
    browser.run(async (decal) => {
      sphere.set({ decal });
      await sphere.settled();
      const { data } = readImage(target);
      const counts = { white: 0, dark: 0, red: 0 };
      for (let offset = 0; offset < data.length; offset += 4) {
        const [red, green, blue, alpha] = data.subarray(offset, offset + 4);
        if (alpha < 255) continue;
        if (Math.min(red, green, blue) > 220) counts.white++;
        if (Math.max(red, green, blue) < 40) counts.dark++;
        if (red > 220 && green + blue < 40) counts.red++;
      }
      return { center: readCenter(target), ...counts };
    }, decal);
  for (const path of [
    '/red.png',
    '/favicon.ico',
    '/a.JFIF?v=2',
    '/a.bmp',
    '/lazy.png',
    '/a.apng',
    '/api/avatar/42',
  ]) {
    browser.routes.set(path, RED_PNG);
  }

  test('url() and every image extension mean an image', async () => {
    await openBlueSphere();
    for (const decal of [
      'favicon.ico',
      'a.JFIF?v=2',
      'a.bmp',
      'a.apng#x',
      'url(api/avatar/42)',
      ' URL( "api/avatar/42" ) ',
      "url('red.png')",
    ]) {
      await renderDecal(null);
      assert.deepEqual((await renderDecal(decal)).center, RED, decal);
    }
    assert.deepEqual(await browser.getMessages(), []);
  });

  test('a quoted string is text, and other path-like text is drawn with one message', async () => {
    await openBlueSphere();
    assert.deepEqual(await renderDecal('"I"'), await renderDecal('I'));
    for (const decal of ['"red.png"', "'/red.png'", '"AC/DC"', 'Hi there']) {
      const { white, red } = await renderDecal(decal);
      assert.ok(white > 50 && red === 0, decal);
    }
    assert.deepEqual(await browser.getMessages(), []);
    assert.ok((await renderDecal('api/avatar/42')).white > 20);
    await renderDecal('api/avatar/42');
    const messages = await browser.getMessages();
    assert.equal(messages.length, 1);
    assert.ok(
      ['url(api/avatar/42)', '"api/avatar/42"'].every((form) => messages[0].includes(form)),
    );
  });

  test('a number is text, and the length limit counts grapheme clusters', async () => {
    await openBlueSphere();
    for (const number of [8, 0])
      assert.deepEqual(await renderDecal(number), await renderDecal(`${number}`));
    for (const cluster of ['👨‍👩‍👧‍👦', '🇰🇪', '👍🏽', 'e\u0301']) {
      await renderDecal(cluster.repeat(40));
      await assert.rejects(renderDecal(cluster.repeat(41)), /40/);
    }
  });

  test('right-to-left text ends on the left', async () => {
    await openBlueSphere();
    // U+200F, the right-to-left mark, forces the trailing punctuation into the right-to-left run.
    const [actual, expected] = await browser.run(() =>
      ['שלום!', 'שלום!\u200f'].map(
        (decal) => (sphere.set({ decal }), sphere.render(), target.toDataURL()),
      ),
    );
    assert.ok(actual === expected);
  });

  test('text contrasts with the colours under it', async () => {
    for (const options of [
      { pattern: 'sides', palette: 'white' },
      { pattern: 'beachball', palette: 'snow', shading: 'smooth', ambient: 1 },
      { frequency: 1, faceColors: Array(20).fill('lightyellow') },
      { pattern: 'beachball', palette: 'white, blue' },
    ]) {
      await openBlueSphere(options);
      assert.ok((await renderDecal('Hi')).dark > 300, JSON.stringify(options));
    }
    await openBlueSphere({ color: 'white', pattern: 'sides', palette: 'blue' });
    assert.deepEqual((await renderDecal('I')).center, WHITE);
    await browser.run(() => sphere.set({ palette: 'yellow' }));
    assert.deepEqual((await renderDecal('I')).center, [17, 17, 17]);
  });

  for (const [name, createSource] of Object.entries({
    'a hidden, lazy <img>': () => {
      document.body.insertAdjacentHTML('beforeend', '<img hidden loading="lazy" src="/lazy.png">');
      return document.body.lastChild;
    },
    "a bundler's { src, width, height }": () => ({ src: '/api/avatar/42', width: 1, height: 1 }),
    'a VideoFrame that is closed right after set': () => {
      const context = new OffscreenCanvas(4, 4).getContext('2d');
      Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, 4, 4);
      return new VideoFrame(context.canvas, { timestamp: 0 });
    },
  })) {
    test(`${name} loads`, async () => {
      await openBlueSphere();
      await browser.run(`() => {
        const decal = (${createSource})();
        sphere.set({ decal });
        decal.close?.();
      }`);
      await browser.waitForValue(() => readCenter(target), RED);
    });
  }

  for (const [name, supersede] of Object.entries({
    'another decal': () => void (target.decal = 'I'),
    removal: () => target.remove(),
  })) {
    test(`${name} aborts a stalled load and settles the promises that wait for it`, async (context) => {
      const server = await startStalledServer(context);
      await openBlueSphere({}, 'element');
      await browser.run((url) => {
        target.decal = url;
        Promise.allSettled([sphere.settled(), sphere.toPng(), target.toPng()]).then(
          () => (window.isSettled = true),
        );
      }, server.url);
      await waitUntil(() => assert.equal(server.openCount, 1));
      await browser.run(supersede);
      await browser.waitForValue(() => !!window.isSettled, true);
      await waitUntil(() => assert.equal(server.openCount, 0));
      assert.deepEqual(await browser.getMessages(), []);
    });
  }

  test('another decal aborts the stalled load of a hidden, lazy <img>', async (context) => {
    const server = await startStalledServer(context);
    await openBlueSphere();
    await browser.run((url) => {
      document.body.insertAdjacentHTML('beforeend', `<img hidden loading="lazy" src="${url}">`);
      sphere.set({ decal: document.body.lastChild });
    }, server.url);
    await waitUntil(() => assert.equal(server.openCount, 1));
    await renderDecal('I');
    await waitUntil(() => assert.equal(server.openCount, 0));
  });

  test('a PNG and an SVG load under a policy that allows images and no fetch', async () => {
    browser.routes.set('/red.svg', {
      type: 'image/svg+xml',
      body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0" fill="red"/></svg>',
    });
    for (const policy of ["img-src 'self'", "img-src 'self'; connect-src 'none'"]) {
      await browser.openSphere(TARGETS.canvas, {}, { 'Content-Security-Policy': policy });
      for (const decal of ['/red.png', '/red.svg']) {
        await renderDecal(null);
        assert.deepEqual((await renderDecal(decal)).center, RED, `${decal}, ${policy}`);
      }
    }
  });

  test('setting a URL that failed again retries it', async () => {
    const path = `/late-${browser.engine}.png`;
    await openBlueSphere();
    assert.deepEqual((await renderDecal(path)).center, BLUE);
    browser.routes.set(path, RED_PNG);
    assert.deepEqual((await renderDecal(path)).center, RED);
  });

  test('a large image is minified without aliasing', async () => {
    // One white column in five, which averages to 51.
    const data = new Uint8Array(4 * 2500 ** 2).map((_, index) =>
      index % 4 === 3 || (index >> 2) % 5 === 0 ? 255 : 0,
    );
    browser.routes.set('/stripes.png', {
      type: 'image/png',
      body: encodePng({ width: 2500, height: 2500, data }),
    });
    await openBlueSphere();
    for (const createSource of [
      () => '/stripes.png',
      async () => createImageBitmap(await (await fetch('/stripes.png')).blob()),
    ]) {
      await browser.run(`async () => void (window.source = await (${createSource})())`);
      const row = await browser.run(async () => {
        const { data } = await lib.renderPixels({
          width: 100,
          shading: 'none',
          decal: window.source,
        });
        return Array.from({ length: 40 }, (_, x) => data[4 * (50 * 100 + 30 + x)]);
      });
      assert.ok(
        row.every((value) => Math.abs(value - 51) <= 12),
        String(row),
      );
    }
  });
});
