import { createButton, debounce, getErrorMessage, h, observeVisibility, onAbort } from '../dom.ts';
import { CodePane } from './code-pane.ts';
import { loadDraft, saveDraft } from './drafts.ts';
import type { FrameMessage } from './frame/messages.ts';

const AUTORUN_DELAY_MS = 600;

const AUTORUN_BLOCKED_MESSAGES = {
  draft: 'These are your saved edits. They run when you press Run.',
  link: 'This code came with the link. Read it, then press Run if you want it to run.',
};

interface WorkbenchSpec {
  /** Absent for code from a share link, which is untrusted and never replaces a draft. */
  draftKey: string | undefined;
  /** The playground's own code: the only code that runs without user action. */
  defaultCode: string;
  /** The text to open with, in place of the saved draft. */
  initialCode?: string | undefined;
  signal: AbortSignal;
  onEdit?: () => void;
}

/** Creates an editor beside the output of its code. */
export function createWorkbench(spec: WorkbenchSpec) {
  const { draftKey, initialCode, signal, onEdit } = spec;
  let { defaultCode } = spec;
  const draft = draftKey === undefined ? undefined : loadDraft(draftKey);
  const pane = new CodePane(initialCode ?? draft ?? defaultCode, signal, {
    onChange,
    onRun: () => void runCode(),
  });
  /** Why the code needs an explicit Run. Editing unblocks a draft, but not a link. */
  let autorunBlocker: keyof typeof AUTORUN_BLOCKED_MESSAGES | undefined;
  if (pane.code !== defaultCode) autorunBlocker = draftKey === undefined ? 'link' : 'draft';
  let needsRun = true;
  let isVisible = false;
  let runController: AbortController | undefined;

  const blockedMessage = autorunBlocker ? AUTORUN_BLOCKED_MESSAGES[autorunBlocker] : '';
  const result = h('div', { class: 'result' }, h('p', {}, blockedMessage));
  const status = h('span', {}, 'Edit the code: it runs as you type.');
  const buttons = [createButton('Reset', resetCode), createButton('Run', runCode, 'primary')];
  const element = h(
    'div',
    { class: 'workbench' },
    h('div', { class: 'toolbar' }, status, ...buttons),
    pane.element,
    h('div', { class: 'output' }, result, pane.consoleElement),
  );

  const getEditedCode = () => (pane.code === defaultCode ? undefined : pane.code);
  const runIfNeeded = () => isVisible && needsRun && !autorunBlocker && runCode();
  const scheduleRun = debounce(AUTORUN_DELAY_MS, signal, runIfNeeded);

  function onMessage(message: FrameMessage) {
    pane.showMessage(message);
    if (pane.hasError) element.dataset.state = 'failed';
    else if (message.kind === 'done') element.dataset.state = 'done';
  }

  async function runCode() {
    [autorunBlocker, needsRun] = [undefined, false];
    runController?.abort();
    const runSignal = (runController = new AbortController()).signal;
    pane.clearOutput();
    element.dataset.state = 'running';
    try {
      const { runExample } = await import('./example-runner.ts');
      if (!runSignal.aborted) runExample(result, pane.code, runSignal, onMessage);
    } catch (error) {
      onMessage({ kind: 'error', text: getErrorMessage(error), line: undefined });
    }
  }

  function onChange() {
    needsRun = true;
    if (autorunBlocker !== 'link') autorunBlocker = undefined;
    if (draftKey !== undefined && !saveDraft(draftKey, getEditedCode())) {
      status.textContent = 'This browser is not saving your edits.';
    }
    onEdit?.();
    scheduleRun();
  }

  function resetCode() {
    autorunBlocker = undefined;
    pane.setCode(defaultCode);
    onChange();
    return runCode();
  }

  observeVisibility(element, signal, (isInViewport) => {
    isVisible = isInViewport;
    void runIfNeeded();
  });
  onAbort(signal, () => runController?.abort());

  return {
    element,
    getEditedCode,
    /** Replaces the default code, and the editor's text too unless the user has edited it. */
    setDefaultCode(code: string) {
      const isEdited = pane.code !== defaultCode;
      defaultCode = code;
      if (isEdited || pane.code === code) return;
      pane.setCode(code);
      needsRun = true;
      scheduleRun();
    },
  };
}
