// The command's flags: its own, then one for each option of the schema.
import { optionTable, type OptionSpec } from 'lowpoly-sphere';
import { DEFAULT_FPS, DEFAULT_FRAME_COUNT } from '../www/lib/headless/animation-defaults.ts';
import { FORMAT_NAMES } from './formats.ts';

export interface Flag extends Pick<OptionSpec, 'doc' | 'choices' | 'min' | 'max' | 'acceptsText'> {
  /** In camelCase, as the library has it. */
  name: string;
  group: string;
  kind: OptionSpec['kind'] | 'file';
  default?: OptionSpec['default'];
}

const COMMAND_FLAGS: Omit<Flag, 'group'>[] = [
  {
    name: 'format',
    kind: 'choice',
    choices: FORMAT_NAMES,
    doc: "Overrides the output's extension. Required for standard output.",
  },
  {
    name: 'options',
    kind: 'file',
    doc: 'Reads options from a JSON object, or from standard input if the file is -. Flags override it.',
  },
  {
    name: 'width',
    kind: 'whole',
    doc: 'The image width in pixels. One dimension alone gives a square, and neither gives 512.',
  },
  { name: 'height', kind: 'whole', doc: 'The image height in pixels.' },
  {
    name: 'frameCount',
    kind: 'whole',
    default: DEFAULT_FRAME_COUNT,
    doc: 'The frames in one revolution, for gif and apng.',
  },
  {
    name: 'fps',
    kind: 'number',
    default: DEFAULT_FPS,
    doc: 'Frames per second, for gif and apng.',
  },
  { name: 'help', kind: 'flag', doc: 'Prints this help.' },
  { name: 'version', kind: 'flag', doc: 'Prints the version.' },
];

export const FLAGS: readonly Flag[] = [
  ...COMMAND_FLAGS.map((flag) => ({ ...flag, group: 'output' })),
  ...optionTable,
];

const normalizeName = (name: string) => name.replace(/[-_\s]/g, '').toLowerCase();

/** Finds the flag that `name` spells in kebab-case, camelCase or snake_case. */
export function findFlag(name: string) {
  return FLAGS.find((flag) => normalizeName(flag.name) === normalizeName(name));
}

/** Returns `--sea-level` for `seaLevel`. */
export function formatFlagName(name: string) {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
