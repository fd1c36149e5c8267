import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['build', 'dist', '**/target']),
  js.configs.recommended,
  typescript.configs.recommended,
  // Tests and the benchmark run in Node and hand functions to a page.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
);
