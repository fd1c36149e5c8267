// npm run docs:options: rewrites the tables in docs/options.md from the option table.
import { readFileSync, writeFileSync } from 'node:fs';
import { OPTIONS_PAGE, replaceOptionTables } from './build/option-docs.ts';
import { readOptionTable } from './build/options.ts';
import { setUpAndBuild } from './lib/project.ts';
import { runScript } from './lib/run.ts';

await runScript(async () => {
  await setUpAndBuild({ quick: true });
  const page = readFileSync(OPTIONS_PAGE, 'utf8');
  writeFileSync(OPTIONS_PAGE, replaceOptionTables(page, await readOptionTable()));
});
