// Renders the gallery in a browser, because text and SVG decals need one.
import type { SphereOptions } from 'lowpoly-sphere';
import { PNG, type PNGWithMetadata } from 'pngjs';
import type { Page } from 'puppeteer-core';
import { launchBrowser } from '../lib/browsers.ts';
import { writeFile } from '../lib/files.ts';
import { startServer } from '../lib/server.ts';
import { HERO_SCENES, GALLERY_SCENES } from './scenes.ts';
import { IMAGE_SIZE } from './page.ts';

export async function renderGalleryImages() {
  const server = await startServer();
  const browser = await launchBrowser();
  try {
    // Under docs/, so that decal URLs resolve as they do in the gallery.
    server.routes.set('/docs/', { body: '<script src="/dist/lowpoly-earth.min.js"></script>' });
    const page = await browser.newPage();
    await page.setViewport({ width: 1200, height: 400, deviceScaleFactor: 2 });
    await page.goto(`${server.url}docs/`);

    for (const [name, options] of Object.entries(GALLERY_SCENES)) {
      saveImage(name, await renderImage(page, options, IMAGE_SIZE));
    }

    const middleIndex = (HERO_SCENES.length - 1) / 2;
    const images = [];
    for (const [index, name] of HERO_SCENES.entries()) {
      const size = [270, 160, 120][Math.abs(index - middleIndex)];
      images.push(await renderImage(page, GALLERY_SCENES[name], size));
    }
    saveImage('hero', concatenateHorizontally(images));
  } finally {
    await browser.close();
    server.close();
  }
}

/** Renders `options` in a square of `size` CSS pixels. */
async function renderImage(page: Page, options: SphereOptions, size: number) {
  const bytes = await page.evaluate(
    async (options, size) => {
      const element = Object.assign(document.createElement('lowpoly-sphere'), options, { spin: 0 });
      element.style.width = `${size}px`;
      const failure = new Promise<never>((_, reject) =>
        element.addEventListener('error', ({ detail }) => reject(detail)),
      );
      document.body.replaceChildren(element);
      const png = await Promise.race([failure, element.toPng()]);
      return [...new Uint8Array(await png.arrayBuffer())];
    },
    options,
    size,
  );
  return PNG.sync.read(Buffer.from(bytes));
}

function concatenateHorizontally(images: PNGWithMetadata[]) {
  const width = images.reduce((sum, image) => sum + image.width, 0);
  const row = new PNG({ width, height: Math.max(...images.map(({ height }) => height)) });
  let left = 0;
  for (const image of images) {
    const top = (row.height - image.height) / 2;
    PNG.bitblt(image, row, 0, 0, image.width, image.height, left, top);
    left += image.width;
  }
  return row;
}

function saveImage(name: string, image: PNG | PNGWithMetadata) {
  // Flat shading compresses best with PNG filter None, gradients with Sub or Paeth.
  const [smallest] = ([0, 1, 4] as const)
    .map((filterType) => PNG.sync.write(image, { filterType, deflateStrategy: 0 }))
    .sort((first, second) => first.length - second.length);
  writeFile(`docs/images/${name}.png`, smallest);
}
