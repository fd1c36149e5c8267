import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { optionTable } from 'lowpoly-sphere';
import { OPTIONS_PAGE, replaceOptionTables } from '../../scripts/build/option-docs.ts';

test(`${OPTIONS_PAGE} matches the option table`, () => {
  const page = readFileSync(OPTIONS_PAGE, 'utf8');
  assert.equal(page, replaceOptionTables(page, optionTable), 'Run `npm run docs:options`.');
});
