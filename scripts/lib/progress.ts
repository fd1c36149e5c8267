// The step list that set-up and the build print. A terminal also gets a live status line.
import { AsyncLocalStorage } from 'node:async_hooks';
import { stripVTControlCharacters, styleText } from 'node:util';

interface Task {
  label: string;
  startTime: number;
  lastLogLine: string;
}

const REFRESH_INTERVAL_MS = 200;
const activeTasks = new Set<Task>();
const currentTask = new AsyncLocalStorage<Task>();
// stderr keeps stdout clean for `npm pack --silent` and `--json`.
const output = process.stderr;

/** Runs `action` and prints `label` with the elapsed time. Tasks may run concurrently. */
export async function runTask<Result>(label: string, action: () => Result) {
  const task = { label, startTime: performance.now(), lastLogLine: '' };
  activeTasks.add(task);
  if (!output.isTTY) printLine(`- ${label}`);
  drawStatusLine();
  const timer = setInterval(drawStatusLine, REFRESH_INTERVAL_MS);
  let mark = styleText('red', '✗', { stream: output });
  try {
    const result = await currentTask.run(task, action);
    mark = styleText('green', '✓', { stream: output });
    return result;
  } finally {
    clearInterval(timer);
    activeTasks.delete(task);
    printLine(`${mark} ${label} (${formatElapsedTime(task)})`);
  }
}

/** Shows the last line of `log` beside the calling task in the status line. */
export function reportProgress(log: string) {
  const task = currentTask.getStore();
  const lines = stripVTControlCharacters(log)
    .trim()
    .split(/[\r\n]/);
  if (task) task.lastLogLine = lines.at(-1)?.trim() ?? '';
}

function formatElapsedTime({ startTime }: Task) {
  return `${Math.round((performance.now() - startTime) / 1000)} s`;
}

function printLine(text: string) {
  if (output.isTTY) output.clearLine(0);
  output.write(`${text}\n`);
  drawStatusLine();
}

function drawStatusLine() {
  const [task] = activeTasks;
  if (!output.isTTY || !task) return;
  const others = activeTasks.size > 1 ? `, and ${activeTasks.size - 1} more` : '';
  const status = `- ${task.label}${others} (${formatElapsedTime(task)})  ${task.lastLogLine}`;
  output.clearLine(0);
  output.write(`${status.slice(0, output.columns - 1)}\r`);
}
