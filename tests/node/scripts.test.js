// What the scripts say and do when something is missing or wrong.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { runStep } from '../../scripts/build/step.ts';
import { PROJECT_ROOT } from '../../scripts/lib/run.ts';
import { startServer } from '../../scripts/lib/server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'lowpoly-sphere-'));
after(() => rmSync(scratch, { recursive: true }));

function expectRefusal(args, env, message) {
  const options = { cwd: PROJECT_ROOT, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { status, stderr } = spawnSync(process.execPath, args, options);
  assert.equal(status, 1);
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /^\s+at /m);
}

test('with no Rust, each command says what to install', () => {
  for (const script of ['start', 'build', 'test', 'bench']) {
    expectRefusal([`scripts/${script}.ts`], { PATH: scratch }, /Rust is missing.*rustup\.rs/);
  }
});

test('a browser setting that leads nowhere is named', () => {
  const env = { CHROME_PATH: join(scratch, 'nothing') };
  expectRefusal(['scripts/bench.ts', '--no-build'], env, /CHROME_PATH is .*nothing/);
});

test('a misspelt suite or flag is rejected', () => {
  expectRefusal(['scripts/test.ts', 'nodes'], {}, /No tests in nodes/);
  expectRefusal(['scripts/bench.ts', '--no-build', 'frames'], {}, /no suite frames.*frame, mesh/);
  expectRefusal(['scripts/build.ts', '--quik'], {}, /--quik/);
});

test('the server binds to loopback, hides dotfiles and redirects directory URLs', async (t) => {
  const { url, close } = await startServer();
  t.after(close);
  assert.equal(new URL(url).hostname, '127.0.0.1');
  assert.equal((await fetch(`${url}Cargo.toml`)).status, 200);
  assert.equal((await fetch(`${url}.cargo/config.toml`)).status, 404);
  assert.equal((await fetch(`${url}www`)).url, `${url}www/`);
});

test('a build step runs again only when its input, its output or its mode changes', async (t) => {
  process.chdir(scratch);
  t.after(() => process.chdir(PROJECT_ROOT));
  const copy = t.mock.fn(() => writeFileSync('out', readFileSync('in')));
  async function runsSoFar(quick = false) {
    await runStep('copy', { inputs: ['in'], outputs: ['out'], quick }, copy);
    return copy.mock.callCount();
  }
  writeFileSync('in', 'one');
  assert.deepEqual([await runsSoFar(), await runsSoFar()], [1, 1]);
  writeFileSync('in', 'two');
  assert.equal(await runsSoFar(), 2);
  rmSync('out');
  assert.equal(await runsSoFar(), 3);
  assert.equal(await runsSoFar(true), 4);
});
