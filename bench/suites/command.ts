// The command, from start to exit, for each format.
import { execFileSync } from 'node:child_process';
import { IMAGE_SIZES, WIDE_ROUND_COUNT } from '../features.ts';
import { createTimingRows } from '../table.ts';
import { benchmarkInterleaved, type Timings } from '../timing.ts';
import type { Suite } from './index.ts';

const COMMANDS = [
  '--format png',
  '--format png --preset planet',
  '--format png --preset earth',
  '--format svg --preset planet',
  '--format gif --preset planet --frame-count 10',
  '--format apng --preset planet --frame-count 10',
];
const MESH_COMMANDS = ['stl', 'obj', 'glb'].map((format) => `--format ${format} --preset earth`);

function measureCommands(commands: string[], extraFlags: string, filter: string) {
  const jobs = commands
    .filter((command) => command.includes(filter))
    .map((command) => {
      const args = ['dist/cli.js', '-', ...`${command} ${extraFlags}`.trim().split(' ')];
      return [command, () => execFileSync(process.execPath, args, { maxBuffer: Infinity })];
    });
  return benchmarkInterleaved(Object.fromEntries(jobs), WIDE_ROUND_COUNT);
}

export const runCommandSuite: Suite = async ({ logProgress }, { filter = '' }) => {
  const timings: Timings[] = [];
  for (const [width, height] of IMAGE_SIZES) {
    logProgress(`the command at ${width} x ${height}`);
    timings.push(await measureCommands(COMMANDS, `--width ${width} --height ${height}`, filter));
  }
  return [
    {
      title: 'Milliseconds for the command to write an image',
      columns: IMAGE_SIZES.map((size) => size.join(' x ')),
      rows: createTimingRows(timings),
    },
    {
      title: 'Milliseconds for the command to write a mesh',
      columns: ['ms'],
      rows: createTimingRows([await measureCommands(MESH_COMMANDS, '', filter)]),
    },
  ];
};
