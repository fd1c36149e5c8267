// Installs what a fresh clone lacks. This runs before node_modules exists, so it imports no package.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readJson } from './files.ts';
import { runTask } from './progress.ts';
import { captureOutput, runQuietly, ScriptError } from './run.ts';

export const WASM_TARGET = 'wasm32-unknown-unknown';
/** 0.15.2 does not install with `--locked`. */
const WASM_PACK_VERSION = '0.15.1';

/** Outside the repository, so that other clones and git installs reuse the tools. */
export const CACHE_DIRECTORY =
  process.env.LOWPOLY_SPHERE_CACHE || join(homedir(), '.cache', 'lowpoly-sphere');

/** Checks the Node and Rust versions, then installs the missing packages and tools concurrently. */
export async function setUpToolchain() {
  const minNodeVersion = readJson('package.json').engines.node.replace('>=', '');
  checkVersion('Node', process.versions.node, minNodeVersion, 'Install it from https://nodejs.org');
  const rustVersion = getProgramVersion('rustc');
  if (!rustVersion || !getProgramVersion('cargo')) {
    throw new ScriptError(
      'Rust is missing. Install it from https://rustup.rs and open a new terminal.',
    );
  }
  const minRustVersion = matchInFile('Cargo.toml', /rust-version = "(.+)"/);
  checkVersion('Rust', rustVersion, minRustVersion, 'Run `rustup update`');

  await Promise.all([installWasmTools(), installWasmTarget(), installPackages()]);
}

/** Installs wasm-pack and the wasm-bindgen CLI, and returns the directories to prepend to PATH. */
export async function installWasmTools() {
  // The CLI reads only the output of the same version of the crate.
  const bindgenVersion = matchInFile('Cargo.lock', /name = "wasm-bindgen"\s+version = "(.+)"/);
  const directories = await Promise.all([
    installCrate('wasm-pack', WASM_PACK_VERSION, 'wasm-pack'),
    installCrate('wasm-bindgen-cli', bindgenVersion, 'wasm-bindgen'),
  ]);
  return directories.filter((directory) => directory !== undefined);
}

/** Returns the version that `program --version` prints, or `undefined` if it cannot run. */
export function getProgramVersion(program: string) {
  const { status, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return status === 0 ? /\d+(\.\d+)+/.exec(stdout)?.[0] : undefined;
}

function checkVersion(name: string, version: string, minVersion: string, remedy: string) {
  if (version.localeCompare(minVersion, 'en', { numeric: true }) < 0) {
    throw new ScriptError(
      `${name} ${minVersion} or later is required, found ${version}. ${remedy}.`,
    );
  }
}

function matchInFile(path: string, pattern: RegExp) {
  const match = pattern.exec(readFileSync(path, 'utf8'));
  if (!match) throw new ScriptError(`${path} has no match for ${pattern}.`);
  return match[1];
}

async function installPackages() {
  const { packages } = readJson('package-lock.json');
  const { dependencies, devDependencies } = packages[''];
  const isUpToDate = Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifestPath = `node_modules/${name}/package.json`;
    const { version } = packages[`node_modules/${name}`];
    return existsSync(manifestPath) && readJson(manifestPath).version === version;
  });
  if (isUpToDate) return;
  // Without --ignore-scripts, npm would run `prepare`, which is this build.
  const flags = ['--ignore-scripts', '--include=dev', '--no-dry-run', '--no-audit'];
  await runTask('Install the npm packages', () => runQuietly('npm', ['ci', ...flags]));
}

async function installWasmTarget() {
  if (existsSync(captureOutput('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]))) {
    return;
  }
  if (!getProgramVersion('rustup')) {
    throw new ScriptError(
      `Rust's ${WASM_TARGET} target is missing. Install it the way you installed Rust, or use https://rustup.rs.`,
    );
  }
  await runTask(`Install the ${WASM_TARGET} target`, () =>
    runQuietly('rustup', ['target', 'add', WASM_TARGET]),
  );
}

/** Returns the cache directory that holds `program`, or `undefined` if PATH has that `version`. */
async function installCrate(crate: string, version: string, program: string) {
  if (getProgramVersion(program) === version) return undefined;
  const installRoot = join(CACHE_DIRECTORY, `${crate}-${version}`);
  const binDirectory = join(installRoot, 'bin');
  if (getProgramVersion(join(binDirectory, program)) !== version) {
    // These tools run for about a second, so compile time matters more than optimisation.
    const flags = [
      ...['--debug', '--config', 'profile.dev.debug=false'],
      ...['--config', 'profile.dev.incremental=false'],
      ...['--locked', '--force', '--bin', program, '--root', installRoot],
    ];
    await runTask(`Compile ${crate} ${version}, once per machine`, () =>
      runQuietly('cargo', ['install', crate, '--version', version, ...flags]),
    );
  }
  return binDirectory;
}
