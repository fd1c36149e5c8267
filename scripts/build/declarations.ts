// Bundles the public type declarations into one file per entry point.
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

export async function bundleDeclarations(entryPoints: Record<string, string>) {
  const bundle = await rollup({
    input: entryPoints,
    plugins: [dts({ tsconfig: 'tsconfig.json' })],
    // `lowpoly-sphere/earth` exports nothing, so its declarations are empty.
    onwarn: (warning, warn) => warning.code !== 'EMPTY_BUNDLE' && warn(warning),
  });
  await bundle.write({ dir: 'dist', chunkFileNames: 'types/[name].d.ts' });
  await bundle.close();
}
