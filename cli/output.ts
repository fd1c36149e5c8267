// Writes the result, so that a failure leaves no partial file and keeps an existing one.
import {
  accessSync,
  chmodSync,
  constants,
  mkdtempDisposableSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describeError } from './errors.ts';

type Content = Uint8Array | string;

/** Checks that `path` is writable, before any rendering, and returns the function that writes it. */
export function openOutput(path: string): (content: Content) => unknown {
  if (path === '-') return writeStandardOutput;
  function withPathInErrors<Result>(action: () => Result) {
    try {
      return action();
    } catch (cause) {
      throw new Error(`Cannot write "${path}": ${describeError(cause)}`, { cause });
    }
  }
  const stats = withPathInErrors(() => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error('it is a directory');
    accessSync(stats ? path : dirname(path), constants.W_OK);
    return stats;
  });
  return (content) =>
    withPathInErrors(() => {
      if (!stats) replaceFile(path, content);
      // The real path keeps a symbolic link intact.
      else if (stats.isFile()) replaceFile(realpathSync(path), content, stats.mode);
      // A pipe or a device cannot be replaced.
      else writeFileSync(path, content);
    });
}

/** Writes a temporary file on the same file system, then renames it to `path` atomically. */
function replaceFile(path: string, content: Content, mode?: number) {
  // A listener defers each signal until this synchronous function has cleaned up.
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => process.kill(process.pid, signal));
  using directory = mkdtempDisposableSync(join(dirname(path), '.lowpoly-sphere-'));
  const temporaryPath = join(directory.path, 'output');
  writeFileSync(temporaryPath, content, { flush: true });
  if (mode !== undefined) chmodSync(temporaryPath, mode);
  renameSync(temporaryPath, path);
}

export function writeStandardOutput(content: Content) {
  return new Promise<void>((resolve, reject) => {
    process.stdout.once('error', (cause) =>
      reject(new Error(`Cannot write standard output: ${cause.message}`, { cause })),
    );
    process.stdout.write(content, (error) => error || resolve());
  });
}

/** Replaces the status line on standard error, if that is a terminal. */
export function showStatus(text: string) {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.write(text);
  process.stderr.clearLine(1);
}
