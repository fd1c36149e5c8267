import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { listFiles } from '../../scripts/lib/files.ts';
import { getLinkTargets, getAnchors, getCodeBlocks, DOC_PAGES } from '../support/markdown.js';

function getLocalLinks(page) {
  return getLinkTargets(page)
    .filter((url) => !URL.canParse(url))
    .map((url) => {
      const [path, anchor] = url.split('#');
      return { url, anchor, file: path ? join(dirname(page), decodeURI(path)) : page };
    });
}

for (const page of DOC_PAGES) {
  test(`the links and images of ${page} resolve`, () => {
    const broken = getLocalLinks(page).filter(({ file, anchor }) => {
      if (!existsSync(file)) return true;
      return anchor && file.endsWith('.md') && !getAnchors(file).includes(anchor);
    });
    assert.deepEqual(
      broken.map(({ url }) => url),
      [],
    );
  });
}

test('every file under docs/ is linked from another page', () => {
  const linked = DOC_PAGES.flatMap((page) =>
    getLocalLinks(page)
      .map(({ file }) => file)
      .filter((file) => file !== page),
  );
  assert.deepEqual(
    listFiles('docs').filter((file) => !linked.includes(file)),
    [],
  );
});

test('rustdoc runs every page that has a Rust block', () => {
  const included = readFileSync('src/lib.rs', 'utf8');
  const untestedPages = DOC_PAGES.filter((page) =>
    getCodeBlocks(page).some(({ lang }) => lang === 'rust'),
  ).filter((page) => !included.includes(`include_str!("../${page.replace('\\', '/')}")`));
  assert.deepEqual(untestedPages, []);
});
