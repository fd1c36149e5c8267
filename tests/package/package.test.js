import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { decompress } from 'lzma1';
import { optionTable, renderPixels } from 'lowpoly-sphere';
import { PNG } from 'pngjs';
import { listFiles, readJson } from '../../scripts/lib/files.ts';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { waitUntil } from '../support/wait.js';
import { takeScreenshot, getDiffRatio } from '../support/image.js';
import { getCodeBlocks, DOC_PAGES } from '../support/markdown.js';
import { startServer, useSite } from '../support/site.js';
import { copyProject, installProject, tarball } from './projects.js';

const LOOPBACK = '127.0.0.1';
const repository = pathToFileURL(resolve(PROJECT_ROOT)).href;
const [reactExample, ...otherJsxBlocks] = DOC_PAGES.flatMap(getCodeBlocks).filter(
  ({ lang }) => lang === 'jsx',
);
const site = await useSite();
const expected = await renderPixels({
  width: 200,
  height: 200,
  color: 'tomato',
  frequency: 3,
  background: 'white',
});

/** Checks that a page shows `count` tomato spheres, logs no error, and fetches nothing for the package. */
async function assertSpheres(url, count) {
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
  const page = await site.open(url, { prepare });
  await waitUntil(async () => {
    await page.addStyleTag({
      content: 'lowpoly-sphere, canvas { float: left; width: 200px; height: 200px }',
    });
    const spheres = await page.$$('lowpoly-sphere, canvas');
    assert.equal(spheres.length, count);
    for (const [index, sphere] of spheres.entries()) {
      // A fallback image would look the same.
      assert.ok(await sphere.evaluate((sphere) => sphere.sphere || sphere.getContext));
      const diffRatio = getDiffRatio(await takeScreenshot(sphere), expected, 4);
      assert.ok(diffRatio < 0.001, `${diffRatio} of sphere ${index} differs. ${page.errors}`);
    }
  });
  assert.deepEqual(page.errors, []);
  const isUnexpected = (url) =>
    /\.wasm/.test(url) || (/^http/.test(url) && new URL(url).hostname !== LOOPBACK);
  assert.deepEqual(requests.filter(isUnexpected), []);
  await page.close();
}

async function assertSpheresIn(t, directory, count) {
  const server = await startServer({ directory });
  t.after(server.close);
  await assertSpheres(server.url, count);
}

for (const [name, source] of [
  ['the tarball', tarball],
  ['a git URL', `git+${repository}`],
]) {
  test(`from ${name}: bare Node, the command, and a script tag from file://`, async () => {
    const { directory, run, npx } = installProject('node', source);
    const drawn = JSON.parse(run(process.execPath, 'draw.js'));
    assert.deepEqual(drawn, { centre: [255, 99, 71, 255], svg: '<svg', stlBytes: 84 + 50 * 20 });
    const flags = '--width 200 --color tomato --frequency 3 --background white'.split(' ');
    npx('lowpoly-sphere', 'sphere.png', ...flags);
    const { data } = PNG.sync.read(readFileSync(join(directory, 'sphere.png')));
    assert.ok(data.equals(Buffer.from(expected.data)));
    assert.match(npx('lowpoly-sphere', '-', '--format', 'svg', '--preset', 'earth'), /^<svg/);
    await assertSpheres(pathToFileURL(join(directory, 'index.html')).href, 2);
  });
}

test('Vite, in development and built', async (t) => {
  const project = installProject('vite');
  project.addScript();
  await assertSpheres(await project.start(t, 'vite', '--host', LOOPBACK), 3);
  project.npx('vite', 'build');
  await assertSpheresIn(t, join(project.directory, 'dist'), 3);
});

test('webpack', async (t) => {
  const project = installProject('webpack');
  project.addScript();
  project.npx('webpack', './main.js', '--mode', 'production');
  await assertSpheresIn(t, project.directory, 3);
});

test('Vue', async (t) => {
  const project = installProject('vue');
  project.npx('vite', 'build');
  await assertSpheresIn(t, join(project.directory, 'dist'), 1);
});

test('Next.js, rendered on the server', async (t) => {
  const project = installProject('next');
  writeFileSync(join(project.directory, 'app/hydrated/logo-ball.jsx'), reactExample.text);
  project.npx('next', 'build');
  for (const [name, command] of [
    ['built', 'start'],
    ['in development, with strict mode', 'dev'],
  ]) {
    await t.test(name, async (t) => {
      const url = await project.start(t, 'next', command, '--hostname', LOOPBACK);
      assert.match(await (await fetch(url)).text(), /<lowpoly-sphere [^>]*><svg/);
      await assertSpheres(url, 2);

      // The docs' example, with a list and a listener.
      const page = await site.open(`${url}hydrated`);
      await waitUntil(async () => {
        await page.click('lowpoly-sphere');
        assert.match(await page.title(), /^face \d+$/);
      });
      const svg = await page.$eval('lowpoly-sphere', (element) =>
        Object.assign(element, { shading: 'none', decal: null }).toSvg(),
      );
      assert.ok(/#f00\b|#ff0000/.test(svg) && /#00f\b|#0000ff/.test(svg), svg);
      assert.deepEqual(page.errors, []);
      await page.close();
    });
  }
});

test("React: thirty of the docs' logo balls", async (t) => {
  const { directory } = installProject('next');
  assert.deepEqual(otherJsxBlocks, []);
  const contents = `${reactExample.text}
    import { createRoot } from 'react-dom/client';
    const balls = Array.from({ length: 30 }, (_, n) => (
      <LogoBall key={n} logo={'No. ' + n} name="A logo" colors={['teal']} onPick={() => (document.title = n)} />
    ));
    createRoot(document.querySelector('main')).render(balls);`;
  const stdin = { contents, loader: 'jsx', resolveDir: directory };
  await build({ stdin, bundle: true, jsx: 'automatic', outfile: join(directory, 'main.js') });
  writeFileSync(join(directory, 'index.html'), '<main></main><script src="main.js"></script>');
  const server = await startServer({ directory });
  t.after(server.close);

  const page = await site.open(server.url);
  const getDecals = () =>
    page.$$eval('lowpoly-sphere', (elements) =>
      elements.map((element) => element.sphere?.options.decal),
    );
  await waitUntil(async () => assert.equal(new Set(await getDecals()).size, 30));
  await page.click('lowpoly-sphere:nth-child(2)');
  await waitUntil(async () => assert.equal(await page.title(), '1'));
});

test('Preact restores the default of a removed prop', async (t) => {
  const { directory } = installProject('preact');
  await build({
    entryPoints: [join(directory, 'main.jsx')],
    bundle: true,
    jsx: 'automatic',
    jsxImportSource: 'preact',
    outdir: directory,
  });
  writeFileSync(
    join(directory, 'index.html'),
    '<link rel="icon" href="data:,"><script defer src="main.js"></script>',
  );
  await assertSpheresIn(t, directory, 1);
});

test('Jest with jsdom', () => {
  installProject('jest').run(
    process.execPath,
    '--experimental-vm-modules',
    'node_modules/jest/bin/jest.js',
  );
});

test('a TypeScript project with no DOM library', () => {
  installProject('node-types').npx('tsc');
});

test('a Rust project, by git URL', () => {
  const { run } = copyProject('rust');
  run('cargo', 'add', 'lowpoly-sphere', '--git', repository);
  assert.equal(run('cargo', 'run', '--quiet'), '180');
});

test('the packed files', async (t) => {
  const { directory, npx } = installProject('types');
  const files = listFiles(join(directory, 'node_modules/lowpoly-sphere'));

  await t.test('pass publint', () => npx('publint', tarball, '--strict'));
  await t.test('pass arethetypeswrong', () => {
    // The classic scripts are for a script tag, and have nothing to type.
    const scripts = ['lowpoly-sphere.min.js', 'lowpoly-earth.min.js'];
    npx('attw', tarball, '--profile', 'esm-only', '--exclude-entrypoints', ...scripts);
  });
  await t.test('have types that accept valid code and reject invalid code', () => {
    npx('tsc');
    npx('tsc', '--module', 'preserve', '--moduleResolution', 'bundler');
  });
  await t.test('have types that need no React', () => {
    const project = installProject('node');
    cpSync(join(directory, 'calls.ts'), join(project.directory, 'calls.ts'));
    const tsc = join(directory, 'node_modules/typescript/bin/tsc');
    project.run(process.execPath, tsc, '--strict', '--noEmit', '--module', 'nodenext', 'calls.ts');
  });
  await t.test('contain no build path, even inside the wasm', () => {
    const texts = files.map((file) => readFileSync(file, 'latin1'));
    const payloads = texts
      .flatMap((text) => text.match(/\bXQAA[\w+/]{1000,}=*/g) ?? [])
      .map((base64) => Buffer.from(decompress(Buffer.from(base64, 'base64'))).toString('latin1'));
    // The other payload is the Earth data.
    assert.equal(new Set(payloads.filter((payload) => payload.startsWith('\0asm'))).size, 3);
    for (const text of [...texts, ...payloads]) {
      for (const path of [resolve(PROJECT_ROOT), `${homedir()}/`, '.cargo'])
        assert.ok(!text.includes(path), path);
    }
  });
  await t.test('have a custom elements manifest', () => {
    const installed = join(directory, 'node_modules/lowpoly-sphere');
    const { modules } = readJson(
      join(installed, readJson(join(installed, 'package.json')).customElements),
    );
    const [{ tagName, attributes, members, events }] = modules[0].declarations;
    const getNames = (list) => list.map(({ name }) => name);
    assert.equal(tagName, 'lowpoly-sphere');
    assert.deepEqual(
      attributes.map(({ fieldName }) => fieldName),
      getNames(optionTable),
    );
    assert.ok(
      getNames(attributes).includes('light-azimuth') && getNames(members).includes('toPng'),
    );
    assert.deepEqual(getNames(events).sort(), [
      'error',
      'faceclick',
      'facehover',
      'lightchange',
      'markerclick',
      'markerhover',
      'ready',
      'render',
      'viewchange',
    ]);
  });
  await t.test('exclude the demo and the sources', () => {
    assert.deepEqual(
      files.filter((file) => /\/(www|src|tests)\//.test(file.slice(directory.length))),
      [],
    );
  });
});
