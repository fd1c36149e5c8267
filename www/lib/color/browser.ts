// Parses CSS colours with the browser's own parser, through a canvas's `fillStyle`.
import { createContext } from '../canvas.ts';
import { packColor, parseOklch } from './oklch.ts';

let context: OffscreenCanvasRenderingContext2D | undefined;
let sentinel: CanvasGradient | undefined;

/** Returns a CSS colour as 0xrrggbbaa, or -1 if `text` is invalid. */
export function parseColor(text: string): number {
  const rgba = parseOklch(text);
  if (rgba) return rgba;
  let color = normalizeColor(text) || normalizeColor(computeContrastColor(text));
  if (!color) return -1;
  // Other colour spaces serialise in their own notation. A mix converts them with no readback.
  if (!/^#|^rgba/.test(color)) color = normalizeColor(`color-mix(in srgb,${color} 100%,#0000)`);
  if (color[0] === '#') return parseInt(`${color.slice(1)}ff`, 16);
  const scale = color[0] === 'r' ? 255 : 1;
  const [red, green, blue, alpha = 1] = color.match(/-?\d[\d.e+-]*/g)?.map(Number) ?? [];
  return packColor([red / scale, green / scale, blue / scale, alpha]);
}

/** Returns the canvas's serialisation of `text`, or an empty string if it is invalid. */
function normalizeColor(text: string) {
  context ??= createContext(1, 1, 'Parsing a colour that is not hex');
  // An invalid colour leaves `fillStyle` unchanged.
  context.fillStyle = sentinel ??= context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = text;
  const style: unknown = context.fillStyle;
  return typeof style === 'string' ? style : '';
}

/** Evaluates `contrast-color()` on an element, because Chromium's canvas does not parse it. */
function computeContrastColor(text: string) {
  if (!globalThis.document || !/contrast-/i.test(text) || /var\(/i.test(text)) return '';
  const probe = document.createElement('i');
  probe.style.cssText = 'forced-color-adjust:none';
  probe.style.setProperty('color', text, 'important');
  const color = probe.style.color && getComputedStyle(document.head.appendChild(probe)).color;
  probe.remove();
  return color;
}
