// Computes and watches a colour that depends on the cascade, with hidden probe elements.
//
// CSS has no event for a change of computed style, so a watcher element turns one into an event:
// - a transition reports a new colour, whatever caused it;
// - an animation restarts, and so reports, when the watcher is moved or displayed again.
// Its `:host` rules outrank any of the page, such as `* { transition: none !important }`. Inside a
// canvas, WebKit runs transitions only on a direct child with `display: contents`.
import { getSharedSheet } from '../style-sheet.ts';

// `color` has a transition too, because `currentColor` stays a keyword in other properties.
const STYLE =
  ':host{all:unset!important;position:absolute!important;forced-color-adjust:none!important}' +
  ':host(span){display:contents!important;background-color:var(--lowpoly-probe)!important;' +
  'transition:color 1ms,background-color 1ms!important;animation:a 1ms!important}' +
  '@keyframes a{to{order:1}}';

const EVENT_TYPES = [
  'transitionrun',
  'transitionstart',
  'transitionend',
  'transitioncancel',
  'animationstart',
  'animationend',
  'animationcancel',
];

const createRoot = (tagName: string) =>
  document.createElement(tagName).attachShadow({ mode: 'closed' });

export class ColorProbe {
  readonly #canvas: HTMLCanvasElement;
  readonly #listener: EventListener;
  /** The watcher, and the host of the sample. WebKit leaves a hidden watcher's style stale. */
  readonly #roots = [createRoot('span'), createRoot('div')];
  readonly #sample = this.#roots[1].appendChild(document.createElement('i'));

  /** Calls `onChange` when the CSS colour `text` may have another value. */
  constructor(canvas: HTMLCanvasElement, text: string, onChange: () => void) {
    this.#canvas = canvas;
    // A shadow, unlike a colour, computes to an invalid colour, `none`, if a variable is undefined.
    this.#sample.style.boxShadow = `0 0 0 0 ${text}`;
    const watcher = this.#roots[0].host as HTMLElement;
    watcher.style.setProperty('--lowpoly-probe', text);
    this.#listener = (event) => {
      // The canvas's ancestors would take these events for their own.
      event.stopPropagation();
      onChange();
    };
    for (const type of EVENT_TYPES) watcher.addEventListener(type, this.#listener);
  }

  /** Inserts the probe into `parent`, unless it is there, with that document's style sheet. */
  attach(parent: ParentNode) {
    for (const root of this.#roots) {
      if (root.host.parentNode !== parent) parent.append(root.host);
      // Adoption by another document empties the list.
      if (!root.adoptedStyleSheets.length) root.adoptedStyleSheets = [getSharedSheet(root, STYLE)];
    }
  }

  dispose() {
    for (const type of EVENT_TYPES) this.#roots[0].host.removeEventListener(type, this.#listener);
    for (const { host } of this.#roots) host.remove();
  }

  /** Returns the absolute colour. If there is none, the result is no valid colour. */
  read() {
    // In forced-colours mode, only the canvas has the text colour that the user sees.
    this.#sample.style.color = getComputedStyle(this.#canvas).color;
    return getComputedStyle(this.#sample).boxShadow.replace(/( 0px){4}$/, '');
  }
}
