// Persists edits in localStorage, which can be disabled or full; editing works without it.
const getStorageKey = (draftKey: string) => `lowpoly-sphere/draft/${draftKey}`;

export function loadDraft(draftKey: string): string | undefined {
  try {
    return localStorage.getItem(getStorageKey(draftKey)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Saves `code`, or deletes the draft if it is `undefined`. Returns whether that succeeded. */
export function saveDraft(draftKey: string, code: string | undefined): boolean {
  try {
    if (code === undefined) localStorage.removeItem(getStorageKey(draftKey));
    else localStorage.setItem(getStorageKey(draftKey), code);
    return true;
  } catch {
    return false;
  }
}
