// Provides the build that the `release` suite compares against.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runTask } from '../scripts/lib/progress.ts';
import { captureOutput, runQuietly, ScriptError } from '../scripts/lib/run.ts';
import { CACHE_DIRECTORY } from '../scripts/lib/setup.ts';

export const LAST_RELEASE = '1a7904c';
const SCRIPT_PATH = 'dist/lowpoly-sphere.min.js';

/** Returns the dist/ of `baseline`: a built directory, or a git revision to build and cache. */
export async function prepareBaseline(baseline: string) {
  if (existsSync(baseline)) {
    if (existsSync(join(baseline, SCRIPT_PATH))) return join(baseline, 'dist');
    throw new ScriptError(`--baseline ${baseline} has no ${SCRIPT_PATH}. Build it first.`);
  }
  const commit = captureOutput('git', ['rev-parse', '--verify', `${baseline}^{commit}`]);
  const directory = join(CACHE_DIRECTORY, `baseline-${commit}`);
  if (!existsSync(join(directory, SCRIPT_PATH))) {
    await runTask(`Build revision ${baseline}`, async () => {
      rmSync(directory, { recursive: true, force: true });
      await runQuietly('git', ['clone', '--no-checkout', '.', directory]);
      await runQuietly('git', ['checkout', commit], { cwd: directory });
      await runQuietly('npm', ['run', 'build'], { cwd: directory });
    });
  }
  return join(directory, 'dist');
}
