type Attributes = Record<string, string | number | boolean | undefined>;

/** Creates an element (hyperscript). String children become text nodes, so user input is safe. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children);
  return element;
}

export function createButton(label: string, onClick: () => unknown, className?: string) {
  const element = h('button', { type: 'button', class: className }, label);
  element.addEventListener('click', () => void onClick());
  return element;
}

/** Returns the first element that matches `selector`, and throws if there is none. */
export function queryRequired(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`No element matches the selector ${selector}`);
  return element;
}

/** Calls `onChange` whenever `element` enters or leaves the viewport, until `signal` aborts. */
export function observeVisibility(
  element: Element,
  signal: AbortSignal,
  onChange: (isVisible: boolean) => void,
) {
  const observer = new IntersectionObserver((entries) => {
    for (const entry of entries) onChange(entry.isIntersecting);
  });
  observer.observe(element);
  onAbort(signal, () => observer.disconnect());
}

/** Calls `callback` when `signal` aborts, or immediately if it already has. */
export function onAbort(signal: AbortSignal, callback: () => void) {
  if (signal.aborted) callback();
  else signal.addEventListener('abort', callback);
}

/** Returns a function that runs `callback` `delayMs` after its last call, unless `signal` aborts. */
export function debounce(delayMs: number, signal: AbortSignal, callback: () => unknown) {
  let timer: number | undefined;
  onAbort(signal, () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    if (!signal.aborted) timer = window.setTimeout(callback, delayMs);
  };
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
