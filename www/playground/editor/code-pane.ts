import { h, observeVisibility, onAbort } from '../dom.ts';
import type { FrameMessage } from './frame/messages.ts';
import { createPlainEditor, type Editor, type EditorCallbacks } from './plain-editor.ts';

/** A lazily loaded editor, with the error message and the console output of its last run. */
export class CodePane {
  readonly element: HTMLElement;
  readonly consoleElement = h('pre', {
    class: 'log',
    role: 'log',
    'aria-label': 'Console',
    tabindex: 0,
  });
  readonly #placeholder = h('pre', { tabindex: 0 });
  readonly #errorMessage = h('p', { class: 'error-message', role: 'status' });
  #editor: Editor | undefined;
  #code: string;

  constructor(code: string, signal: AbortSignal, { onChange, onRun }: EditorCallbacks) {
    this.#code = this.#placeholder.textContent = code;
    const source = h('div', { class: 'source' }, this.#placeholder);
    this.element = h('div', { class: 'code' }, source, this.#errorMessage);

    const loadEditor = async () => {
      const createEditor = await import('./codemirror.ts').then(
        (module) => module.createEditor,
        () => createPlainEditor,
      );
      const editor = createEditor(this.#code, {
        onChange: (newCode) => newCode !== this.#code && onChange((this.#code = newCode)),
        onRun,
      });
      this.#editor = editor;
      source.replaceChildren(editor.element);
      onAbort(signal, () => editor.destroy?.());
    };
    let editorLoaded: Promise<void> | undefined;
    observeVisibility(this.element, signal, (isVisible) => {
      if (isVisible) editorLoaded ??= loadEditor();
    });
  }

  get code() {
    return this.#code;
  }

  get hasError() {
    return this.#errorMessage.textContent !== '';
  }

  /** Replaces the text without calling `onChange`. The editor's undo restores the old text. */
  setCode(code: string) {
    if (code === this.#code) return;
    this.#code = this.#placeholder.textContent = code;
    this.#editor?.setCode(code);
  }

  clearOutput() {
    this.consoleElement.replaceChildren();
    this.showError('');
  }

  showError(text: string, line?: number) {
    this.#errorMessage.textContent = line ? `Line ${line}: ${text}` : text;
    this.#editor?.setErrorLine?.(line);
  }

  /** Shows a log line or the first error. The frame is untrusted, so its fields are coerced. */
  showMessage(message: FrameMessage) {
    if (message.kind === 'log') this.consoleElement.append(`${message.text}\n`);
    if (message.kind !== 'error' || this.hasError) return;
    const lineCount = this.#code.trimEnd().split('\n').length;
    const line = Math.min(Math.floor(Number(message.line)), lineCount);
    this.showError(String(message.text) || 'Error', line > 0 ? line : undefined);
  }
}
