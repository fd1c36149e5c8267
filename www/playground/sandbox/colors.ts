// CSS colours for swatches and for headless rendering, which cannot see the page's styles.
import { OPTION_SPECS, type JsonValue, type OptionOverrides } from './state.ts';

const PAGE_DEPENDENT_COLOR = /var\(|currentcolor|light-dark\(|contrast-color\(|^\s*[a-z]+\s*$/i;

/** Returns the computed value of `color` inside `context`, or `color` if CSS cannot parse it. */
function computeColor(color: string, context: HTMLElement): string {
  const probe = document.createElement('span');
  probe.style.backgroundColor = color;
  if (!probe.style.backgroundColor) return color;
  probe.style.forcedColorAdjust = 'none';
  context.append(probe);
  const computed = getComputedStyle(probe).backgroundColor;
  probe.remove();
  return computed;
}

let pixelContext: OffscreenCanvasRenderingContext2D | undefined;

/** Converts any CSS colour to `#rrggbb`, the only form that a colour input accepts. */
export function toHexColor(color: string): string {
  if (/^#[\da-f]{6}([\da-f]{2})?$/i.test(color)) return color.slice(0, 7);
  pixelContext ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  pixelContext.reset();
  pixelContext.fillStyle = computeColor(color, document.body);
  pixelContext.fillRect(0, 0, 1, 1);
  const rgb = [...pixelContext.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${rgb.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** Splits a colour list at the commas and spaces that are outside parentheses. */
export function splitColorList(value: JsonValue | undefined): string[] {
  if (Array.isArray(value)) return value.map(String);
  const colors = [''];
  let depth = 0;
  for (const char of String(value ?? '')) {
    depth += Number(char === '(') - Number(char === ')');
    if (depth === 0 && /[\s,;"'[\]]/.test(char)) colors.push('');
    else colors[colors.length - 1] += char;
  }
  return colors.filter(Boolean);
}

/** Replaces colours such as `var(--brand)` and `currentColor` with their values in `context`. */
export function resolvePageColors(options: OptionOverrides, context: HTMLElement) {
  const resolveAll = (value: JsonValue, isColor: boolean): JsonValue => {
    if (Array.isArray(value)) return value.map((item) => resolveAll(item, isColor));
    if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, item]) => [key, resolveAll(item, isColor || /colors?$/i.test(key))]),
      );
    }
    const needsPage = isColor && typeof value === 'string' && PAGE_DEPENDENT_COLOR.test(value);
    return needsPage ? computeColor(value, context) : value;
  };
  const entries = Object.entries(options).map(([name, value]) => {
    const kind = OPTION_SPECS.get(name)?.kind;
    if (kind === 'colors') return [name, resolveAll(splitColorList(value), true)];
    return [name, resolveAll(value, kind === 'color' || name.endsWith('Colors'))];
  });
  return Object.fromEntries(entries) as OptionOverrides;
}
