// Turns wasm-bindgen's glue, which holds one instance in module scope, into a factory of instances.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { writeFile } from '../lib/files.ts';

/** Writes `bindings.js` and `bindings.d.ts`, which export `instantiate(module)`. */
export async function writeBindings(directory: string) {
  const glue = readFileSync(`${directory}/lowpoly_sphere.js`, 'utf8');
  const names = [...glue.matchAll(/^export (?:class|function) (\w+)/gm)].map(([, name]) => name);
  // wasm-opt renames the exports of a release build.
  const [, memoryExport] = /\bwasm\.([\w$]+)\.buffer/.exec(glue)!;
  // Bundling drops the glue's asynchronous loader, and leaves statements that a function can wrap.
  await build({
    stdin: {
      contents: `import { initSync, ${names} } from './lowpoly_sphere.js';
        bindings = { memory: initSync({ module: wasmModuleToInstantiate }).${memoryExport}, ${names} };`,
      resolveDir: directory,
    },
    banner: { js: 'export function instantiate(wasmModuleToInstantiate) {\nlet bindings;' },
    footer: { js: 'return bindings;\n}' },
    bundle: true,
    format: 'esm',
    outfile: `${directory}/bindings.js`,
    logLevel: 'warning',
  });
  writeFile(
    `${directory}/bindings.d.ts`,
    `export type * from './lowpoly_sphere.js';
export type Bindings = typeof import('./lowpoly_sphere.js') & { memory: WebAssembly.Memory };
export function instantiate(module: WebAssembly.Module): Bindings;
`,
  );
}
