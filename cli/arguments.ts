// Splits the command line into output paths and flag values. The library parses the values.
import { findFlag, formatFlagName } from './flags.ts';
import { UsageError } from './errors.ts';

const SHORT_FLAGS: Record<string, string> = {
  '-h': '--help',
  '-v': '--version',
  '-V': '--version',
};

/**
 * Parses `args`. An unknown flag is kept, so that the library can suggest the nearest option.
 * `util.parseArgs` is not used because it reads `--yaw -30` as two flags.
 */
export function parseArguments(args: string[]) {
  const paths: string[] = [];
  const values = new Map<string, string | boolean>();
  const queue = [...args];
  for (let argument; (argument = queue.shift()) !== undefined;) {
    if (argument === '--') paths.push(...queue.splice(0));
    else if (argument === '-' || !argument.startsWith('-')) paths.push(argument);
    else values.set(...parseFlag(SHORT_FLAGS[argument] ?? argument, queue));
  }
  return { paths, values };
}

/** Returns the name and value of the flag `argument`, taking the value from `queue` if needed. */
function parseFlag(argument: string, queue: string[]): [string, string | boolean] {
  const [, name, inlineValue] = /^--([^=]+)(?:=(.*))?$/s.exec(argument) ?? [];
  if (!name) throw new UsageError(`Unknown flag ${argument}. See --help.`);
  const flag = findFlag(name);
  if (inlineValue !== undefined) return [flag?.name ?? name, inlineValue];

  const negatedFlag = findFlag(name.replace(/^no-/, ''));
  if (!flag) return negatedFlag?.kind === 'flag' ? [negatedFlag.name, false] : [name, true];
  if (flag.kind === 'flag') {
    return [flag.name, /^(true|false)$/i.test(queue[0] ?? '') ? queue.shift()! : true];
  }
  const value = queue.shift();
  if (value === undefined || value.startsWith('--')) {
    // An unquoted # starts a shell comment, which removes the value.
    const hint = flag.kind.startsWith('color') ? "; quote a hex colour, as in '#ff6347'" : '';
    throw new UsageError(`${formatFlagName(flag.name)} needs a value${hint}`);
  }
  return [flag.name, value];
}
