// Creates consumer projects outside the checkout and installs the package in them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { captureOutput, PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { waitUntil } from '../support/wait.js';
import { findFreePort } from '../support/site.js';

const fixtures = join(PROJECT_ROOT, 'tests/package/fixtures');
const workspace = mkdtempSync(join(tmpdir(), 'lowpoly-sphere-'));
after(() => rmSync(workspace, { recursive: true, force: true }));

// npm passes its settings down to scripts, and the test runner marks its children.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_TEST)/.test(name),
);
const env = { ...Object.fromEntries(inherited), NEXT_TELEMETRY_DISABLED: '1' };

const packed = captureOutput('npm', ['pack', '--silent', '--pack-destination', workspace], { env });
export const tarball = join(workspace, packed.split('\n').at(-1));

/** Copies a fixture to a temporary directory. */
export function copyProject(name) {
  const directory = mkdtempSync(join(workspace, `${name}-`));
  cpSync(join(fixtures, name), directory, { recursive: true });
  const run = (program, ...args) => captureOutput(program, args, { cwd: directory, env });
  return {
    directory,
    run,
    npx: (...args) => run('npm', 'exec', '--no', '--', ...args),
    addScript: () => cpSync(join(fixtures, 'main.js'), join(directory, 'main.js')),

    /** Starts a package's server on loopback until the test ends, and returns its URL. */
    async start(t, command, ...args) {
      const port = await findFreePort();
      const program = join(directory, 'node_modules/.bin', command);
      const options = {
        cwd: directory,
        env,
        detached: true,
        stdio: ['ignore', 'ignore', 'inherit'],
      };
      const server = spawn(program, [...args, '--port', port], options);
      const exited = once(server, 'exit');
      t.after(async () => {
        process.kill(-server.pid);
        await exited;
      });
      const url = `http://127.0.0.1:${port}/`;
      await waitUntil(() => fetch(url), 120_000);
      return url;
    },
  };
}

/** Copies a fixture, and installs its dependencies and the package from `source`. */
export function installProject(name, source = tarball) {
  const project = copyProject(name);
  project.run('npm', 'install', source);
  return project;
}
