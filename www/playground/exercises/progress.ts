// The reader's progress: for each exercise, the last code that passed its check.
import { h } from '../dom.ts';
import { loadDraft, saveDraft } from '../editor/drafts.ts';

export const loadAttempt = (name: string) => loadDraft(`exercise/${name}`);

export const saveAttempt = (name: string, code: string | undefined) =>
  saveDraft(`exercise/${name}`, code);

/** Holds this session's progress when storage is disabled or full. */
const unsavedCode = new Map<string, string>();

export const loadPassedCode = (name: string) =>
  unsavedCode.get(name) ?? loadDraft(`exercise/${name}/passed`);

export function savePassedCode(name: string, code: string) {
  if (saveDraft(`exercise/${name}/passed`, code)) unsavedCode.delete(name);
  else unsavedCode.set(name, code);
  dispatchEvent(new Event('progresschange'));
}

export const countPassed = (names: readonly string[]) =>
  names.filter((name) => loadPassedCode(name) !== undefined).length;

/** Creates a mark that shows how many of `names` have passed, and updates until `signal` aborts. */
export function createProgressMark(names: readonly string[], signal?: AbortSignal) {
  const mark = h('span', { class: 'progress', role: 'img' });
  function updateMark() {
    const count = countPassed(names);
    mark.hidden = count === 0;
    mark.textContent = count === names.length ? '✓' : `${count}/${names.length}`;
    mark.ariaLabel = `${count} of ${names.length} exercises passed`;
  }
  // `storage` reports progress in another tab.
  for (const type of ['progresschange', 'storage']) addEventListener(type, updateMark, { signal });
  updateMark();
  return mark;
}
