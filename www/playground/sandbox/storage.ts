// JSON in sessionStorage, which is per tab, survives reloads, and may be disabled or full.
const KEY_PREFIX = 'lowpoly-sphere/sandbox/';
export const ENTRY_KEY_PREFIX = 'entry/';

export function loadTabValue<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY_PREFIX + key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores `value`, and returns whether that succeeded. When the quota is full it evicts the oldest
 * history entries, whose URLs still encode their state.
 */
export function saveTabValue(key: string, value: unknown): boolean {
  try {
    for (;;) {
      try {
        sessionStorage.setItem(KEY_PREFIX + key, JSON.stringify(value ?? null));
        return true;
      } catch {
        const [oldestKey] = Object.keys(sessionStorage)
          .filter((storedKey) => storedKey.startsWith(KEY_PREFIX + ENTRY_KEY_PREFIX))
          .sort();
        if (!oldestKey) return false;
        sessionStorage.removeItem(oldestKey);
      }
    }
  } catch {
    return false;
  }
}
