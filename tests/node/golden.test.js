// The wasm build matches the native build's golden images. See tests/render/golden.rs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { renderPixels } from 'lowpoly-sphere';
import { decodePng } from '../support/image.js';
import { compareImages, scenes } from '../support/scenes.js';

const TOLERANCE = 2;

for (const [name, options] of scenes) {
  test(`${name} matches its golden image`, async () => {
    const golden = decodePng(readFileSync(new URL(`../data/golden/${name}.png`, import.meta.url)));
    const { max } = compareImages(await renderPixels({ ...options, width: golden.width }), golden);
    assert.ok(max <= TOLERANCE, `maximum channel error ${max}`);
  });
}
