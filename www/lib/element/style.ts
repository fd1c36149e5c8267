// The style sheet of the element's shadow root.
import { createSheet, getSharedSheet } from '../style-sheet.ts';
import { HOTSPOT_STYLE } from './hotspots.ts';

// The frame's grid track makes the element size like a replaced element: 300 px square, unless CSS
// constrains it. The canvas is out of flow, so its bitmap size has no effect on layout. The fallback
// slot is stacked on top.
const STYLE =
  ':host{display:inline-block;position:relative;aspect-ratio:1;min-width:0;min-height:0;' +
  'touch-action:pan-y pinch-zoom;cursor:grab}' +
  ':host([drag=none i]){touch-action:auto;cursor:unset}' +
  ':host([hidden]),[hidden]{display:none}' +
  'slot{display:block;position:absolute;inset:0;padding:inherit;cursor:auto}' +
  HOTSPOT_STYLE +
  '#frame{display:grid;grid-template:minmax(0,300px)/minmax(0,300px);position:relative;' +
  'width:100%;height:100%;border-radius:inherit}' +
  'canvas,::slotted(svg:not([slot])),::slotted(img:not([slot])){display:block;width:100%;height:100%;object-fit:contain}' +
  'canvas{position:absolute;contain:size;touch-action:manipulation;' +
  'outline-offset:-2px;border-radius:inherit;transition:visibility 1ms;user-select:none;' +
  '-webkit-tap-highlight-color:#0000}';

/** As on an image, these are presentational hints, which any CSS overrides. */
export const SIZE_ATTRIBUTES = ['width', 'height'];

export function applyStyle(root: ShadowRoot) {
  const sizes = SIZE_ATTRIBUTES.map((side) => {
    const [, length, percent] = /^\s*([\d.]+)(%)?/.exec(root.host.getAttribute(side) ?? '') ?? [];
    return length ? `${side}:${length}${percent ?? 'px'};` : '';
  }).join('');
  const sizeSheets = sizes ? [createSheet(root, `:host{${sizes}}`)] : [];
  root.adoptedStyleSheets = [getSharedSheet(root, STYLE), ...sizeSheets];
}
