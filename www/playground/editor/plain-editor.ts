import { h } from '../dom.ts';

export interface EditorCallbacks {
  onChange: (code: string) => void;
  /** Called on Ctrl+Enter or ⌘+Enter. */
  onRun: () => void;
}

export interface Editor {
  element: HTMLElement;
  setCode(code: string): void;
  setErrorLine?(line: number | undefined): void;
  destroy?(): void;
}

/** Creates a textarea editor, the fallback for a failed download of CodeMirror. */
export function createPlainEditor(code: string, { onChange, onRun }: EditorCallbacks): Editor {
  const element = h('textarea', {
    'aria-label': 'JavaScript code',
    rows: code.split('\n').length,
    wrap: 'off',
    spellcheck: 'false',
    autocapitalize: 'off',
  });
  element.value = code;
  element.addEventListener('input', () => onChange(element.value));
  element.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) onRun();
  });
  return { element, setCode: (newCode) => (element.value = newCode) };
}
