// Persistence. Each history entry has a record in sessionStorage, written synchronously on every
// edit; its URL follows after a delay. The user's own design is also kept in localStorage, and a
// design from a link never writes there.
import { debounce } from '../dom.ts';
import { loadDraft, saveDraft } from '../editor/drafts.ts';
import { decodeLink, encodeLink, isSharedState, type SharedState } from './share-link.ts';
import { isJsonEqual } from './state.ts';
import { ENTRY_KEY_PREFIX, loadTabValue, saveTabValue } from './storage.ts';

export const CODE_DRAFT_KEY = 'sandbox';
const OPTIONS_DRAFT_KEY = 'sandbox-options';
/** Browsers throttle `history.replaceState`; Safari throws after 100 calls in 10 seconds. */
const URL_UPDATE_DELAY_MS = 250;
/** Replaces the link in the URL when the state is too large for one. */
const UNSHAREABLE_PREFIX = 'local-';

export interface Design extends SharedState {
  /** Text typed into option fields that is not applied yet or was rejected, by option name. */
  pendingText: Record<string, string>;
  isLinked: boolean;
}

const getEntryId = () => (history.state as { sandboxEntryId?: string } | null)?.sandboxEntryId;

/**
 * Restores the entry's ID after a reload. Chromium drops `history.state` if `replaceState` changes
 * the URL while the reload is in flight, and then loads the previous URL.
 */
function recoverEntryId() {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (getEntryId() || navigation?.type !== 'reload' || navigation.name !== location.href) return;
  history.replaceState({ ...history.state, sandboxEntryId: loadTabValue('last-entry') }, '');
}
recoverEntryId();

/** Returns a unique ID that sorts by creation time. */
const createEntryId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

/** Makes the router rebuild the page for the current history entry. */
export const reloadRoute = () => dispatchEvent(new HashChangeEvent('hashchange'));

function loadOwnDesign(): Design {
  let stored: unknown;
  try {
    stored = JSON.parse(loadDraft(OPTIONS_DRAFT_KEY) ?? 'null');
  } catch {
    // Corrupted storage counts as empty.
  }
  const { options = {}, pendingText = {} } = (isSharedState(stored) ? stored : {}) as Design;
  return { options, pendingText, code: loadOwnCode(), isLinked: false };
}

/** Prefers this tab's last edit, so that another tab's draft does not replace it on reload. */
const loadOwnCode = () =>
  (loadTabValue<{ code?: string }>('code') ?? { code: loadDraft(CODE_DRAFT_KEY) }).code;

/**
 * Returns the design for the current history entry: its stored record, else the one in `link`,
 * else the user's own. `isTrusted` is false when it has just been decoded from a foreign link.
 */
export async function loadDesign(link: string | undefined) {
  const stored = loadTabValue<Design>(ENTRY_KEY_PREFIX + getEntryId());
  if (stored) {
    const code = stored.isLinked ? stored.code : loadOwnCode();
    return { design: { ...stored, code }, isTrusted: true };
  }
  const own = loadOwnDesign();
  if (link === undefined) return { design: own, isTrusted: true };
  if (link.startsWith(UNSHAREABLE_PREFIX)) {
    throw new Error('its design was too large for a link and stayed in the tab that made it');
  }
  const { options, code } = await decodeLink(link);
  if (isJsonEqual(options, own.options) && code === own.code) {
    return { design: own, isTrusted: true };
  }
  return { design: { options, code, pendingText: {}, isLinked: true }, isTrusted: false };
}

/** Saves designs to the current history entry and keeps its URL up to date. */
export class Session {
  #entryId = getEntryId() ?? createEntryId();
  #hash = location.hash;
  #design: Design | undefined;
  readonly #signal: AbortSignal;
  readonly #scheduleUrlUpdate: () => void;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.#scheduleUrlUpdate = debounce(URL_UPDATE_DELAY_MS, signal, () => this.updateUrl());
    history.replaceState({ ...history.state, sandboxEntryId: this.#entryId }, '');
    saveTabValue('last-entry', this.#entryId);
    // Two entries can have the same URL, and moving between those fires no `hashchange`.
    addEventListener('popstate', () => location.hash === this.#hash && reloadRoute(), { signal });
  }

  get #isCurrent() {
    return !this.#signal.aborted && getEntryId() === this.#entryId;
  }

  /** Stores `design` for this entry, and returns whether that succeeded. */
  saveEntry(design: Design): boolean {
    this.#design = design;
    this.#scheduleUrlUpdate();
    return saveTabValue(ENTRY_KEY_PREFIX + this.#entryId, design);
  }

  /** Stores an edit of `design`: for this entry and, unless it is linked, as the user's own. */
  saveEdit(design: Design): boolean {
    const { options, pendingText, code, isLinked } = design;
    if (isLinked) return this.saveEntry(design);
    if (code !== this.#design?.code) saveTabValue('code', { code });
    const isDraftSaved = saveDraft(OPTIONS_DRAFT_KEY, JSON.stringify({ options, pendingText }));
    return this.saveEntry(design) && isDraftSaved;
  }

  /** Encodes the last saved design in the URL. */
  async updateUrl() {
    const design = this.#design;
    if (!design) return;
    const link = await encodeLink(design).catch(() => UNSHAREABLE_PREFIX + this.#entryId);
    if (!this.#isCurrent || design !== this.#design) return;
    history.replaceState(history.state, '', `#sandbox/${link}`);
    this.#hash = location.hash;
  }

  /** Continues in a new history entry, so that Back returns to the last saved design. */
  pushEntry() {
    if (!this.#isCurrent) return;
    this.#entryId = createEntryId();
    history.pushState({ ...history.state, sandboxEntryId: this.#entryId }, '');
    saveTabValue('last-entry', this.#entryId);
  }
}
