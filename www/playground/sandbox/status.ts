import { debounce, getErrorMessage, h } from '../dom.ts';

const TOAST_DURATION_MS = 6000;

/** Creates the toast that reports the result of an action. An error stays until it is clicked. */
export function createStatus(signal: AbortSignal) {
  const element = h('p', { class: 'status', role: 'status' });
  let isTransient = false;
  const scheduleClear = debounce(TOAST_DURATION_MS, signal, () => isTransient && showText(''));
  element.addEventListener('click', () => showText(''));

  function showText(text: string, kind: 'progress' | 'result' | 'error' = 'result') {
    element.textContent = text;
    element.classList.toggle('error-message', kind === 'error');
    isTransient = kind === 'result';
    scheduleClear();
  }

  const showError = (error: unknown) => showText(getErrorMessage(error), 'error');

  /** Runs `action`, and shows the text that it returns or the error that it throws. */
  async function runAction(action: () => Promise<string | void>, progressMessage?: string) {
    showText(progressMessage ?? '', 'progress');
    // Lets the browser paint the message before a long synchronous render.
    if (progressMessage) await new Promise((resolve) => setTimeout(resolve, 30));
    await action().then((text) => showText(text ?? ''), showError);
  }

  return { element, showError, runAction };
}
