// Starts a browser and a server, and calls the exports of bench/page/main.ts in new pages.
import { build } from 'esbuild';
import type { Page } from 'puppeteer-core';
import { launchBrowser, type Engine } from '../scripts/lib/browsers.ts';
import { startServer } from '../scripts/lib/server.ts';

type Measurements = typeof import('./page/main.ts');

export type Measure = <Name extends keyof Measurements>(
  name: Name,
  ...args: Parameters<Measurements[Name]>
) => Promise<Awaited<ReturnType<Measurements[Name]>>>;

export type Session = Awaited<ReturnType<typeof startSession>>;

/** Only a cross-origin isolated page has the high-resolution timer. */
const ISOLATION_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Software WebGL for three.js, and a heap that holds Zdog's and Seen's scene graphs. */
const CHROMIUM_FLAGS = ['--enable-unsafe-swiftshader', '--js-flags=--max-old-space-size=4096'];

export async function startSession(engine: Engine, includePeers: boolean) {
  const { outputFiles } = await build({
    entryPoints: ['bench/page/main.ts'],
    bundle: true,
    format: 'esm',
    write: false,
    alias: { 'lowpoly-sphere': '/dist/index.js', 'lowpoly-sphere/earth': '/dist/earth.js' },
    external: ['/dist/*'],
  });
  const browser = await launchBrowser(engine, engine === 'chromium' ? CHROMIUM_FLAGS : []);
  const server = await startServer({ headers: ISOLATION_HEADERS });
  server.routes.set('/bench.js', { body: outputFiles[0].contents, type: 'text/javascript' });
  server.routes.set('/bench.html', { body: '<!doctype html><body style="margin: 0">' });

  /** Runs `callback` with a page in a new process, which has no JIT-compiled code yet. */
  async function withPage<Result>(callback: (measure: Measure, page: Page) => Promise<Result>) {
    const context = await browser.createBrowserContext();
    try {
      const page = await context.newPage();
      await page.setViewport({ width: 1024, height: 1024 });
      await page.goto(`${server.url}bench.html`);
      const measure = (name: string, ...args: unknown[]) =>
        page.evaluate(
          `import('/bench.js').then((module) => module.${name}(...${JSON.stringify(args)}))`,
        );
      return await callback(measure as Measure, page);
    } finally {
      await context.close();
    }
  }

  const measure: Measure = (name, ...args) => withPage((measure) => measure(name, ...args));
  return {
    engine,
    includePeers,
    version: await browser.version(),
    routes: server.routes,
    withPage,
    measure,
    logProgress: (label: string) => console.error(`  timing ${label}`),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
