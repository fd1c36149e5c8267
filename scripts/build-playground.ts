// Bundles www/playground into dist/www/playground. `npm run build` runs this after the library.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { ScriptError, runScript } from './lib/run.ts';
import { BUNDLE_OPTIONS } from './playground/bundle-options.ts';

const OUTPUT_DIRECTORY = 'dist/www/playground';

await runScript(async () => {
  rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true });
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints: { main: 'www/playground/main.ts', style: 'www/playground/styles/index.css' },
    outdir: OUTPUT_DIRECTORY,
    splitting: true,
  }).catch(() => {
    throw new ScriptError('The playground could not be built.');
  });
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints: ['www/playground/sandbox/import-map.ts'],
    outdir: OUTPUT_DIRECTORY,
    format: 'iife',
  });
});
