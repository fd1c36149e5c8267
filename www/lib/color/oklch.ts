// A fast path for `oklch()` with literal components, the usual way to compute a colour per face. The
// general parsers take about 20 µs per colour.

const OKLCH = /^oklch\((\d+(?:\.\d+)?|\.\d+)(%?) (\d?\.?\d+) (-?\d+(?:\.\d+)?)(?:deg)?\)$/;

/** Packs channels in [0, 1] as 0xrrggbbaa. Browsers clip to the sRGB gamut, and so does this. */
export const packColor = (channels: number[]) =>
  channels.reduce(
    (rgba, value) => rgba * 256 + Math.round(255 * Math.min(value > 0 ? value : 0, 1)),
    0,
  );

const encodeSrgb = (linear: number) =>
  linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;

/** Returns 0xrrggbbaa, or undefined for any other syntax. The matrices are Björn Ottosson's. */
export function parseOklch(text: string): number | undefined {
  const match = OKLCH.exec(text);
  if (!match) return;
  const lightness = Math.min(+match[1] / (match[2] ? 100 : 1), 1);
  const hue = (+match[4] * Math.PI) / 180;
  const [a, b] = [+match[3] * Math.cos(hue), +match[3] * Math.sin(hue)];
  const long = (lightness + 0.396338 * a + 0.215804 * b) ** 3;
  const medium = (lightness - 0.105561 * a - 0.063854 * b) ** 3;
  const short = (lightness - 0.089484 * a - 1.291486 * b) ** 3;
  return packColor([
    encodeSrgb(4.076742 * long - 3.307712 * medium + 0.23097 * short),
    encodeSrgb(-1.268438 * long + 2.609757 * medium - 0.341319 * short),
    encodeSrgb(-0.004196 * long - 0.703419 * medium + 1.707615 * short),
    1,
  ]);
}
