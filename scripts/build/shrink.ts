// Size optimisations of a release wasm module. Savings are of the drawing module, after LZMA.
import { readFileSync, writeFileSync } from 'node:fs';
import { runQuietly } from '../lib/run.ts';

const WASM_OPT = 'node_modules/binaryen/bin/wasm-opt';
const WASM_OPT_FLAGS = [
  ...[
    'simd',
    'bulk-memory',
    'multivalue',
    'nontrapping-float-to-int',
    'reference-types',
    'sign-ext',
  ].map((feature) => `--enable-${feature}`),
  ...['--strip-debug', '--strip-producers', '--strip-target-features', '--zero-filled-memory'],
  // Saves 0.4 kB. The lowest kilobyte is the far end of the stack, which nothing reaches.
  '--low-memory-unused',
  // Saves 1.8 kB: more inlining gives fewer bytes, which compress worse.
  '--one-caller-inline-max-function-size=30',
  // Rebuilding the control flow and ordering similar functions together save 1 kB.
  ...['-Oz', '--flatten', '--rereloop', '-Oz', '-Oz', '--reorder-functions-by-name'],
  // Saves 1.6 kB, and more in the glue.
  '--minify-imports-and-exports-and-modules',
];

/** Matches the standard library's functions that format a panic message and never return. */
const PANIC_FUNCTION =
  /panicking|::panic_|_fail\b|_failed\b|handle_error|alloc_error|capacity_overflow/;

/** Optimises the module at `wasmPath` in place, and updates its glue at `gluePath` to match. */
export async function shrinkWasm(wasmPath: string, gluePath: string) {
  await replacePanicsWithTraps(wasmPath);
  const args = [WASM_OPT, wasmPath, '-o', wasmPath, ...WASM_OPT_FLAGS];
  renameImportsAndExports(gluePath, JSON.parse(await runQuietly(process.execPath, args)));
}

/**
 * Replaces the body of each panic function with `unreachable`, as nightly Rust's
 * `panic=immediate-abort` does. Every check stays, and wasm-opt drops the formatting code,
 * which saves 3.6 kB.
 */
async function replacePanicsWithTraps(wasmPath: string) {
  const { default: binaryen } = await import('binaryen');
  // Keeps the function names, which wasm-opt sorts by.
  binaryen.setDebugInfo(true);
  const module = binaryen.readBinary(readFileSync(wasmPath));
  const functions = binaryen.Function;
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANIC_FUNCTION.test(functions.getName(func))) functions.setBody(func, module.unreachable());
  }
  writeFileSync(wasmPath, module.emitBinary());
}

/** The output of `--minify-imports-and-exports-and-modules`. */
interface RenameMap {
  imports: [module: string, name: string, shortName: string][];
  exports: [name: string, shortName: string][];
}

/** Applies wasm-opt's short names to the glue. wasm-bindgen's own end in incompressible hashes. */
function renameImportsAndExports(gluePath: string, { imports, exports }: RenameMap) {
  let code = readFileSync(gluePath, 'utf8');
  for (const [module, name, shortName] of imports) {
    code = code.replace(` ${name}: `, () => ` ${shortName}: `).replace(`"${module}": `, 'a: ');
  }
  const shortExports = new Map(exports);
  code = code.replace(/(?<=\bwasm\.)\w+/g, (name) => shortExports.get(name) ?? name);
  writeFileSync(gluePath, code);
}
