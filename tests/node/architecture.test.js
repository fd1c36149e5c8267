// The layering that docs/architecture.md describes.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';

/** A top-level module of the crate may import only those before it. */
const LAYERS = [
  'math',
  'error',
  'keyword',
  'image',
  'geometry',
  'view',
  'overlay',
  'shading',
  'frame',
  'render',
  'export',
  'options',
  'scene',
  'entry_points',
  'web',
];

/** Returns each file's path and its code, without comments and unit tests. */
function readSources(pattern) {
  return globSync(pattern)
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => !/(lib|tests)\.rs$/.test(path))
    .map((path) => [path, readFileSync(path, 'utf8').replace(/\/\/.*|#\[cfg\(test\)\][^]*/g, '')]);
}

const rustSources = readSources('src/**/*.rs');
const getLayer = (path) => LAYERS.indexOf(/^src\/(\w+)/.exec(path)[1]);

/** Returns a cycle of `graph`, which maps each node to those it imports. */
function findCycle(graph) {
  const acyclic = new Set();
  function visit(node, path) {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (acyclic.has(node)) return;
    for (const next of graph.get(node) ?? []) {
      const cycle = visit(next, [...path, node]);
      if (cycle) return cycle;
    }
    acyclic.add(node);
  }
  return [...graph.keys()].map((node) => visit(node, [])).find(Boolean);
}

test("the crate's modules import only lower layers", () => {
  const violations = rustSources.flatMap(([path, code]) =>
    [...code.matchAll(/\bcrate::(\w+|\{)/g)]
      .filter(([, name]) => !LAYERS.slice(0, getLayer(path) + 1).includes(name))
      .map(([text]) => `${path}: ${text}`),
  );
  assert.deepEqual(violations, []);
});

test('no two Rust files import each other, however indirectly', () => {
  const toModule = (path) => path.replace(/^src\/|(\/mod)?\.rs$/g, '');
  const modules = new Set(rustSources.map(([path]) => toModule(path)));
  const graph = new Map(
    rustSources.map(([path, code]) => {
      const module = toModule(path);
      const imports = [...code.matchAll(/\buse ((?:\w+::)+\w*)/g)].map(([, usePath]) => {
        const relative = usePath.replace(/::$/, '').replaceAll('::', '/').replaceAll('super', '..');
        let target = posix.join(module, relative);
        if (usePath.startsWith('crate')) target = relative.slice('crate/'.length);
        // Any other first segment is a child module or another crate.
        else if (!/^super/.test(usePath) && !modules.has(`${module}/${relative.split('/')[0]}`))
          return module;
        while (target !== '.' && !modules.has(target)) target = posix.dirname(target);
        return target;
      });
      return [module, imports.filter((target) => target !== module)];
    }),
  );
  assert.equal(findCycle(graph)?.join(' -> '), undefined);
});

test('no pipeline stage knows Options, and only the bindings know JavaScript', () => {
  const findUsers = (pattern, firstLayer) =>
    rustSources
      .filter(([path, code]) => getLayer(path) < LAYERS.indexOf(firstLayer) && pattern.test(code))
      .map(([path]) => path);
  assert.deepEqual(findUsers(/\bOptions\b/, 'options'), []);
  assert.deepEqual(findUsers(/wasm_bindgen|js_sys|web_sys/, 'web'), []);
});

test('the TypeScript library has no import cycle', () => {
  const graph = new Map(
    readSources('www/lib/**/*.ts').map(([path, code]) => [
      path,
      [...code.matchAll(/from '(\.[^']+)'/g)].map(([, to]) => posix.join(path, '..', to)),
    ]),
  );
  assert.equal(findCycle(graph)?.join(' -> '), undefined);
});
