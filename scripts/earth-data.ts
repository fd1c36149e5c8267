// npm run data:earth -- --etopo FILE --blue-marble FILE: regenerates data/earth.bin.
// docs/earth.md describes the sources and the format.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { writeFile } from './lib/files.ts';
import { runScript, ScriptError } from './lib/run.ts';
import { setUpToolchain } from './lib/setup.ts';

const OUTPUT_PATH = 'data/earth.bin';

await runScript(async () => {
  const { values } = parseArgs({
    options: { etopo: { type: 'string' }, 'blue-marble': { type: 'string' } },
  });
  const [etopoPath, blueMarblePath] = (['etopo', 'blue-marble'] as const).map((flag) => {
    // npm runs scripts in the package's root, and records the caller's directory in INIT_CWD.
    const path = values[flag] && resolve(process.env.INIT_CWD ?? '.', values[flag]);
    if (path && existsSync(path)) return path;
    throw new ScriptError(`--${flag} must name an existing file. See docs/earth.md.`);
  });
  await setUpToolchain();
  // Dynamic imports: these modules need the npm packages that set-up installs.
  const { buildCountries } = await import('./earth/countries.ts');
  const { buildElevation, buildLandCover, readEtopo } = await import('./earth/surface.ts');
  const { encodeEarthData } = await import('./earth/encode.ts');

  const { countries, regions, fineRegions } = buildCountries();
  const etopo = readEtopo(etopoPath);
  const elevation = buildElevation(etopo, regions);
  const landCover = buildLandCover(blueMarblePath, etopo, fineRegions);
  const bytes = encodeEarthData({ countries, regions, landCover, elevation });
  writeFile(OUTPUT_PATH, bytes);
  console.log(
    `${OUTPUT_PATH}: ${bytes.length} bytes, ${gzipSync(bytes, { level: 9 }).length} gzipped.`,
  );
});
