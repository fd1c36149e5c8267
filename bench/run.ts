import { availableParallelism, cpus } from 'node:os';
import { setUpBrowser } from '../scripts/lib/browsers.ts';
import { writeFile } from '../scripts/lib/files.ts';
import { ScriptError } from '../scripts/lib/run.ts';
import { plotFrameTimes } from './plot.ts';
import { startSession } from './session.ts';
import { SUITES, DEFAULT_SUITES, type SuiteOptions } from './suites/index.ts';
import { formatTable, missesTarget, type Table } from './table.ts';

/** Runs the suites in `requestedNames`, printing each one's tables when it finishes. */
export async function runSuites(
  requestedNames: string[],
  options: SuiteOptions & { firefox?: boolean; ours?: boolean; json?: string; plot?: string },
) {
  const names = requestedNames.length > 0 ? requestedNames : DEFAULT_SUITES;
  const unknownName = names.find((name) => !Object.hasOwn(SUITES, name));
  if (unknownName)
    throw new ScriptError(
      `There is no suite ${unknownName}. Choose from ${Object.keys(SUITES).join(', ')}.`,
    );
  if (options.plot && !names.includes('frame'))
    throw new ScriptError('--plot needs the frame suite.');

  const engine = options.firefox ? 'firefox' : 'chromium';
  await setUpBrowser(engine);
  const session = await startSession(engine, !options.ours);
  const machine = `${session.version}, Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`${machine}\nNo GPU is used: canvas paths and WebGL run in software.\n`);

  const results: Record<string, Table[]> = {};
  try {
    if (session.includePeers && !(await session.measure('hasWebGl'))) {
      console.log('This browser has no WebGL, so its WebGL peers are omitted.\n');
    }
    for (const name of names) {
      results[name] = await SUITES[name](session, options);
      console.log(`\n${results[name].map(formatTable).join('\n')}`);
    }
  } finally {
    await session.close();
  }

  const cells = Object.values(results)
    .flat()
    .flatMap(({ rows }) => Object.values(rows).flat());
  console.log(`Targets are in brackets. Missed: ${cells.filter(missesTarget).length}.`);
  if (options.json) writeFile(options.json, `${JSON.stringify({ machine, results }, null, 2)}\n`);
  if (options.plot) writeFile(options.plot, plotFrameTimes(results.frame[0]));
}
