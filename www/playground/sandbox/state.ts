// The sandbox's state, which is plain JSON so that links, storage and undo can share it.
import { optionTable, type OptionSpec } from 'lowpoly-sphere';
import type { JsonValue, OptionOverrides } from './share-link.ts';

export type { JsonValue, OptionOverrides };

/** Option values to apply. `undefined` removes an override. */
export type OptionChanges = Record<string, JsonValue | undefined>;

export const OPTION_SPECS = new Map<string, OptionSpec>(
  optionTable.map((spec) => [spec.name, spec]),
);

export const isImageOption = (name: string) =>
  /^(decal|image)$/.test(OPTION_SPECS.get(name)?.kind ?? '');

/** Returns whether the option's attribute is JSON. */
export const isJsonOption = (name: string) =>
  /^(numbers|texts|records|map)$/.test(OPTION_SPECS.get(name)?.kind ?? '');

export const isJsonEqual = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Returns `options` with `changes` applied. */
export function mergeOptions(options: OptionOverrides, changes: OptionChanges): OptionOverrides {
  const entries = Object.entries({ ...options, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as OptionOverrides;
}

/** Formats `value` as an attribute: flat lists are comma-separated, other structures are JSON. */
export function formatAttribute(name: string, value: JsonValue): string {
  if (typeof value !== 'object') return String(value);
  return Array.isArray(value) && !isJsonOption(name) ? value.join(', ') : JSON.stringify(value);
}
