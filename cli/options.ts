// Merges the options file and the flags into the library's options.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describeError, UsageError } from './errors.ts';
import { findFlag, formatFlagName } from './flags.ts';
import { isImageOption, readImage } from './images.ts';

/** An option's value, and where the user wrote it. */
export interface Setting {
  value: unknown;
  /** Names the option in error messages. */
  label: string;
  /** What a relative image path is relative to. */
  baseDirectory: string;
}

export type Settings = Map<string, Setting>;

/** Returns the settings of `optionsPath`, overridden by `flagValues`. */
export async function collectSettings(flagValues: Map<string, unknown>, optionsPath?: string) {
  const settings: Settings =
    optionsPath === undefined ? new Map() : await readOptionsFile(optionsPath);
  for (const [name, value] of flagValues) {
    settings.set(name, { value, label: formatFlagName(name), baseDirectory: '.' });
  }
  return settings;
}

/** Returns the library's options, with image paths replaced by their pixels. */
export async function resolveOptions(settings: Settings) {
  const entries: [string, unknown][] = [];
  for (const [name, { value, label, baseDirectory }] of settings) {
    const path = isImageOption(name) && typeof value === 'string' && unwrapUrl(value);
    entries.push([name, path ? await readImage(label, resolve(baseDirectory, path)) : value]);
  }
  return Object.fromEntries(entries);
}

/** Removes the optional `url(…)` that image attributes accept. */
function unwrapUrl(text: string) {
  return text.trim().replace(/^url\(\s*(['"]?)(.*?)\1\s*\)$/i, '$2');
}

async function readOptionsFile(path: string) {
  let options: unknown;
  try {
    const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path));
    options = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new UsageError(
      `--options must be a UTF-8 JSON file. Cannot read "${path}": ${describeError(error)}`,
    );
  }
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new UsageError(`--options "${path}" must hold one JSON object, such as {"frequency": 4}`);
  }
  const settings: Settings = new Map();
  for (const [key, value] of Object.entries(options)) {
    const name = findFlag(key)?.name ?? key;
    if (settings.has(name)) throw new UsageError(`--options "${path}" sets ${name} twice`);
    settings.set(name, { value, label: `${key} in "${path}"`, baseDirectory: dirname(path) });
  }
  return settings;
}
