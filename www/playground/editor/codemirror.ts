// CodeMirror, configured for short programs. Loaded lazily, when an editor enters the viewport.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Editor, EditorCallbacks } from './plain-editor.ts';

const setErrorLine = StateEffect.define<number | undefined>();

const errorLineField = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, docChanged, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setErrorLine));
    if (!effect) return docChanged ? Decoration.none : decorations;
    if (!effect.value) return Decoration.none;
    const { from } = newDoc.line(Math.min(effect.value, newDoc.lines));
    return Decoration.set(Decoration.line({ class: 'error-line' }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function createEditor(code: string, { onChange, onRun }: EditorCallbacks): Editor {
  const run = () => (onRun(), true);
  const view = new EditorView({
    doc: code,
    extensions: [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      javascriptLanguage,
      syntaxHighlighting(classHighlighter),
      errorLineField,
      // Tab is unbound so that it moves the focus.
      keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'JavaScript code', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
  return {
    element: view.dom,
    setCode: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    setErrorLine: (line) => view.dispatch({ effects: setErrorLine.of(line) }),
    destroy: () => view.destroy(),
  };
}
