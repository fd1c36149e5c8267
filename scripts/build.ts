// npm run build [-- --quick]
import { parseArgs } from 'node:util';
import { setUpAndBuild } from './lib/project.ts';
import { runScript } from './lib/run.ts';

await runScript(async () => {
  const { values } = parseArgs({ options: { quick: { type: 'boolean' } } });
  await setUpAndBuild(values);
  console.log('dist/ is up to date.');
});
