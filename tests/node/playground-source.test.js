// The parts of the playground that read or write source code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { ScriptError } from '../../scripts/lib/run.ts';
import { renderLesson } from '../../scripts/playground/lesson.ts';
import { findRustItem } from '../../scripts/playground/rust-item.ts';
import { importPlayground } from '../support/playground.js';

const { instrumentCode } = await importPlayground('editor/instrument.ts');

const RUST = `//! A file.
pub const ONE: u32 = 1;

impl Ball {
    /// Makes one.
    #[inline]
    pub(crate) fn new(
        size: u32,
    ) -> Self {
        if size > 0 {
            grow();
        }
    }

    fn newer() {}
}

impl Cube {
    const fn new() {}
}
`;

const SOURCES = new Map([
  ['src/shapes.rs', RUST.replaceAll('\n', '\r\n')],
  ['src/noise/mod.rs', 'fn new() {}\n'],
]);

test('a Rust item is extracted whole, with its comments', () => {
  const expected = { path: 'src/shapes.rs', line: 2, code: 'pub const ONE: u32 = 1;' };
  assert.deepEqual(findRustItem(SOURCES, 'const ONE'), expected);
  assert.equal(findRustItem(SOURCES, 'fn Cube::new').code, 'const fn new() {}');
  assert.equal(findRustItem(SOURCES, 'fn noise::new').path, 'src/noise/mod.rs');
  const { code, line } = findRustItem(SOURCES, 'fn Ball::new');
  assert.equal(line, 5);
  assert.match(code, /^\/\/\/ Makes one\.\n[^]*\n {8}grow\(\);\n {4}}\n}$/);
});

test('a missing or ambiguous Rust item fails the build', () => {
  for (const reference of ['fn new', 'fn absent', 'fn Cube::newer']) {
    assert.throws(
      () => renderLesson(`::rust ${reference}`, { crateSources: SOURCES }),
      ScriptError,
      reference,
    );
  }
});

test('a symbol has its colour from the directive to the next heading', () => {
  const html = renderLesson('::symbols N=coral θ=blue\n\n$N L \\theta$\n\n## Next\n\n$N$', {
    crateSources: SOURCES,
  });
  const colors = [...html.matchAll(/<mi class="symbol (\w+)[^>]*>(.)/g)];
  assert.deepEqual(
    colors.map(([, color, symbol]) => `${symbol}=${color}`),
    ['N=coral', 'θ=blue'],
  );
});

/** Runs instrumented `code` with guards that throw after 1,000 calls. */
function runInstrumented(code) {
  let callCount = 0;
  const guard = () => {
    if (++callCount > 1000) throw new RangeError('stopped');
  };
  const globals = { __guardLoop: guard, __guardCall: guard, __recordThrow: (value) => value };
  return runInNewContext(instrumentCode(code), globals, { timeout: 5000 });
}

test('every kind of infinite loop and recursion calls a guard', () => {
  for (const code of [
    'while (true) {}',
    'while (true);',
    'for (;;);',
    'for (let i = 0; ; i++) ;',
    'for (;;) continue',
    'do ; while (1)',
    'do x = 1; while (1)',
    'a: for (;;) for (;;) continue a',
    'for (;;) try { for (;;) {} } catch {}',
    'const list = [1]; for (const item of list) list.push(item)',
    'const f = () => f(); f()',
    'function f() { f() } f()',
    '({ f() { this.f() } }).f()',
    'new (class { f() { this.f() } })().f()',
    '`${(() => { while (1) {} })()}`',
  ]) {
    assert.throws(() => runInstrumented(code), /stopped/, code);
  }
});

test('instrumentation preserves results and line numbers', () => {
  for (const code of [
    'let s = 0; for (let i = 0; i < 4; i++) for (const j of [1, 2]) s += i * j; s',
    'let s = 0\nfor (const k in { a: 1, b: 2 })\n  s++ // one\ns *= 10\ns',
    'let s = 0; if (s) while (s) s--; else s = 7; s',
    'let s = 0; for (let i = 0; i < 3; i++) {}for (; s < 5; s++); s',
    'let s = 0; do s++\nwhile (s < 3)\ns',
    'const add = (a) => (b) => ({ sum: a + b }); add(1)(2).sum',
    'const f = () => () => {}, g = (a = () => 2) => a(); [f()(), g()].join()',
    'let f; for (const i of [3]) f = () => i\nf()',
    'const o = { get a() { return 1 }, b: function () {}, c: 2 }; o.a + o.c',
    'try { for (;;) throw"a", "b" } catch (error) { error }',
    '"while (true) {}" + /for (;;)/.source',
  ]) {
    assert.equal(runInstrumented(code), runInNewContext(code), code);
    assert.equal(instrumentCode(code).split('\n').length, code.split('\n').length);
  }
});
