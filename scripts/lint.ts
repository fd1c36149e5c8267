// npm run lint: formatting, lints and types, for Rust and JavaScript.
import { setUpAndBuild } from './lib/project.ts';
import { runScript, runCommand, runPackageScript } from './lib/run.ts';
import { WASM_TARGET } from './lib/setup.ts';

const runClippy = (...args: string[]) =>
  runCommand('cargo', ['clippy', '--quiet', ...args, '--', '-D', 'warnings']);

await runScript(async () => {
  // The type checker reads the wasm's glue and the option types, which the build writes.
  await setUpAndBuild();
  runCommand('cargo', ['fmt', '--check']);
  runCommand('cargo', ['fmt', '--check', '--manifest-path', 'fuzz/Cargo.toml']);
  runCommand('rustfmt', ['--check', '--edition=2024', 'benches/vello_cpu/src/main.rs']);
  runClippy('--all-targets', '--features', 'earth');
  runClippy('--no-default-features');
  runClippy('--manifest-path', 'fuzz/Cargo.toml', '--target-dir', 'target');
  for (const features of ['web,web-export,web-schema,panic-messages', 'web', 'web-mesh']) {
    runClippy('--target', WASM_TARGET, '--no-default-features', '--features', features);
  }
  runCommand('cargo', ['doc', '--quiet', '--no-deps'], {
    env: { ...process.env, RUSTDOCFLAGS: '-D warnings' },
  });
  runPackageScript('prettier/bin/prettier.cjs', ['--check', '.']);
  runPackageScript('eslint/bin/eslint.js', ['--max-warnings', '0']);
  runPackageScript('typescript/bin/tsc', []);
  console.log('All clean.');
});
