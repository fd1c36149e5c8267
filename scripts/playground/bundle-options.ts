// The esbuild configuration of the playground. www/playground/modules.d.ts declares its modules.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { ScriptError } from '../lib/run.ts';
import { renderLesson, type QuotedSources } from './lesson.ts';
import { readAsScript, readFunctions } from './readable-source.ts';
import { readCrateSources } from './rust-item.ts';

const readQuotedSources = async () => ({
  crateSources: readCrateSources(),
  solutions: await readFunctions('www/playground/renderer/solutions.ts'),
});

const lessonPlugin: Plugin = {
  name: 'lesson',
  setup(bundler) {
    let quotedSources: Promise<QuotedSources> | undefined;
    bundler.onLoad({ filter: /\.md$/ }, async ({ path }) => {
      try {
        const sources = await (quotedSources ??= readQuotedSources());
        return { contents: renderLesson(readFileSync(path, 'utf8'), sources), loader: 'text' };
      } catch (error) {
        if (!(error instanceof ScriptError)) throw error;
        return { errors: [{ text: error.message, location: { file: path } }] };
      }
    });
  },
};

/** Creates a plugin for imports of `<scheme>:./path`, whose default export is `load(path)`. */
function createSchemePlugin(scheme: string, load: (path: string) => Promise<unknown>): Plugin {
  return {
    name: scheme,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${scheme}:`) }, ({ path, resolveDir }) => ({
        path: resolve(resolveDir, path.slice(scheme.length + 1)),
        namespace: scheme,
      }));
      bundler.onLoad({ filter: /./, namespace: scheme }, async ({ path }) => ({
        contents: `export default ${JSON.stringify(await load(path))}`,
      }));
    },
  };
}

// A sandboxed iframe has an opaque origin, so it could fetch modules only from a server that sends
// CORS headers. It receives its scripts as strings instead.
async function bundleToString(path: string): Promise<string> {
  const { outputFiles } = await build({ ...BUNDLE_OPTIONS, entryPoints: [path], write: false });
  return outputFiles.map(({ text }) => text).join('');
}

export const BUNDLE_OPTIONS = {
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
  alias: {
    'lowpoly-sphere': './dist/index.js',
    'lowpoly-sphere/element': './dist/element.js',
    'lowpoly-sphere/earth': './dist/earth.js',
  },
  // The project's tsconfig would resolve the package's name to its sources.
  tsconfigRaw: {},
  plugins: [
    lessonPlugin,
    createSchemePlugin('bundle', bundleToString),
    createSchemePlugin('source', readAsScript),
    createSchemePlugin('functions', readFunctions),
  ],
} satisfies BuildOptions;
