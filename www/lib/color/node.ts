// Parses CSS colours in runtimes that have no canvas.
import { color, computedValue } from '@csstools/css-color-parser';
import { parseListOfComponentValues } from '@csstools/css-parser-algorithms';
import { tokenize } from '@csstools/css-tokenizer';
import { packColor, parseOklch } from './oklch.ts';

/** Returns a CSS colour as 0xrrggbbaa, or -1 if `text` is invalid. */
export function parseColor(text: string): number {
  try {
    return parseOklch(text) ?? parseAnyColor(text);
  } catch {
    // Deep nesting overflows the parser's stack.
    return -1;
  }
}

function parseColorData(css: string) {
  const nodes = parseListOfComponentValues(tokenize({ css }));
  return nodes.length === 1 && color(nodes[0]);
}

function parseAnyColor(text: string): number {
  const parsed = parseColorData(text.trim());
  if (!parsed || typeof parsed.alpha !== 'number') return -1;
  // The library's own serialiser drops the chroma at a lightness of 0 or 100%, which browsers keep.
  const srgb = /^(hex|s?rgb)$/.test(parsed.colorNotation)
    ? parsed
    : parseColorData(`color(from ${computedValue(parsed)} srgb r g b)`);
  return srgb ? packColor([...srgb.channels, parsed.alpha]) : -1;
}
