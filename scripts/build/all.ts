// The build's steps, in order: Rust -> wasm -> option types -> bundles -> pages.
import { cpSync } from 'node:fs';
import { writeFile } from '../lib/files.ts';
import type { BuildOptions } from '../lib/project.ts';
import { runQuietly } from '../lib/run.ts';
import { bundleDemo, bundleLibrary, ENTRY_POINTS, LIBRARY_OUTPUTS } from './bundle.ts';
import { bundleCommand, COMMAND_OUTPUTS } from './command.ts';
import { generateOptionsModule, type Option, readSchema, SCHEMA_PATH } from './options.ts';
import { runStep } from './step.ts';
import {
  buildWasm,
  getWasmDirectory,
  SHIPPED_VARIANTS,
  type Variant,
  writePackedModule,
} from './wasm.ts';

/** Writes dist/. A quick build has one unoptimised wasm module for everything. */
export async function buildAll({ quick, declarations }: Required<BuildOptions>) {
  const variants: Variant[] = quick ? ['quick'] : [...SHIPPED_VARIANTS, 'schema'];
  await Promise.all(variants.map(buildWasm));

  const schema = await readSchema(getWasmDirectory(quick ? 'quick' : 'schema'));
  writeFile(SCHEMA_PATH, JSON.stringify(schema));
  writeFile('build/generated/options.ts', generateOptionsModule(schema));
  // Fixed paths, so that tsconfig.json serves both kinds of build.
  for (const variant of SHIPPED_VARIANTS) {
    const directory = getWasmDirectory(quick ? 'quick' : variant);
    cpSync(directory, `build/generated/${variant}`, { recursive: true });
  }
  await runStep(
    'the Earth data',
    { inputs: ['data/earth.bin', 'scripts/build'], outputs: ['build/generated/earth'] },
    async () => writePackedModule('data/earth.bin', 'build/generated/earth'),
  );

  const inputs = [
    'www/lib',
    'build/generated',
    'scripts/build',
    'package-lock.json',
    'tsconfig.json',
  ];
  await runStep('the library', { inputs, outputs: LIBRARY_OUTPUTS, quick }, () =>
    bundleLibrary(quick),
  );

  const commandInputs = [...inputs, ...LIBRARY_OUTPUTS, 'cli', 'package.json'];
  await runStep('the command', { inputs: commandInputs, outputs: COMMAND_OUTPUTS }, bundleCommand);

  const types = [
    'dist/index.d.ts',
    'dist/element.d.ts',
    'dist/earth.d.ts',
    'dist/types',
    'dist/custom-elements.json',
  ];
  if (declarations) {
    await runStep('the types', { inputs, outputs: types }, () => writeTypes(schema.table));
  }

  // The playground quotes the Rust source.
  const pageInputs = [...inputs, ...LIBRARY_OUTPUTS, 'www', 'src', 'scripts'];
  await runStep('the pages', { inputs: pageInputs, outputs: ['dist/www'] }, async () => {
    await bundleDemo();
    await runQuietly(process.execPath, ['scripts/build-playground.ts']);
  });
}

async function writeTypes(table: Option[]) {
  // Imported lazily: loading TypeScript would double the time of an up-to-date build.
  const { bundleDeclarations } = await import('./declarations.ts');
  const { generateManifest } = await import('./manifest.ts');
  await bundleDeclarations(ENTRY_POINTS);
  writeFile('dist/custom-elements.json', `${JSON.stringify(generateManifest(table), null, 2)}\n`);
}
