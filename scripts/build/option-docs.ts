// Generates the tables in docs/options.md.
import { toAttributeName, formatRange, type Option } from './options.ts';

export const OPTIONS_PAGE = 'docs/options.md';
const TABLES_PATTERN = /(?<=<!-- options:start -->)[^]*(?=<!-- options:end -->)/;

const KIND_DESCRIPTIONS = {
  flag: '`true`, `false`',
  whole: 'integer',
  number: 'number',
  angle: 'degrees',
  choice: '',
  color: 'CSS colour',
  colors: 'list of colours',
  size: 'three numbers',
  decal: 'image, URL or text',
  image: 'image or URL',
  numbers: 'list of numbers, -1 to 1',
  map: 'object of colours',
  records: 'list of objects',
  text: 'text',
  texts: 'list of texts',
};

const formatCode = (value: unknown) =>
  `\`${Array.isArray(value) ? JSON.stringify(value) : value}\``;

function formatRow(option: Option) {
  const attribute = toAttributeName(option.name);
  const names = attribute === option.name ? [attribute] : [option.name, attribute];
  const values = option.choices?.map(formatCode) ?? [
    KIND_DESCRIPTIONS[option.kind],
    formatRange(option),
  ];
  const defaultValue =
    option.default === null || `${option.default}` === '' ? '' : formatCode(option.default);
  const cells = [
    names.map(formatCode).join('<br>'),
    values.filter(Boolean).join(', '),
    defaultValue,
    option.doc,
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** Replaces the text between the markers of `page` with one table per option group. */
export function replaceOptionTables(page: string, table: Option[]) {
  if (!TABLES_PATTERN.test(page))
    throw new Error(`${OPTIONS_PAGE} lacks the options:start and options:end markers.`);
  const sections = [...new Set(table.map(({ group }) => group))].map((group) =>
    [
      `## ${group[0].toUpperCase()}${group.slice(1)}\n`,
      '| Option, attribute | Values | Default | Meaning |',
      '|---|---|---|---|',
      ...table.filter((option) => option.group === group).map(formatRow),
    ].join('\n'),
  );
  return page.replace(TABLES_PATTERN, () => `\n\n${sections.join('\n\n')}\n\n`);
}
