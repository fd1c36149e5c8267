#!/usr/bin/env node
// The lowpoly-sphere command. docs/cli.md describes it.
import { measureMesh, type SphereError } from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import manifest from '../package.json' with { type: 'json' };
import { parseArguments } from './arguments.ts';
import { UsageError } from './errors.ts';
import { findFlag, formatFlagName } from './flags.ts';
import { selectFormat } from './formats.ts';
import { formatHelp } from './help.ts';
import { collectSettings, resolveOptions, type Settings } from './options.ts';
import { openOutput, showStatus, writeStandardOutput } from './output.ts';

const ANIMATION_OPTIONS = ['frameCount', 'fps'];
const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

try {
  await runCommand(process.argv.slice(2));
} catch (error) {
  showStatus('');
  // Messages quote the user's text, which may hold line breaks and terminal escapes.
  console.error(`lowpoly-sphere: ${(error as Error).message.replace(/\p{Cc}+/gu, ' ')}`);
  const isUsageError =
    error instanceof UsageError || error instanceof RangeError || !!(error as SphereError).option;
  process.exitCode = isUsageError ? EXIT_USAGE : EXIT_FAILURE;
}

async function runCommand(args: string[]) {
  const { paths, values } = parseArguments(args);
  if (values.has('help')) return writeStandardOutput(formatHelp());
  if (values.has('version')) return writeStandardOutput(`${manifest.version}\n`);
  const [formatFlag, optionsPath] = ['format', 'options'].map((name) => {
    const value = values.get(name) as string | undefined;
    values.delete(name);
    return value;
  });
  // The value of an unknown flag is among `paths`, so this error must come first.
  for (const name of values.keys()) if (!findFlag(name)) await rejectUnknownFlag(name);

  const outputPath = getOutputPath(paths);
  const format = selectFormat(outputPath, formatFlag);
  if (outputPath === '-' && process.stdout.isTTY && !format.isText) {
    throw new UsageError(`${format.name} is binary, so redirect standard output or name a file`);
  }
  const writeOutput = openOutput(outputPath);
  const settings = await collectSettings(values, optionsPath);
  for (const name of format.isAnimated ? [] : ANIMATION_OPTIONS) {
    if (values.has(name)) {
      throw new UsageError(`${formatFlagName(name)} applies to gif and apng, not ${format.name}`);
    }
    // One options file can serve every format.
    settings.delete(name);
  }

  showStatus(`Rendering ${format.name}`);
  const options = await resolveOptions(settings);
  if (format.isAnimated) {
    options.onProgress = (completedFrameCount: number, frameCount: number) =>
      showStatus(`Rendering ${format.name}: frame ${completedFrameCount} of ${frameCount}`);
  }
  const content = await format.render(options).catch((error) => {
    throw labelError(error, settings);
  });
  showStatus('');
  await writeOutput(content);
}

function getOutputPath(paths: string[]) {
  if (paths.length === 1) return paths[0];
  if (paths.length === 0) {
    throw new UsageError('Name an output file, as in: lowpoly-sphere planet.png. See --help.');
  }
  const list = paths.map((path) => `"${path}"`).join(', ');
  throw new UsageError(
    `Expected one output file, not ${list}. Quote a value that contains spaces.`,
  );
}

/** Throws an error for the flag `name`, with the option that the library suggests for it. */
async function rejectUnknownFlag(name: string) {
  const message = await measureMesh({ [name]: true }).then(
    () => '',
    (error: Error) => error.message,
  );
  const suggestion = findFlag(/did you mean \W?(\w+)/i.exec(message)?.[1] ?? '');
  const advice = suggestion ? `Did you mean ${formatFlagName(suggestion.name)}?` : 'See --help.';
  throw new UsageError(`Unknown flag --${name}. ${advice}`);
}

/** Rewrites a library error to name its option as the user wrote it. */
function labelError(error: SphereError, settings: Settings) {
  const { option = '', message } = error;
  const label = settings.get(option)?.label;
  if (label) {
    const startsWithOption = message.startsWith(`${option} `);
    error.message = startsWithOption
      ? label + message.slice(option.length)
      : `${label}: ${message}`;
  }
  return error;
}
