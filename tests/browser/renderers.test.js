// The paths, pixels and SVG renderers agree with each other and with the reference renderer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMesh, measureMesh, renderPixels, renderSvg } from 'lowpoly-sphere';
import { renderReference } from '../support/reference-renderer.js';
import { compareImages, scenes } from '../support/scenes.js';
import { useSite } from '../support/site.js';

/** Maximum error away from edges, and mean error over the image, in 8-bit levels. */
const TOLERANCES = {
  /** The browser fills and strokes both, and the SVG only rounds its coordinates. */
  sameShapes: { maxInterior: 2, mean: 1 },
  /** The stroke that hides seams moves each edge by half a pixel. */
  seamStroke: { maxInterior: 2, mean: 3 },
  /** The browser also rounds each translucent layer to premultiplied bytes. */
  translucent: { maxInterior: 4, mean: 3 },
  /**
   * Unless the mesh is convex, each triangle of a quad or a wall is sorted and painted by itself.
   * The seam between them may leak as much background as any other.
   */
  splitFaces: { maxInterior: 15, mean: 3 },
  /** Each gradient is within 2.5 levels, and the seams between its small pieces leak. */
  gradients: { maxInterior: 8, mean: 3 },
  /** Between faces of nearly one colour. A dozen fills and strokes may each round such a pixel. */
  lowContrastSeams: { maxInterior: 8, mean: 3 },
};
/**
 * The maximum fraction of outlier pixels. On a dense mesh the seam strokes overlap at the
 * silhouette, which loses its anti-aliasing and grows by a pixel: 0.011 of the image at this size.
 */
const MAX_OUTLIER_RATIO = { coarse: 0.002, dense: 0.011 };
const MAX_COARSE_FACES = 400;
const MIN_ALPHA = { pixels: 255, paths: 240, svg: 240 };

const site = await useSite();

/** Runs in the page. Returns the RGBA bytes as base64. */
async function renderInPage(renderer, source, side) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d');
  if (renderer === 'svg') {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([source], { type: 'image/svg+xml' }));
    await image.decode();
    context.drawImage(image, 0, 0);
  } else {
    const { createSphere } = await import('lowpoly-sphere');
    // Puppeteer serialises a typed array as a plain object.
    if (source.decal) source.decal.data = Uint8Array.from(Object.values(source.decal.data));
    (await createSphere(canvas, { ...source, renderer })).dispose();
  }
  const { data } = context.getImageData(0, 0, side, side);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([data]));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(',')[1];
}

async function renderWith(page, renderer, options, side) {
  const source = renderer === 'svg' ? await renderSvg({ ...options, width: side }) : options;
  const data = Buffer.from(await page.evaluate(renderInPage, renderer, source, side), 'base64');
  return { width: side, height: side, data };
}

/** Renders each face in a random colour, so that only face interiors are uniform. */
async function renderEdgeImage(options, width) {
  const { faces } = await measureMesh(options);
  const faceColors = Uint8Array.from(
    { length: 3 * faces },
    (_, index) => Math.imul(index * index, 0x9e3779b9) >>> 24,
  );
  return renderPixels({ ...options, width, faceColors });
}

function assertWithin({ maxInterior, mean }, tolerance, label) {
  assert.ok(
    maxInterior <= tolerance.maxInterior,
    `${label}: ${maxInterior} maximum interior error`,
  );
  assert.ok(mean <= tolerance.mean, `${label}: ${mean} mean error`);
}

/** Returns the distinct alpha values of the pixels whose distance from the centre passes `isCounted`. */
function collectAlphas({ width, data }, isCounted) {
  const values = new Set();
  for (let index = 0; index < width * width; index++) {
    const [x, y] = [index % width, Math.floor(index / width)].map(
      (position) => position + 0.5 - width / 2,
    );
    if (isCounted(Math.hypot(x, y))) values.add(data[4 * index + 3]);
  }
  return [...values];
}

test('smooth shading and decals are the same on all three renderers', async () => {
  const page = await site.openHtml('');
  const perPixelScenes = scenes.filter(([, { decal, shading }]) => decal || shading === 'smooth');
  assert.ok(perPixelScenes.length >= 2);
  for (const [name, scene] of perPixelScenes) {
    const options = { background: '#1e3c72', ...scene };
    const pixels = await renderWith(page, 'pixels', options, 256);
    assert.deepEqual(await renderWith(page, 'paths', options, 256), pixels, name);
    const metrics = compareImages(await renderWith(page, 'svg', options, 256), pixels);
    assertWithin(metrics, TOLERANCES.gradients, `${name}, SVG and pixels`);
  }
});

test('every scene, flat-shaded, is the same on all three renderers', async () => {
  const page = await site.openHtml('');
  for (const [name, scene] of scenes) {
    const options = { background: '#1e3c72', ...scene };
    const flat = { ...options, decal: null, shading: options.shading === 'none' ? 'none' : 'flat' };
    const pixels = await renderWith(page, 'pixels', flat, 256);
    const paths = await renderWith(page, 'paths', flat, 256);
    const svg = await renderWith(page, 'svg', flat, 256);
    const edgeImage = await renderEdgeImage(flat, 256);
    const { faces, triangles } = await measureMesh(options);
    const isSplit = triangles > faces && (options.relief > 0 || options.roundness < 1);
    const tolerance =
      TOLERANCES[isSplit ? 'splitFaces' : options.opacity < 1 ? 'translucent' : 'seamStroke'];
    const isCoarse = faces <= MAX_COARSE_FACES;
    for (const [renderer, actual] of Object.entries({ paths, svg })) {
      const metrics = compareImages(actual, pixels, edgeImage);
      assertWithin(metrics, tolerance, `${name}, ${renderer} and pixels`);
      assert.ok(
        metrics.outlierRatio <= MAX_OUTLIER_RATIO[isCoarse ? 'coarse' : 'dense'],
        `${name}, ${renderer}: ${metrics.outlierRatio} outlier ratio`,
      );
    }
    assertWithin(
      compareImages(svg, paths, edgeImage),
      isSplit ? tolerance : TOLERANCES.sameShapes,
      `${name}, SVG and paths`,
    );
  }
});

for (const frequency of [1, 2, 8, 32, 64, 128]) {
  test(`${20 * frequency ** 2} faces match the reference renderer, with no seams`, async () => {
    const side = 512;
    const page = await site.openHtml('');
    const reference = renderReference(await createMesh({ frequency }), side);
    const edgeImage = await renderEdgeImage({ frequency }, side);
    // An icosahedron's faces come within 0.79 of its centre.
    const inner = 0.45 * side * (frequency <= 2 ? 0.78 : 0.98);
    for (const renderer of ['pixels', 'paths', ...(frequency <= 32 ? ['svg'] : [])]) {
      const actual = await renderWith(page, renderer, { frequency }, side);
      const minAlpha = Math.min(...collectAlphas(actual, (radius) => radius < inner));
      assert.ok(minAlpha >= MIN_ALPHA[renderer], `${renderer}: alpha falls to ${minAlpha}`);
      const rim = collectAlphas(actual, (radius) => radius >= inner);
      assert.ok(rim.length > 30, `${renderer}: the outline has only ${rim.length} levels of alpha`);
      // Seam alpha is checked above, so only colour is compared below.
      const data = actual.data.map((level, index) =>
        index % 4 === 3 && level >= MIN_ALPHA[renderer] ? 255 : level,
      );
      assertWithin(
        compareImages({ ...actual, data }, reference, edgeImage),
        TOLERANCES.seamStroke,
        renderer,
      );
      const onSeams = renderer === 'pixels' ? TOLERANCES.seamStroke : TOLERANCES.lowContrastSeams;
      assertWithin(
        compareImages({ ...actual, data }, reference),
        onSeams,
        `${renderer}, including low-contrast seams`,
      );
    }
  });
}

test('the stroke that hides seams makes no spikes on a small canvas', async () => {
  const page = await site.openHtml('');
  for (const options of [
    { frequency: 1, yaw: 12 },
    { frequency: 6, pitch: 20 },
    { shape: 'uvsphere', sides: 40, segments: 2 },
  ]) {
    for (const renderer of ['paths', 'svg']) {
      const actual = await renderWith(page, renderer, options, 32);
      // Half a pixel of stroke, and the 0.71 from a pixel's centre to its corner.
      const outside = collectAlphas(actual, (radius) => radius > 0.45 * 32 + 1.25);
      assert.deepEqual(outside, [0], `${renderer}: ${JSON.stringify(options)}`);
    }
  }
});
