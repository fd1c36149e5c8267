// npm run size: measures each entry point as a user ships it, and fails if one has grown.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { setUpAndBuild } from './lib/project.ts';
import { runScript, ScriptError } from './lib/run.ts';

interface EntryPoint {
  /** A file of the package, unless there is a `source` to bundle. */
  name: string;
  source?: string;
  /** The size in gzipped kB above which the check fails. Lower it as the entry point shrinks. */
  ceiling: number;
  /** Reported as met or missed. */
  target?: number;
}

const importFunction = (name: string) => ({
  name,
  source: `import { ${name} } from 'lowpoly-sphere'; console.log(${name});`,
});
const ELEMENT = "import 'lowpoly-sphere/element';";

const ENTRY_POINTS: EntryPoint[] = [
  { name: 'dist/lowpoly-sphere.min.js', ceiling: 136, target: 85 },
  { name: 'lowpoly-sphere/element', source: ELEMENT, ceiling: 139, target: 85 },
  { name: 'dist/lowpoly-earth.min.js', ceiling: 161, target: 120 },
  {
    name: 'lowpoly-sphere/element and /earth',
    source: `${ELEMENT} import 'lowpoly-sphere/earth';`,
    ceiling: 164,
    target: 120,
  },
  { ...importFunction('createSphere'), ceiling: 136, target: 85 },
  { ...importFunction('renderPixels'), ceiling: 124 },
  { ...importFunction('renderSvg'), ceiling: 124 },
  { ...importFunction('projectFaces'), ceiling: 124 },
  { ...importFunction('renderPng'), ceiling: 132 },
  { ...importFunction('renderAnimation'), ceiling: 136 },
  { ...importFunction('createMesh'), ceiling: 59, target: 50 },
  { ...importFunction('measureMesh'), ceiling: 59 },
  { ...importFunction('exportMesh'), ceiling: 89 },
];

/** Bundles and minifies `source` for a browser. */
async function bundleSource(source: string) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    // Resolves the package through its `exports`, not through tsconfig.json's `paths`.
    tsconfigRaw: {},
    write: false,
  });
  return outputFiles[0].contents;
}

await runScript(async () => {
  await setUpAndBuild();
  const oversizedNames = [];
  for (const { name, source, ceiling, target } of ENTRY_POINTS) {
    const bytes = source ? await bundleSource(source) : readFileSync(name);
    const size = gzipSync(bytes, { level: 9 }).length / 1000;
    const verdict = target
      ? `; the target of ${target} is ${size > target ? 'MISSED' : 'met'}`
      : '';
    console.log(
      `${name.padEnd(36)}${size.toFixed(1).padStart(6)} kB gzipped; ceiling ${ceiling}${verdict}`,
    );
    if (size > ceiling) oversizedNames.push(name);
  }
  if (oversizedNames.length)
    throw new ScriptError(`Over the ceiling: ${oversizedNames.join(', ')}.`);
});
