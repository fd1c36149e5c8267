// npm run docs:gallery [-- --quick]: renders docs/images/ and writes docs/gallery.md.
import { parseArgs } from 'node:util';
import { GALLERY_PAGE, renderGalleryPage } from './gallery/page.ts';
import { writeFile } from './lib/files.ts';
import { setUpAndBuild } from './lib/project.ts';
import { runCommand, runScript } from './lib/run.ts';

/** The README's first image. */
const ANIMATION_PATH = 'docs/images/globe.gif';
const ANIMATION_OPTIONS_PATH = 'scripts/gallery/globe.json';

await runScript(async () => {
  await setUpAndBuild(parseArgs({ options: { quick: { type: 'boolean' } } }).values);
  // Dynamic imports: these modules need the npm packages that set-up installs.
  const { setUpBrowser } = await import('./lib/browsers.ts');
  const { renderGalleryImages } = await import('./gallery/render.ts');
  await setUpBrowser('chromium');
  await renderGalleryImages();
  runCommand(process.execPath, [
    'dist/cli.js',
    ANIMATION_PATH,
    '--options',
    ANIMATION_OPTIONS_PATH,
  ]);
  writeFile(GALLERY_PAGE, renderGalleryPage());
});
