// Everything that is written from the option table in src/options.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

export interface Option {
  name: string;
  group: string;
  kind: keyof typeof TYPES;
  min?: number;
  max?: number;
  choices?: string[];
  default: unknown;
  doc: string;
}

const TYPES = {
  flag: 'boolean',
  whole: 'number',
  number: 'number',
  angle: 'number',
  choice: 'string',
  color: 'string',
  colors: 'readonly string[] | Uint8Array',
  size: 'readonly [number, number, number]',
  decal:
    'string | URL | ImageBitmapSource | { width: number; height: number; data: Uint8Array | Uint8ClampedArray }',
  text: 'string',
};

/** Asks the built wasm for the table. */
export async function readOptionTable(): Promise<Option[]> {
  const glue = await import(pathToFileURL('build/wasm/full/lowpoly_sphere.js').href);
  glue.initSync({ module: readFileSync('build/wasm/full/lowpoly_sphere_bg.wasm') });
  return JSON.parse(glue.optionTable());
}

export const toAttributeName = (name: string) =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const union = (words: readonly string[]) =>
  [...new Set(words)].map((word) => `'${word}'`).join(' | ');

export const formatType = ({ kind, choices }: Option) => (choices ? union(choices) : TYPES[kind]);

export const formatRange = ({ min, max }: Option) =>
  min == null || max == null ? '' : `${min} to ${max}`;

/** The module that sources import as `#options`. */
export function generateOptionsModule(table: Option[]) {
  const members = table.map((option) => {
    const range = formatRange(option) && ` From ${formatRange(option)}.`;
    const unset = option.default === null;
    const initial = unset ? '' : `\n   * @default ${JSON.stringify(option.default)}`;
    const comment = `  /**\n   * ${option.doc}${range}${initial}\n   */`;
    return `${comment}\n  ${option.name}: ${formatType(option)}${unset ? ' | null' : ''};`;
  });
  return `// Written by scripts/build/options.ts from the table in src/options.

/** Every option with its value. */
export interface OptionValues {
${members.join('\n')}
}

export type OptionName = keyof OptionValues;

/** Any of the options. \`null\` stands for an option's default. */
export type SphereOptions = { [Name in keyof OptionValues]?: OptionValues[Name] | null | undefined };

/** What there is to know about one option: enough to make a control for it. */
export interface OptionSpec {
  readonly name: OptionName;
  readonly group: ${union(table.map(({ group }) => group))};
  readonly kind: ${union(Object.keys(TYPES))};
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  readonly default: boolean | number | string | readonly number[] | readonly string[] | null;
  readonly doc: string;
}

export const optionNames: readonly OptionName[] = ${JSON.stringify(table.map(({ name }) => name))};

/** Every option's name, kind, range, default and meaning. */
export const optionTable: readonly OptionSpec[] = ${JSON.stringify(table, null, 2)};
`;
}
