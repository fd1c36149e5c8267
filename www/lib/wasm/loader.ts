// Compiles a wasm module that the build has inlined as base64 of LZMA.
import { createError } from '../errors.ts';
import { decodeLzma } from './lzma.ts';

/** Returns a function that compiles `base64` once. After a failure, its next call retries. */
export function createLoader(base64: string): () => Promise<WebAssembly.Module> {
  let compilation: Promise<WebAssembly.Module> | undefined;
  return () =>
    (compilation ??= compileModule(base64).catch((cause: unknown) => {
      compilation = undefined;
      // Browsers word a Content Security Policy violation differently, and not all name the fix.
      const hint = /CSP|Content.Security/.test(`${cause}`)
        ? "; script-src must allow 'wasm-unsafe-eval'"
        : '';
      const message = `Cannot compile WebAssembly with SIMD at run time${hint}. ${cause}`;
      // Reusing the error object logs it once.
      if (lastError?.message !== message) {
        lastError = createError('wasm-unavailable', message, undefined, cause);
      }
      throw lastError;
    }));
}

let lastError: Error | undefined;

async function compileModule(base64: string) {
  return WebAssembly.compile(unpackBytes(base64));
}

/** Decodes base64 of LZMA. */
export function unpackBytes(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return decodeLzma(bytes);
}
