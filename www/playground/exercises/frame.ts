// The module that an exercise's code imports inside the sandboxed iframe.
import * as solutions from '../renderer/solutions.ts';
import * as vectorHelpers from '../renderer/vector.ts';
import { executeRequest, type Attempt } from './execute.ts';
import type { ExerciseName, ExerciseRequest } from './messages.ts';

/**
 * Evaluates the reader's code, with the vector helpers and the solutions of `earlierNames` as
 * globals, and answers the page's requests with its function `name`.
 */
export function serveRequests(
  name: ExerciseName,
  earlierNames: ExerciseName[],
  evaluate: () => Attempt | undefined,
) {
  const earlierSolutions = Object.fromEntries(earlierNames.map((key) => [key, solutions[key]]));
  Object.assign(globalThis, vectorHelpers, earlierSolutions);
  const attempt = evaluate();
  if (!attempt) throw new ReferenceError(`Define a function named ${name}`);

  type Message = MessageEvent<{ id: number; request: ExerciseRequest }>;
  addEventListener('message', ({ source, data: { id, request } }: Message) => {
    if (source !== parent) return;
    const sendResponse = (value: unknown) =>
      parent.postMessage({ kind: 'response', id, value }, '*');
    const { log } = console;
    // A preview makes thousands of calls, so only those of the check are logged.
    if (request.kind === 'render') console.log = () => {};
    try {
      sendResponse(executeRequest(name, attempt, request));
    } catch (error) {
      // A malformed result fails inside the pipeline; the check describes it better.
      // `reportError` would lose the details in WebKit, which treats this script as cross-origin.
      if (request.kind === 'call') dispatchEvent(new ErrorEvent('error', { error }));
      sendResponse(undefined);
    } finally {
      console.log = log;
    }
  });
}
