// npm test [-- --quick] [-- suite or file ...]
import { parseArgs } from 'node:util';
import { listFiles } from './lib/files.ts';
import { setUpAndBuild } from './lib/project.ts';
import { ScriptError, runScript, runCommand } from './lib/run.ts';

/** `engines` and `package` need more dependencies and take minutes, so they run only by name. */
const DEFAULT_SUITES = ['rust', 'node', 'browser'];

await runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean' } },
    allowPositionals: true,
  });
  const names = positionals.length > 0 ? positionals : DEFAULT_SUITES;
  const files = names.filter((name) => name !== 'rust').flatMap(listTestFiles);

  await setUpAndBuild(values);
  if (files.length > 0) {
    const { setUpBrowser } = await import('./lib/browsers.ts');
    await setUpBrowser('chromium');
    if (files.some((file) => file.includes('engines'))) await setUpBrowser('firefox');
  }

  if (names.includes('rust')) runCommand('cargo', ['test', '--quiet', '--features', 'earth']);
  if (files.length > 0) runCommand(process.execPath, ['--test', '--test-reporter=spec', ...files]);
});

/** Lists the test files of `name`, a directory under tests/ or a path. */
function listTestFiles(name: string) {
  const files = [`tests/${name}`, name]
    .flatMap(listFiles)
    .filter((file) => file.endsWith('.test.js'));
  if (files.length === 0) {
    throw new ScriptError(
      `No tests in ${name}. Name a test file, or rust, node, browser, engines or package.`,
    );
  }
  return files;
}
