// Runs inside the sandboxed iframe: loads the user's code and forwards its logs and errors.
import { formatValue } from './format-value.ts';
import { CALL_GUARD, LOOP_GUARD, THROW_HOOK, type FrameMessage, type Program } from './messages.ts';

const TIMEOUT_SECONDS = 2;
/** Function calls between timeout checks; reading the clock costs more than a small function. */
const CALLS_PER_CHECK = 4096;
const MAX_LOG_COUNT = 200;
const MAX_TEXT_LENGTH = 2000;

let codeUrl = '';
let logCount = 0;
let callCount = 0;
let taskStartTime: number | undefined;
let lastThrow: { value: unknown; line: number | undefined } | undefined;

function sendMessage(message: FrameMessage) {
  parent.postMessage(message, '*');
}

function sendLog(...values: unknown[]) {
  if (++logCount > MAX_LOG_COUNT) return;
  const text = values.map(formatValue).join(' ').slice(0, MAX_TEXT_LENGTH);
  sendMessage({ kind: 'log', text: logCount < MAX_LOG_COUNT ? text : '… and more' });
}

function sendError(error: unknown, fallbackLine?: number) {
  const description = error instanceof Error ? String(error) : `Uncaught ${formatValue(error)}`;
  const text = description.replaceAll(codeUrl, 'your code').slice(0, MAX_TEXT_LENGTH);
  const throwLine = Object.is(lastThrow?.value, error) ? lastThrow?.line : undefined;
  sendMessage({ kind: 'error', text, line: findStackLine(error) ?? throwLine ?? fallbackLine });
}

/** Returns the innermost line of the user's code in the stack trace of `error`. */
function findStackLine(error: unknown): number | undefined {
  const location = error instanceof Error ? error.stack?.split(`${codeUrl}:`)[1] : undefined;
  return location ? parseInt(location) : undefined;
}

/** Records where `value` is thrown, because only an `Error` has a stack trace. */
function recordThrow(value: unknown) {
  lastThrow = { value, line: findStackLine(new Error()) };
  return value;
}

/** Throws if the event loop has been blocked for `TIMEOUT_SECONDS`. */
function checkTimeout() {
  if (taskStartTime === undefined) {
    taskStartTime = performance.now();
    setTimeout(() => (taskStartTime = undefined));
  } else if (performance.now() - taskStartTime > TIMEOUT_SECONDS * 1000) {
    // The next call checks again, so that catching this error cannot continue a promise chain.
    callCount = CALLS_PER_CHECK - 1;
    const message = `The code was stopped after ${TIMEOUT_SECONDS} seconds. Is a loop infinite?`;
    throw Object.assign(new Error(message), { name: 'TimeoutError' });
  }
}

function createModuleUrl(source: string) {
  return URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
}

function appendScript(properties: Partial<HTMLScriptElement>) {
  return document.head.appendChild(Object.assign(document.createElement('script'), properties));
}

async function runProgram({ source, code, moduleSource, specifiers }: Program) {
  const moduleUrl = createModuleUrl(moduleSource);
  const imports = Object.fromEntries(specifiers.map((specifier) => [specifier, moduleUrl]));
  appendScript({ type: 'importmap', textContent: JSON.stringify({ imports }) });

  codeUrl = createModuleUrl(code);
  try {
    await import(codeUrl);
    sendMessage({ kind: 'done' });
  } catch (error) {
    if (error instanceof SyntaxError && !findStackLine(error)) await sendParseError(error, source);
    else sendError(error);
  }
}

/** Reports a parse error in terms of `source`, which has none of the inserted tokens. */
async function sendParseError(instrumentedError: SyntaxError, source: string) {
  // The leading `throw` prevents unguarded execution if `source` does parse.
  const sourceUrl = createModuleUrl(`throw null;${source}`);
  const sourceError: unknown = await import(sourceUrl).catch((error: unknown) => error);
  if (sourceError) codeUrl = sourceUrl;
  // A rejected `import()` has no line number; the `error` event of a script element has.
  const script = appendScript({ type: 'module', src: codeUrl });
  script.onload = script.onerror = () => sendError(sourceError ?? instrumentedError);
}

const rejectPromise = Promise.reject.bind(Promise);
Promise.reject = (reason) => rejectPromise(recordThrow(reason));

for (const method of ['log', 'info', 'debug', 'dir', 'table', 'warn', 'error'] as const) {
  console[method] = sendLog;
}
Object.assign(globalThis, {
  [LOOP_GUARD]: checkTimeout,
  [CALL_GUARD]: () => ++callCount % CALLS_PER_CHECK === 0 && checkTimeout(),
  [THROW_HOOK]: recordThrow,
});
addEventListener('error', (event) => {
  event.preventDefault();
  sendError(event.error ?? event.message, event.filename === codeUrl ? event.lineno : undefined);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  sendError(event.reason);
});
addEventListener('message', ({ source, data }) => {
  if (source !== parent) return;
  // Timers of a hidden frame are throttled, so the timer alone could reset this too late.
  taskStartTime = undefined;
  if (!codeUrl) void runProgram(data as Program);
});
