import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import release from '../data/sandbox-0.1.0.json' with { type: 'json' };
import { encodePng } from '../support/image.js';
import { clickButton, encodeShareLink, getText } from '../support/playground.js';
import {
  copyText,
  createRandom,
  followLink,
  getCode,
  getOverrides,
  goBack,
  navigateAndWait,
  openSandbox,
  reloadPage,
  setOption,
  typeCode,
  typeOption,
  waitForSandbox,
} from '../support/sandbox.js';
import { startServer, useSite } from '../support/site.js';

const site = await useSite();

const DRAFT_KEY = 'lowpoly-sphere/draft/sandbox';

const parseLink = (link) =>
  JSON.parse(inflateSync(Buffer.from(link.split('1.').slice(1).join('1.'), 'base64url')));
const copyState = async (page) => parseLink((await copyText(page, 'Link')).split('#sandbox/')[1]);
const clickSandboxLink = (page) => navigateAndWait(page, () => page.click('nav [href="#sandbox"]'));
const waitForLinkInUrl = (page) =>
  page.waitForFunction(() => location.hash.startsWith('#sandbox/'));

test('links and drafts of release 0.1.0 open with every option and their code', async () => {
  const page = await openSandbox(site, undefined, { storage: release.localStorage });
  assert.equal((await copyState(page)).code, release.localStorage[DRAFT_KEY]);
  for (const [name, link] of Object.entries(release.links)) {
    await followLink(page, link);
    const expected = parseLink(link);
    // A palette that was typed as text is stored as a list.
    if (typeof expected.options.palette === 'string') {
      expected.options.palette = ['red', 'rgb(0, 128, 0)', 'gold'];
    }
    assert.deepEqual(await copyState(page), expected, name);
  }
  assert.deepEqual(page.errors, []);
});

test('edits survive an immediate reload or navigation', async () => {
  const page = await openSandbox(
    site,
    encodeShareLink({ options: { frequency: 3 }, code: '// old' }),
  );
  await typeCode(page, '// new');
  await typeOption(page, 'frequency', '5');
  await reloadPage(page);
  assert.deepEqual(await copyState(page), { options: { frequency: 5 }, code: '// new' });

  await typeOption(page, 'ambient', '0.9');
  await page.goto(`${site.url}empty.html`);
  await page.goBack();
  await waitForSandbox(page);
  assert.deepEqual(await getOverrides(page), { frequency: '5', ambient: '0.9' });
});

test('edits survive a reload that drops history.state and restores a stale URL', async () => {
  const page = await openSandbox(site, encodeShareLink({ options: { frequency: 3 } }));
  const staleUrl = page.url();
  await setOption(page, 'frequency', '5');
  await page.evaluate((url) => history.replaceState(null, '', url), staleUrl);
  await reloadPage(page);
  assert.deepEqual(await getOverrides(page), { frequency: '5' });
});

test('Undo and Back restore the design after a preset or the Sandbox link', async () => {
  const page = await openSandbox(site, encodeShareLink({ options: { frequency: 7 } }));
  await setOption(page, 'ambient', '0.9');
  const expected = { frequency: '7', ambient: '0.9' };
  for (const leave of [() => clickButton(page, 'Beach ball'), () => clickSandboxLink(page)]) {
    await leave();
    const replacement = await getOverrides(page);
    assert.notDeepEqual(replacement, expected);
    await clickButton(page, 'Undo');
    assert.deepEqual(await getOverrides(page), expected);
    await clickButton(page, 'Redo');
    assert.deepEqual(await getOverrides(page), replacement);
    await goBack(page);
    assert.deepEqual(await getOverrides(page), expected);
  }
});

test("a link never reads, replaces or deletes the user's own design", async () => {
  const page = await openSandbox(site, undefined, { storage: { [DRAFT_KEY]: '// own' } });
  await setOption(page, 'frequency', '6');
  await followLink(page, encodeShareLink({ options: { ambient: 0.5 } }));
  assert.deepEqual(await copyState(page), { options: { ambient: 0.5 } });
  await followLink(page, encodeShareLink({ options: {}, code: '// linked' }));
  await clickButton(page, 'Run');
  await typeCode(page, '// linked, edited');
  await setOption(page, 'frequency', '9');
  await clickButton(page, 'Reset');
  assert.deepEqual(await copyState(page), { options: { frequency: 9 } });
  assert.equal(await page.evaluate((key) => localStorage[key], DRAFT_KEY), '// own');
  await clickSandboxLink(page);
  assert.deepEqual(await copyState(page), { options: { frequency: 6 }, code: '// own' });
});

test('a seeded random walk of edits, reloads, links and Back loses nothing', async () => {
  const random = createRandom(Number(process.env.SEED ?? 18));
  const page = await openSandbox(site);
  // The model: one design for each history entry, and the user's own options and code.
  const entries = [{ options: {}, isLinked: false }];
  const own = { options: {}, code: undefined };
  const editOptions = (options) => {
    entries.at(-1).options = options;
    if (!entries.at(-1).isLinked) own.options = options;
  };
  const actions = {
    async setOption() {
      const [name, value] = [['frequency', 'pitch', 'spin'][random(3)], 6 + random(9)];
      await setOption(page, name, String(value));
      editOptions({ ...entries.at(-1).options, [name]: value });
    },
    async typeAndReload() {
      const alt = `text ${random(1000)}`;
      await typeOption(page, 'alt', alt);
      await reloadPage(page);
      editOptions({ ...entries.at(-1).options, alt });
    },
    async typeCode() {
      const code = `// ${random(1000)}`;
      await typeCode(page, code);
      (entries.at(-1).isLinked ? entries.at(-1) : own).code = code;
    },
    async editAndUndo() {
      await setOption(page, 'wrap', '0.5');
      if (random(2)) await reloadPage(page);
      await clickButton(page, 'Undo');
      editOptions(entries.at(-1).options);
    },
    async loadPreset() {
      await clickButton(page, 'Default');
      entries.push({ ...entries.at(-1) });
      editOptions({});
    },
    async followLink() {
      const state = { options: { diffuse: 1 + random(1000) / 1000 }, code: '// linked' };
      state.options.diffuse = Number(state.options.diffuse.toFixed(3));
      await followLink(page, encodeShareLink(state));
      entries.push({ ...state, isLinked: true });
    },
    async clickSandboxLink() {
      await waitForLinkInUrl(page);
      await clickSandboxLink(page);
      entries.push({ options: own.options, isLinked: false });
    },
    reload: () => reloadPage(page),
    async goBack() {
      if (entries.length === 1) return;
      await goBack(page);
      entries.pop();
    },
  };
  const names = [...Object.keys(actions), 'goBack', 'goBack', 'setOption'];
  const trace = [];
  for (let step = 0; step < 50; step++) {
    trace.push(names[random(names.length)]);
    await actions[trace.at(-1)]();
    const { options, code, isLinked } = entries.at(-1);
    const expected = { options, code: isLinked ? code : own.code };
    assert.deepEqual({ code: undefined, ...(await copyState(page)) }, expected, trace.join(', '));
  }
  assert.deepEqual(page.errors, []);
});

test('a design that is too large for a link survives a reload', async () => {
  const page = await openSandbox(site);
  await typeCode(page, `//${'x'.repeat(300_000)}`);
  await setOption(page, 'frequency', '5');
  await clickButton(page, 'Link');
  await page.waitForSelector('.status.error-message');
  await page.waitForFunction(() => location.hash.startsWith('#sandbox/local-'));
  await reloadPage(page);
  assert.deepEqual(await getOverrides(page), { frequency: '5' });
  assert.ok((await copyText(page, 'Module')).length > 300_000);
});

test('an invalid link shows a notice and the defaults, with none of its options or code', async () => {
  const page = await openSandbox(site);
  const create = (options) =>
    encodeShareLink({ options: { color: 'red', ...options }, code: '// linked' });
  for (const [link, expectedTerm] of [
    [create({}).slice(0, -5), /truncated/],
    ['', /truncated/],
    ['%E0%A4%A', /truncated/],
    [`7${create({}).slice(1)}`, /version 7/],
    [create({ frequency: -1 }), /frequency/],
    [create({ frequency: ' 5e2' }), /frequency/],
    [create({ frequency: '1_000' }), /frequency/],
    [create({ frequency: 64, renderer: 'Paths' }), /frequency.*32/],
    [create({ colour: 'blue' }), /colour/],
    [create({ shape: '<img src=x>' }), /<img src=x>/],
  ]) {
    await followLink(page, link);
    assert.match(await getText(page, '.notice'), expectedTerm);
    assert.deepEqual(await copyState(page), { options: {} });
  }
  assert.deepEqual(page.errors, []);
});

test('a link whose cost is unbounded waits for confirmation', async () => {
  const page = await openSandbox(site);
  const [width, height] = [17_000, 1000];
  const png = encodePng({ width, height, data: new Uint8Array(4 * width * height) });
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="99"/></svg>';
  for (const options of [
    { frequency: 64, relief: 0.5, terraces: 256 },
    { preset: 'planet', palette: Array(500).fill('red') },
    { markers: Array(1001).fill({ lat: 0, lng: 0 }) },
    { frequency: 64, relief: 0.5, terraces: 16, noiseScale: 0.1 },
    { frequency: 64, faceInset: 0.5 },
    { frequency: 64, edges: 'all', edgeWidth: 100 },
    { decal: `data:image/png;base64,${png.toString('base64')}` },
    { decal: `data:image/svg+xml,${encodeURIComponent(svg)}` },
  ]) {
    await followLink(page, encodeShareLink({ options }));
    assert.deepEqual(await getOverrides(page), {});
    assert.ok(await page.$('.notice button'));
  }
  await navigateAndWait(page, () => clickButton(page, 'Open anyway'));
  assert.match(await getCode(page), /decal: /);
});

test('a link makes no request to another origin', async (t) => {
  const otherServer = await startServer();
  t.after(otherServer.close);
  let requestCount = 0;
  otherServer.routes.set('/logo.png', {
    get body() {
      return `${++requestCount}`;
    },
  });
  const url = `${otherServer.url}logo.png`;
  const page = await openSandbox(site);
  for (const options of [
    { decal: url },
    { decal: { src: url } },
    { colorMap: `"${url}"` },
    { heightMap: url },
    { decal: `url("${url}")` },
    { decal: url.replace('http:', '').replaceAll('/', '\\') },
    { color: `url(${url})` },
  ]) {
    await followLink(page, encodeShareLink({ options }));
    assert.match(await getText(page, '.notice'), new RegExp(Object.keys(options)[0]));
  }
  assert.equal(requestCount, 0);
});
