// The loader's LZMA decoder, against an independent encoder.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compress } from 'lzma1';
import { decodeLzma } from '../../www/lib/wasm/lzma.ts';

const noise = createHash('shake256', { outputLength: 40_000 }).update('seed').digest();

for (const [name, bytes] of Object.entries({
  'one byte': Buffer.of(255),
  'a long run': Buffer.alloc(5000, 7),
  'incompressible bytes, repeated at a long distance': Buffer.concat([noise, noise]),
  'two-bit noise, which has short matches and repeats': noise.map((byte) => byte & 3),
  text: readFileSync(new URL('../../LICENSE-APACHE', import.meta.url)),
})) {
  test(`decodes ${name}`, () => {
    assert.ok(bytes.equals(decodeLzma(new Uint8Array(compress(bytes, 7)))));
  });
}
