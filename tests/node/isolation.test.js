// A failure belongs to its call, and memory is returned. Each case runs in a process of its own.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

const BROWSER_BUILD = new URL('../../dist/index.js', import.meta.url).href;

/** Runs `job(argument)` in a new Node process with `flags`, and returns its result. */
async function runInProcess(job, flags = [], argument) {
  const script = `const result = await (${job})(${JSON.stringify(argument)});
    process.stdout.write(JSON.stringify(result));`;
  const args = [...flags, '--input-type=module', '--eval', script];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: import.meta.dirname,
  });
  return JSON.parse(stdout);
}

test('a call that runs out of memory fails alone', async () => {
  const job = async () => {
    const { exportMesh, measureMesh, renderPixels } = await import('lowpoly-sphere');
    const options = { frequency: 400, relief: 0.2 };
    const results = await Promise.allSettled([
      renderPixels({ width: 8192 }),
      renderPixels({ width: 2 }).then(({ data }) => data.length),
      exportMesh('glb', options),
      measureMesh().then(({ faces }) => faces),
    ]);
    return results.map(({ value, reason }) => value ?? reason.code);
  };
  const results = await runInProcess(job, ['--wasm-max-mem-pages=400']);
  assert.deepEqual(results, ['out-of-memory', 16, 'out-of-memory', 80]);
});

test('a large job returns its memory, and small jobs share an instance', async () => {
  const job = async () => {
    const memories = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, args) {
        const instance = new Instance(...args);
        const isMemory = (item) => item instanceof WebAssembly.Memory;
        memories.push(new WeakRef(Object.values(instance.exports).find(isMemory)));
        return instance;
      },
    });
    const { createMesh, renderPixels } = await import('lowpoly-sphere');
    for (let index = 0; index < 20; index++) await createMesh();
    const smallInstanceCount = memories.length;
    await createMesh({ frequency: 300 });
    await renderPixels({ width: 4000 });
    let retainedBytes;
    for (let attempt = 0; attempt < 20 && retainedBytes !== 0; attempt++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      globalThis.gc();
      retainedBytes = memories.reduce((sum, ref) => sum + (ref.deref()?.buffer.byteLength ?? 0), 0);
    }
    return [smallInstanceCount, retainedBytes];
  };
  assert.deepEqual(await runInProcess(job, ['--expose-gc']), [1, 0]);
});

test('an exception inside a wasm call fails that call and names the cause', async () => {
  const job = async (url) => {
    const { renderSvg } = await import(url);
    const { code, message } = await renderSvg({ color: 'tomato' }).catch((error) => error);
    // Deno has an OffscreenCanvas with no 2D context.
    globalThis.OffscreenCanvas = class {
      getContext = () => null;
    };
    const decalError = await renderSvg({ decal: '8' }).catch((error) => error);
    return [code, message, decalError.code, (await renderSvg({ color: '#f00' })).slice(0, 4)];
  };
  const [code, message, ...rest] = await runInProcess(job, [], BROWSER_BUILD);
  assert.match(message, /OffscreenCanvas/);
  assert.deepEqual([code, ...rest], ['unsupported-environment', 'unsupported-environment', '<svg']);
});

test('importing needs none of the globals that Jest with jsdom lacks', async () => {
  const job = async (url) => {
    const names = ['TextDecoder', 'TextEncoder', 'Response', 'DecompressionStream', 'WebAssembly'];
    for (const name of names) delete globalThis[name];
    await import(new URL('element.js', url));
    return typeof (await import(url)).createSphere;
  };
  assert.equal(await runInProcess(job, [], BROWSER_BUILD), 'function');
});

test('a runtime that forbids compiling wasm is named, and no policy is blamed', async () => {
  const job = async () => {
    const { renderSvg } = await import('lowpoly-sphere');
    // As in Cloudflare Workers and Vercel's Edge Runtime.
    WebAssembly.compile = async () => {
      throw new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
    };
    const { code, message } = await renderSvg().catch((error) => error);
    return [code, message];
  };
  const [code, message] = await runInProcess(job);
  assert.equal(code, 'wasm-unavailable');
  assert.match(message, /disallowed by embedder/);
  assert.doesNotMatch(message, /wasm-unsafe-eval|Content Security/);
});
