// npm run bench [-- suite ... --ours --firefox --no-build --json FILE --plot FILE
//                --baseline REVISION_OR_DIRECTORY --filter TEXT]
import { parseArgs } from 'node:util';
import { setUpAndBuild } from './lib/project.ts';
import { runScript } from './lib/run.ts';

await runScript(async () => {
  const { values, positionals } = parseArgs({
    options: {
      ours: { type: 'boolean' },
      firefox: { type: 'boolean' },
      'no-build': { type: 'boolean' },
      json: { type: 'string' },
      baseline: { type: 'string' },
      filter: { type: 'string' },
      plot: { type: 'string' },
    },
    allowPositionals: true,
  });
  if (!values['no-build']) await setUpAndBuild();
  const { runSuites } = await import('../bench/run.ts');
  await runSuites(positionals, values);
});
