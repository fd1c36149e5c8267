import { globSync, readFileSync } from 'node:fs';
import { ScriptError } from '../lib/run.ts';

export interface RustItem {
  path: string;
  line: number;
  code: string;
}

const MODIFIERS = String.raw`(?:pub(?:\([^)]+\))? )?(?:const (?=fn))?`;

const getIndent = (line: string) => line.length - line.trimStart().length;

/** Returns the text of every Rust file of the crate, by path. */
export const readCrateSources = () =>
  new Map(
    globSync('src/**/*.rs').map((path) => [path.replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );

/**
 * Finds one item, with its comments and attributes, in `sources`. Relies on rustfmt's indentation.
 * @param reference A keyword and a name, optionally qualified by a type or a module:
 * `struct Mesh`, `fn Camera::project` or `fn uvsphere::build`.
 */
export function findRustItem(sources: Map<string, string>, reference: string): RustItem {
  const [, keyword, qualifier, name] = /^(\w+) (?:(\w+)::)?(\w+)$/.exec(reference) ?? [];
  const itemHeader = new RegExp(String.raw`^\s*${MODIFIERS}${keyword} ${name}\b`);
  const implHeader = new RegExp(String.raw`^impl\b.*\b${qualifier}\b`);

  const items = [...sources].flatMap(([path, source]) => {
    const lines = source.split(/\r?\n/);
    const isInModule = [`/${qualifier}.rs`, `/${qualifier}/mod.rs`].some((end) =>
      path.endsWith(end),
    );
    let isInImpl = false;
    return lines.flatMap((line, index) => {
      if (/^\w/.test(line)) isInImpl = implHeader.test(line);
      const isMatch = name && itemHeader.test(line) && (!qualifier || isInModule || isInImpl);
      return isMatch ? [{ path, ...extractItem(lines, index) }] : [];
    });
  });
  if (items.length === 1) return items[0];
  const locations = items.map(({ path, line }) => `${path}:${line}`).join(', ');
  const reason = items.length ? `is ambiguous: ${locations}` : 'is not in src/';
  throw new ScriptError(`The quoted Rust item \`${reference}\` ${reason}`);
}

function extractItem(lines: string[], headerIndex: number) {
  const indent = getIndent(lines[headerIndex]);
  const lastIndex = lines.findIndex(
    (line, index) => index >= headerIndex && getIndent(line) === indent && /[};]$/.test(line),
  );
  let firstIndex = headerIndex;
  while (/^\s*(\/\/[^!]|\/\/$|#\[)/.test(lines[firstIndex - 1] ?? '')) firstIndex--;
  const itemLines = lines.slice(firstIndex, lastIndex + 1).map((line) => line.slice(indent));
  return { code: itemLines.join('\n'), line: firstIndex + 1 };
}
