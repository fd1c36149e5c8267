import moduleSource from 'bundle:./frame.ts';
import solutions from 'functions:../renderer/solutions.ts';
import { onAbort } from '../dom.ts';
import type { FrameMessage } from '../editor/frame/messages.ts';
import { instrumentCode } from '../editor/instrument.ts';
import { runInFrame } from '../editor/runner.ts';
import type { ExerciseName, ExerciseRequest } from './messages.ts';

/** Resolves to the frame's response, or to `undefined` if the code threw or was replaced. */
export type SendRequest = (request: ExerciseRequest) => Promise<unknown>;

/** Loads `source`, which defines the function `name`, into a sandboxed iframe in `container`. */
export function connectToAttempt(
  container: HTMLElement,
  name: ExerciseName,
  source: string,
  signal: AbortSignal,
  onMessage: (message: FrameMessage) => void,
): SendRequest {
  const names = Object.keys(solutions);
  const earlierNames = JSON.stringify(names.slice(0, names.indexOf(name)));
  // The code is a function body, as in the downloaded file, and starts on line 1.
  const code =
    `import { serveRequests } from 'exercise'; serveRequests('${name}', ${earlierNames}, () => {` +
    `${instrumentCode(source)}\n;return typeof ${name} === 'function' ? ${name} : undefined });`;

  const resolvers = new Map<number, (value: unknown) => void>();
  const waitForResponse = (id: number) =>
    new Promise((resolve) => (signal.aborted ? resolve(undefined) : resolvers.set(id, resolve)));
  onAbort(signal, () => resolvers.forEach((resolve) => resolve(undefined)));

  let lastId = 0;
  const isLoaded = waitForResponse(0);
  const program = { source, code, moduleSource, specifiers: ['exercise'] };
  const frame = runInFrame(container, program, signal, (message) => {
    onMessage(message);
    if (message.kind === 'log') return;
    const id = message.kind === 'response' ? message.id : 0;
    resolvers.get(id)?.(message.kind === 'response' ? message.value : message.kind === 'done');
    resolvers.delete(id);
  });

  return async (request) => {
    if (!(await isLoaded)) return undefined;
    frame.contentWindow?.postMessage({ id: ++lastId, request }, '*');
    return waitForResponse(lastId);
  };
}
