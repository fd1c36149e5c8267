// Converts the renderer's TypeScript to the plain JavaScript that readers see and download.
import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { format } from 'prettier';

/** Fits the editor without scrolling on all but a phone. */
const EDITOR_COLUMN_COUNT = 72;

/** Returns a module as a formatted script: no types, imports or `export` keywords. */
export async function readAsScript(path: string, printWidth = 100) {
  const source = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  const script = stripTypeScriptTypes(source).replace(/^import [^;]+;|^export /gm, '');
  return format(script, { parser: 'babel', singleQuote: true, printWidth });
}

/** Returns each top-level function that has a doc comment, by name. */
export async function readFunctions(path: string): Promise<Record<string, string>> {
  const script = await readAsScript(path, EDITOR_COLUMN_COUNT);
  const matches = script.matchAll(/^\/\*\*(?:(?!\*\/)[^])*\*\/\nfunction (\w+)[^]*?^}\n/gm);
  return Object.fromEntries(matches.map(([source, name]) => [name, source]));
}
