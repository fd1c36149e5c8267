// Bundles the library's TypeScript into dist/.
import { readFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { minify } from 'terser';
import { readJson, writeFile } from '../lib/files.ts';

const COMMON = { bundle: true, target: 'es2022', logLevel: 'warning' } satisfies BuildOptions;

/** The package's ES module entry points. */
export const ENTRY_POINTS = {
  index: 'www/lib/index.ts',
  element: 'www/lib/element.ts',
  earth: 'www/lib/earth.ts',
};

/**
 * Extra entry points that only split the output: each gets a chunk of its own, which a bundler
 * drops whole when none of its exports is imported.
 */
const SPLIT_POINTS = {
  'chunks/create-sphere': 'www/lib/sphere/create-sphere.ts',
  'chunks/image-files': 'www/lib/headless/image-files.ts',
  'chunks/export': 'www/lib/headless/export.ts',
  'chunks/mesh': 'www/lib/headless/mesh.ts',
  'chunks/render': 'www/lib/headless/render.ts',
};

/** The classic scripts, by output path. */
const SCRIPTS = {
  'dist/lowpoly-sphere.min.js': ENTRY_POINTS.element,
  'dist/lowpoly-earth.min.js': 'www/lib/earth-element.ts',
};

export const LIBRARY_OUTPUTS = [
  ...Object.keys(ENTRY_POINTS).map((name) => `dist/${name}.js`),
  ...Object.keys(SCRIPTS),
  'dist/chunks',
  'dist/node',
];

const WORKER_SOURCE_PATH = './build/worker-source.js';

/** Returns the targets of the sources' `#` imports. tsconfig.json has the same, for types. */
function getAliases(host: 'browser' | 'node') {
  return {
    '#drawing-bindings': './build/generated/drawing/bindings.js',
    '#drawing-base64': './build/generated/drawing/base64.js',
    '#mesh-bindings': './build/generated/mesh/bindings.js',
    '#mesh-base64': './build/generated/mesh/base64.js',
    '#export-bindings': './build/generated/export/bindings.js',
    '#export-base64': './build/generated/export/base64.js',
    '#earth-base64': './build/generated/earth/base64.js',
    '#worker-source': WORKER_SOURCE_PATH,
    '#options': './build/generated/options.ts',
    '#color': `./www/lib/color/${host}.ts`,
  };
}

/** Writes the ES modules, for browsers and for Node, and the classic scripts. */
export async function bundleLibrary(quick: boolean) {
  // The worker is a string, so that it starts from a blob URL with no second file to locate.
  const workerSource = await bundleScript('www/lib/sphere/backends/worker-main.ts', quick);
  writeFile(WORKER_SOURCE_PATH, `export default ${JSON.stringify(workerSource)};\n`);

  const modules = {
    ...COMMON,
    entryPoints: { ...ENTRY_POINTS, ...SPLIT_POINTS },
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[hash]',
    external: Object.keys(readJson('package.json').dependencies ?? {}),
  } satisfies BuildOptions;
  await build({ ...modules, alias: getAliases('browser'), outdir: 'dist' });
  await build({ ...modules, alias: getAliases('node'), outdir: 'dist/node', platform: 'node' });
  for (const name of Object.keys(ENTRY_POINTS)) removeBareImports(`dist/${name}.js`);

  for (const [path, entryPoint] of Object.entries(SCRIPTS)) {
    writeFile(path, `${await bundleScript(entryPoint, quick)}\n`);
  }
}

/** Removes the imports that only order chunks. No chunk has side effects, so bundlers warn of them. */
function removeBareImports(path: string) {
  writeFile(path, readFileSync(path, 'utf8').replace(/^import "[^"]+";\n/gm, ''));
}

/** Returns one classic script, minified unless `quick` is set. */
async function bundleScript(entryPoint: string, quick: boolean) {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [entryPoint],
    alias: getAliases('browser'),
    format: 'iife',
    minify: !quick,
    write: false,
  });
  const code = outputFiles.map(({ text }) => text).join('');
  if (quick) return code;
  const options = { compress: { passes: 3 }, format: { ascii_only: true } };
  return (await minify(code, { ecma: 2020, ...options })).code ?? code;
}

/** Bundles the demo's script, which loads the package from dist/ as any page would. */
export async function bundleDemo() {
  await build({
    ...COMMON,
    entryPoints: ['www/demo/main.ts'],
    outfile: 'dist/www/demo.js',
    format: 'esm',
    alias: { 'lowpoly-sphere': '../index.js', 'lowpoly-sphere/earth': '../earth.js' },
    external: ['../index.js', '../earth.js'],
  });
}
