// Child processes, and the top-level error handler of every script.
import { spawn, spawnSync, type SpawnOptions, type SpawnSyncOptions } from 'node:child_process';
import { basename, join, resolve } from 'node:path';
import { reportProgress } from './progress.ts';

/** The repository's root directory. Scripts use paths relative to it. */
export const PROJECT_ROOT = resolve(import.meta.dirname, '../..');

/** An expected error, printed without a stack trace. */
export class ScriptError extends Error {}

/** Runs `body` in `PROJECT_ROOT`. A `ScriptError` or a usage error sets exit code 1. */
export async function runScript(body: () => unknown) {
  process.chdir(PROJECT_ROOT);
  try {
    await body();
  } catch (error) {
    const isUsageError =
      error instanceof Error && 'code' in error && `${error.code}`.startsWith('ERR_PARSE_ARGS');
    if (!(error instanceof ScriptError) && !isUsageError) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}

/** Runs `program` synchronously with inherited stdio. Throws on a non-zero exit code. */
export function runCommand(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const result = spawnSync(...resolveCommand(program, args), {
    cwd: PROJECT_ROOT,
    stdio: 'inherit',
    ...options,
  });
  if (result.status !== 0) {
    const log = result.error?.message ?? [result.stdout, result.stderr].join('');
    throw createCommandError(program, args, log);
  }
  return result;
}

/** Runs `program` synchronously and returns its trimmed stdout. */
export function captureOutput(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const { stdout } = runCommand(program, args, { stdio: 'pipe', maxBuffer: 2 ** 26, ...options });
  return `${stdout}`.trim();
}

/**
 * Runs `program` asynchronously and returns its stdout. The latest output line goes to the progress
 * display; the full log is shown only if the program fails.
 */
export function runQuietly(program: string, args: string[], options: SpawnOptions = {}) {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const child = spawn(...resolveCommand(program, args), {
    cwd: PROJECT_ROOT,
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let stdout = '';
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      if (stream === child.stdout) stdout += chunk;
      log += chunk;
      reportProgress(chunk);
    });
  }
  child.on('error', (error) => reject(createCommandError(program, args, error.message)));
  child.on('close', (exitCode) =>
    exitCode === 0 ? resolve(stdout.trim()) : reject(createCommandError(program, args, log)),
  );
  return promise;
}

/** Runs an npm package's executable. `scriptPath` is relative to node_modules. */
export function runPackageScript(scriptPath: string, args: string[]) {
  runCommand(process.execPath, [join('node_modules', scriptPath), ...args]);
}

/** On Windows npm is a batch file, which only cmd.exe can start. */
function resolveCommand(program: string, args: string[]): [string, string[]] {
  const isBatchFile = program === 'npm' && process.platform === 'win32';
  return isBatchFile ? ['cmd.exe', ['/d', '/c', program, ...args]] : [program, args];
}

function createCommandError(program: string, args: string[], log: string) {
  const command = [basename(program), ...args.slice(0, 3)].join(' ');
  return new ScriptError(`${log}\n\`${command}\` failed.`.trim());
}
