// An exercise on a lesson page: the two images, the editor and the verdict.
import { createButton, debounce, getErrorMessage, h, observeVisibility, onAbort } from '../dom.ts';
import { CodePane } from '../editor/code-pane.ts';
import { checkResults, type TestCase, type Verdict } from './check.ts';
import type { SendRequest } from './client.ts';
import { getExercise, getStarterCode } from './index.ts';
import type { CallResult } from './messages.ts';
import { definePreviewFigure } from './preview.ts';
import { loadAttempt, loadPassedCode, saveAttempt, savePassedCode } from './progress.ts';

const AUTORUN_DELAY_MS = 600;
const HELPER_SIGNATURES =
  'add(a,b), subtract(a,b), scale(a,k), lerp(a,b,t), length(a), dot(a,b), cross(a,b)';

const renderInstructions = () => [
  h('p', {}, 'Edit the code: it is checked as you type.'),
  h(
    'p',
    { class: 'helpers' },
    `Helpers: ${HELPER_SIGNATURES}, and the earlier exercises’ functions.`,
  ),
];

function renderVerdict({ isPassed, message, example }: Verdict) {
  const link = isPassed
    ? [' It is now part of ', h('a', { href: '#renderer' }, 'your renderer'), '.']
    : [];
  const rows = Object.entries(example ?? {}).flatMap(([name, text]) => [
    h('dt', {}, name),
    h('dd', {}, text),
  ]);
  return [h('p', {}, message, ...link), example ? h('dl', {}, ...rows) : ''];
}

/** Builds the exercise that `container` names. Its children are the hint and the solution. */
export async function mountExercise(container: HTMLElement, signal: AbortSignal) {
  const exercise = getExercise(container.dataset.exercise);
  const { name } = exercise;
  const previewSpec = await exercise.createPreview();
  const starterCode = getStarterCode(exercise);
  const pane = new CodePane(loadAttempt(name) ?? starterCode, signal, {
    onChange,
    onRun: () => void runCode(),
  });
  /** An unfinished attempt may be what hung the tab, so after a reload it waits for Run. */
  let needsRun = [starterCode, loadPassedCode(name)].includes(pane.code);
  let runController: AbortController | undefined;
  let sendRequest: SendRequest | undefined;
  let testCases: Promise<TestCase[]> | undefined;

  const previewContainer = h('div', { class: 'exercise-preview' });
  const preview = definePreviewFigure(previewSpec, () => sendRequest)(previewContainer, signal);
  const status = h('span', {}, 'Your function');
  const verdict = h('div', { class: 'verdict', role: 'status' });
  const frameContainer = h('div', { hidden: true });
  const buttons = [createButton('Reset', resetCode), createButton('Run', runCode, 'primary')];
  container.prepend(
    previewContainer,
    h('div', { class: 'toolbar' }, status, ...buttons),
    pane.element,
    verdict,
    pane.consoleElement,
    frameContainer,
  );
  const scheduleRun = debounce(AUTORUN_DELAY_MS, signal, () => needsRun && runCode());

  function setState(state: string, ...verdictContent: (Node | string)[]) {
    container.dataset.state = state;
    verdict.replaceChildren(...verdictContent);
  }

  async function runCode() {
    const { code } = pane;
    needsRun = false;
    runController?.abort();
    const runSignal = (runController = new AbortController()).signal;
    container.dataset.state = 'running';
    pane.clearOutput();
    try {
      const { connectToAttempt } = await import('./client.ts');
      const cases = await (testCases ??= exercise.createTestCases());
      if (runSignal.aborted) return;
      const send = connectToAttempt(frameContainer, name, code, runSignal, (message) =>
        pane.showMessage(message),
      );
      const results = await send({ kind: 'call', argumentLists: cases.map(({ args }) => args) });
      if (runSignal.aborted) return;
      // Code that threw or timed out in the check would do the same on every frame of a drag.
      sendRequest = results ? send : () => Promise.resolve(undefined);
      preview.redraw();
      if (!results) return setState('failed');

      const result = checkResults(exercise, cases, results as CallResult[]);
      if (result.isPassed) savePassedCode(name, code);
      if (code === starterCode) setState('unstarted', ...renderInstructions());
      else setState(result.isPassed ? 'passed' : 'failed', ...renderVerdict(result));
    } catch (error) {
      testCases = undefined;
      pane.showError(getErrorMessage(error));
      setState('failed');
    }
  }

  function onChange() {
    const isSaved = saveAttempt(name, pane.code === starterCode ? undefined : pane.code);
    if (!isSaved) status.textContent = 'This browser is not saving your edits.';
    needsRun = true;
    scheduleRun();
  }

  function resetCode() {
    pane.setCode(starterCode);
    onChange();
    return runCode();
  }

  if (!needsRun)
    setState('waiting', h('p', {}, 'This is your saved attempt. Press Run to check it.'));
  observeVisibility(container, signal, (isVisible) => isVisible && needsRun && void runCode());
  onAbort(signal, () => runController?.abort());
}
