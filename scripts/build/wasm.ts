// Compiles the crate to wasm modules. rustc's settings are the profiles in Cargo.toml.
import { readFileSync } from 'node:fs';
import { delimiter, dirname, sep } from 'node:path';
import { compress } from 'lzma1';
import { writeFile } from '../lib/files.ts';
import { captureOutput, PROJECT_ROOT, runQuietly } from '../lib/run.ts';
import { installWasmTools, WASM_TARGET } from '../lib/setup.ts';
import { writeBindings } from './bindings.ts';
import { shrinkWasm } from './shrink.ts';
import { runStep } from './step.ts';

/** The Cargo features and profile of each module. */
const VARIANTS = {
  drawing: { features: 'web', profile: 'small' },
  mesh: { features: 'web-mesh', profile: 'small' },
  export: { features: 'web-export', profile: 'small' },
  // Only the build runs this one. It shares the others' profile to share their dependencies.
  schema: { features: 'web-schema', profile: 'small' },
  // Stands in for all the others in a quick build.
  quick: { features: 'web,web-export,web-schema,panic-messages', profile: 'quick' },
};

/** Higher levels only enlarge the dictionary, which already holds a whole module. */
const LZMA_LEVEL = 7;

export type Variant = keyof typeof VARIANTS;

export const SHIPPED_VARIANTS: Variant[] = ['drawing', 'mesh', 'export'];

export const getWasmDirectory = (variant: Variant) => `build/wasm/${variant}`;

/** Variants overwrite each other in Cargo's target directory, so they compile one at a time. */
let lastCompilation = Promise.resolve();

/** Writes the module, `bindings.js` (its glue) and `base64.js` (it, compressed) to its directory. */
export function buildWasm(variant: Variant) {
  const { features, profile } = VARIANTS[variant];
  const directory = getWasmDirectory(variant);
  const scripts = ['bindings', 'shrink', 'wasm'].map((name) => `scripts/build/${name}.ts`);
  const inputs = ['src', 'Cargo.toml', 'Cargo.lock', '.cargo', ...scripts];
  return runStep(`the ${variant} wasm`, { inputs, outputs: [directory] }, async () => {
    await (lastCompilation = lastCompilation.then(() =>
      compileCrate(directory, features, profile),
    ));
    const isRelease = SHIPPED_VARIANTS.includes(variant);
    const wasmPath = `${directory}/lowpoly_sphere_bg.wasm`;
    if (isRelease) await shrinkWasm(wasmPath, `${directory}/lowpoly_sphere.js`);
    await writeBindings(directory);
    writePackedModule(wasmPath, directory);
  });
}

/** Writes `base64.js` to `directory`: the file at `path`, as `unpackBytes` decodes it. */
export function writePackedModule(path: string, directory: string) {
  const base64 = Buffer.from(compress(readFileSync(path), LZMA_LEVEL)).toString('base64');
  writeFile(`${directory}/base64.js`, `export default '${base64}';\n`);
}

async function compileCrate(outputDirectory: string, features: string, profile: string) {
  const toolDirectories = await installWasmTools();
  const env = {
    ...process.env,
    PATH: [...toolDirectories, process.env.PATH].join(delimiter),
    // Either would override the flags in .cargo/config.toml, and so disable SIMD.
    RUSTFLAGS: undefined,
    CARGO_ENCODED_RUSTFLAGS: undefined,
  };
  const args = [
    ...['--log-level', 'error', 'build', '--target', 'web', '--out-dir', outputDirectory],
    ...['--profile', profile, '--mode', 'no-install', '--no-opt', '--no-pack', '--'],
    ...['--no-default-features', '--features', features],
    ...['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(getPathRemapFlags())}`],
  ];
  await runQuietly('wasm-pack', args, { env });
}

/** Returns rustc flags that strip the build machine's directories from panic locations. */
function getPathRemapFlags() {
  const { packages }: { packages: { source: string | null; manifest_path: string }[] } = JSON.parse(
    captureOutput('cargo', ['metadata', '--format-version', '1']),
  );
  const registries = packages
    .filter(({ source }) => source)
    .map((crate) => dirname(dirname(crate.manifest_path)));
  const directories = new Set([
    PROJECT_ROOT + sep,
    captureOutput('rustc', ['--print', 'sysroot']),
    ...registries,
  ]);
  return [...directories].map((directory) => `--remap-path-prefix=${directory}=`);
}
