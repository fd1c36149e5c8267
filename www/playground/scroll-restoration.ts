// Restores the scroll position on reload, Back and Forward. The browser cannot, because pages are
// built after it would try. Positions are kept per history entry, in sessionStorage.

/** An offset from a child of the page, since lazily drawn figures above it change in height. */
interface ScrollAnchor {
  childIndex: number;
  top: number;
}

const getEntryId = () => (history.state as { entryId?: string } | null)?.entryId;
const getStorageKey = (entryId: string) => `lowpoly-sphere/scroll/${entryId}`;

history.scrollRestoration = 'manual';

/**
 * Scrolls `page` to where this history entry was left, or else to `target` or the top, and records
 * the position until `signal` aborts.
 */
export function restoreScrollPosition(
  page: HTMLElement,
  target: Element | undefined,
  signal: AbortSignal,
) {
  const entryId = getEntryId() ?? Math.random().toString(36).slice(2);
  history.replaceState({ ...history.state, entryId }, '');

  const anchor = loadAnchor(entryId);
  const child = anchor && page.children[anchor.childIndex];
  if (child) scrollBy(0, child.getBoundingClientRect().top - anchor.top);
  else if (target) target.scrollIntoView();
  else scrollTo(0, 0);

  function savePosition() {
    // A link to `#` scrolls to the top before `hashchange`, with the new entry already current.
    if (getEntryId() !== entryId) return;
    const tops = [...page.children].map((element) => element.getBoundingClientRect().top);
    const childIndex = Math.max(
      0,
      tops.findLastIndex((top) => top <= innerHeight / 4),
    );
    try {
      const json = JSON.stringify({ childIndex, top: tops[childIndex] });
      sessionStorage.setItem(getStorageKey(entryId), json);
    } catch {
      // Storage is disabled or full, so pages open at the top.
    }
  }
  for (const type of ['scroll', 'click', 'pagehide']) {
    addEventListener(type, savePosition, { signal, passive: true });
  }
}

function loadAnchor(entryId: string): ScrollAnchor | null {
  try {
    return JSON.parse(sessionStorage.getItem(getStorageKey(entryId)) ?? 'null');
  } catch {
    return null;
  }
}
