import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { listFiles, writeFile } from '../lib/files.ts';
import { runTask } from '../lib/progress.ts';

interface StepOptions {
  /** Files or directories. */
  inputs: string[];
  /** Files or directories, deleted before the step runs. */
  outputs: string[];
  quick?: boolean;
}

/** Runs `action`, unless the content hashes of `inputs` and `outputs` match those of its last run. */
export async function runStep(
  name: string,
  { inputs, outputs, quick = false }: StepOptions,
  action: () => unknown,
) {
  const stampPath = `build/stamps/${name.replaceAll(' ', '-')}`;
  const inputHash = hashFiles(inputs);
  const computeStamp = () => `${quick} ${inputHash} ${hashFiles(outputs)}`;
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === computeStamp()) return;

  for (const output of outputs) rmSync(output, { recursive: true, force: true });
  await runTask(`Build ${name}`, action);
  writeFile(stampPath, computeStamp());
}

function hashFiles(paths: string[]) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(listFiles)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}
