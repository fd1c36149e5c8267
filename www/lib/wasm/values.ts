// Serialises option values into the forms that `src/web/values.rs` reads and `postMessage` clones.
import { jsonOptionNames, MAX_IMAGE_SIDE, MAX_VALUE_LENGTH } from '#options';
import { getClassTag, rejectValue } from '../errors.ts';
import type { Pixels } from '../types.ts';
import { getEarthData } from './earth-data.ts';

/** Option values by name, not yet validated. */
export type Values = Record<string, unknown>;

/** A serialised value, with the 0xrrggbbaa of each CSS colour in it once Rust has asked for them. */
export interface SerializedOption {
  value: unknown;
  colors: Map<string, number>;
}

/** Options to apply atomically. */
export type OptionUpdate = Record<string, SerializedOption>;

/** Makes an update an animation. An `id` of 0 means that nobody waits for its outcome. */
export interface Transition {
  /** The serialised `{ duration, easing }`. */
  timing: unknown;
  id: number;
}

/** Returns 0xrrggbbaa, or -1 for an invalid colour. */
export type ColorResolver = (text: string, optionName: string) => number;

/** The deepest value is a GeoJSON point in an arc in a list. The limit also ends cycles. */
const MAX_DEPTH = 6;

const isBytes = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && /Uint8/.test(getClassTag(value));

export const isPixels = (value: unknown): value is Pixels => isBytes((value as Pixels)?.data);

/**
 * Deep-copies `value`. Getters and proxies run here, outside wasm, where they can throw safely.
 * A value that no option accepts becomes a `description`, for Rust's validation error.
 */
export function serializeValue(value: unknown, depth = 0): unknown {
  if (value == null) return null;
  const tag = getClassTag(value);
  const { length } = value as unknown[];
  if (length > MAX_VALUE_LENGTH) return { description: `${tag} of length ${length}` };
  if (/^(string|number|boolean)$/.test(typeof value)) return value;
  if (isBytes(value)) return { bytes: new Uint8Array(value) };
  if (ArrayBuffer.isView(value) && /Float/.test(tag)) {
    return {
      bytes: new Uint8Array(new Float32Array(value as Float32Array).buffer),
      isFloat32: true,
    };
  }
  if (isPixels(value)) {
    const { width, height, data } = value;
    if (![width, height].every((side) => typeof side === 'number' && side === side >>> 0)) {
      return { description: 'an image whose width or height is not an integer' };
    }
    // Rust rejects the dimensions of an oversized image, so its bytes need no copy.
    const isOversized = Math.max(width, height, Math.sqrt(data.length / 4)) > MAX_IMAGE_SIDE;
    return { width, height, bytes: new Uint8Array(isOversized ? [] : data) };
  }
  if (depth < MAX_DEPTH) {
    const serializeItem = (item: unknown) => serializeValue(item, depth + 1);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      return Array.from(value as unknown[], serializeItem);
    }
    if (tag === '[object Object]') {
      return { names: Object.keys(value), values: Object.values(value).map(serializeItem) };
    }
  }
  return { description: tag };
}

/** Returns a copy of `values` in which lists and records that are JSON text are parsed. */
export function parseJsonOptions(values: Values): Values {
  const parsed = { ...values };
  for (const name of jsonOptionNames) {
    const text = values[name];
    if (typeof text !== 'string' || !/^\s*[[{]/.test(text)) continue;
    try {
      parsed[name] = JSON.parse(text);
    } catch (cause) {
      rejectValue(name, text, `valid JSON (${cause})`);
    }
  }
  return parsed;
}

export function serializeOptions(values: Values): OptionUpdate {
  return Object.fromEntries(
    Object.entries(parseJsonOptions(values)).map(([name, value]) => [
      name,
      { value: serializeValue(value), colors: new Map() },
    ]),
  );
}

/** Returns a shallow copy of an options argument, which must be an object. */
export function copyOptions(options: unknown = {}, name = 'options'): Values {
  if (typeof options !== 'object') rejectValue(name, options, 'an object');
  return { ...options };
}

/**
 * Presents `update` as the `OptionSource` of `src/web/values.rs`. Resolved colours are cached in
 * `update`, so a worker or a new instance can replay it with no `resolveColor`.
 */
export function createOptionSource(update: OptionUpdate, resolveColor?: ColorResolver) {
  const names = Object.keys(update);
  return {
    names,
    earthData: getEarthData(),
    values: names.map((name) => update[name].value),
    resolveColor(index: number, text: string) {
      const { colors } = update[names[index]];
      if (!colors.has(text)) colors.set(text, resolveColor!(text, names[index]));
      return colors.get(text);
    },
  };
}
