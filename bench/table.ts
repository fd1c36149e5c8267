// Result tables, whose cells may carry a target range.
import type { Timings } from './timing.ts';

export interface Target {
  min?: number;
  max?: number;
}

export interface Cell extends Target {
  value: number;
  unit?: string;
}

export interface Table {
  title: string;
  columns: string[];
  /** Cells by row label. `undefined` means not measured. */
  rows: Record<string, (Cell | undefined)[]>;
}

/** Returns a cell, or `undefined` if `value` was not measured. */
export function createCell(value: number | undefined, details?: Omit<Cell, 'value'>) {
  return value === undefined || Number.isNaN(value) ? undefined : { value, ...details };
}

export function createRatioCell(value: number, target?: Target) {
  return createCell(value, { unit: 'x', ...target });
}

/** Transposes one `Timings` per column into one row per job. */
export function createTimingRows(columns: Timings[]) {
  const names = new Set(columns.flatMap(Object.keys));
  return Object.fromEntries(
    [...names].map((name) => [name, columns.map((timings) => createCell(timings[name]))]),
  );
}

export function missesTarget(cell: Cell | undefined) {
  return !!cell && (cell.value < (cell.min ?? -Infinity) || cell.value > (cell.max ?? Infinity));
}

/** Formats `value` with three significant digits. */
export function formatNumber(value: number) {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Formats the face count of an icosphere of `frequency`. */
export function formatFaceCount(frequency: number) {
  return (20 * frequency ** 2).toLocaleString('en');
}

function formatCell(cell: Cell | undefined) {
  if (!cell) return '-';
  const { value, unit = '', min, max } = cell;
  const target = min ? ` (>= ${min})` : max ? ` (<= ${max})` : '';
  return `${missesTarget(cell) ? 'MISS ' : ''}${formatNumber(value)}${unit}${target}`;
}

/** Formats a table as aligned Markdown, omitting empty rows. */
export function formatTable({ title, columns, rows }: Table) {
  const body = Object.entries(rows)
    .filter(([, cells]) => cells.some(Boolean))
    .map(([label, cells]) => [label, ...cells.map(formatCell)]);
  const header = ['', ...columns];
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...body].map((line) => line[column].length)),
  );
  const separator = widths.map((width, column) => (column ? ':' : '').padStart(width, '-'));
  const lines = [header, separator, ...body].map((line) =>
    line.map((text, column) => (column ? text.padStart(widths[column]) : text.padEnd(widths[0]))),
  );
  return `${title}\n\n${lines.map((line) => `| ${line.join(' | ')} |\n`).join('')}`;
}
