// Bundles the lowpoly-sphere command, and the licences of the libraries that dist/ contains.
import { chmodSync, globSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { readJson, writeFile } from '../lib/files.ts';

const COMMAND_PATH = 'dist/cli.js';
const LICENSES_PATH = 'dist/THIRD-PARTY-LICENSES.txt';
export const COMMAND_OUTPUTS = [COMMAND_PATH, LICENSES_PATH];

/** Writes the command, which imports the package's Node build. Runs after `bundleLibrary`. */
export async function bundleCommand() {
  await build({
    entryPoints: ['cli/main.ts'],
    outfile: COMMAND_PATH,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node26',
    logLevel: 'warning',
    // The package imports itself by name, through its `exports`.
    external: ['lowpoly-sphere'],
    alias: { '#options': './build/generated/options.ts' },
    tsconfigRaw: {},
    // The CommonJS decoders require Node's built-in modules.
    banner: { js: 'const require = process.getBuiltinModule;' },
  });
  chmodSync(COMMAND_PATH, 0o755);
  writeFile(LICENSES_PATH, listBundledPackages().map(formatLicense).join('\n\n'));
}

/** Lists the packages that esbuild names in its comment above each bundled module. */
function listBundledPackages() {
  const names = globSync([COMMAND_PATH, 'dist/{,node/}chunks/*.js']).flatMap(
    (path) => readFileSync(path, 'utf8').match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm) ?? [],
  );
  return [...new Set(names)].sort();
}

function formatLicense(name: string) {
  const { version, license } = readJson(`node_modules/${name}/package.json`);
  const texts = globSync(`node_modules/${name}/LICENSE*`).map((path) => readFileSync(path, 'utf8'));
  return [`=== ${name} ${version} (${license}) ===`, ...texts].join('\n\n');
}
