// Classifies the value of an image option: text, a URL, a DOM image, or a value for Rust.
import { getClassTag, logWarning, rejectValue } from '../errors.ts';
import { isPixels } from '../wasm/values.ts';

const URL_PATTERN =
  /^(url\(.*\)$|https?:|data:|blob:|file:|\.{0,2}\/.)|\.(a?png|p?jpe?g|jpe|pjp|jfif|jxl|svgz?|gif|webp|avif|bmp|ico|cur|tiff?|hei[cf])([?#]|$)/is;
const QUOTED = /^(["'])(.*)\1$/s;
const IMAGE_CLASS =
  /(Image|Canvas|Video)Element|ImageBitmap|OffscreenCanvas|VideoFrame|Blob|File|URL/;
/** Approximates Unicode's extended grapheme cluster. Firefox has `Intl.Segmenter` only from 125. */
const GRAPHEME = /\p{RI}{2}|.(\u200d.|[\p{Gr_Ext}\p{Mc}\p{EMod}]){0,30}/gsu;
const MAX_TEXT_LENGTH = 40;

/** The decal alone takes text, and follows the canvas's resolution. Maps keep their own. */
export const isDecal = (name: string) => name === 'decal';

/** Returns whether `source` needs a canvas to become pixels. Rust validates all other values. */
export function needsRasterizing(name: string, source: unknown): boolean {
  if (typeof source === 'string') return source.trim() !== '';
  if (Number.isFinite(source)) return isDecal(name);
  return !isPixels(source) && (IMAGE_CLASS.test(getClassTag(source)) || !!getUrl(source));
}

/** Returns the URL in a string, a `URL` or a bundler's `{ src }`, without any `url()` around it. */
export function getUrl(source: unknown): string | undefined {
  const tag = getClassTag(source);
  const url = /Object|Module/.test(tag)
    ? (source as { src?: unknown }).src
    : /String|URL/.test(tag) && `${source}`;
  if (typeof url !== 'string') return;
  return url
    .trim()
    .replace(/^url\((.*)\)$/is, '$1')
    .trim()
    .replace(QUOTED, '$2');
}

/** Returns the text to draw, or undefined if `source` is an image or its URL. */
export function getText(name: string, source: unknown): string | undefined {
  if (!isDecal(name) || typeof source === 'object') return;
  const given = `${source}`.trim();
  const quotedText = QUOTED.exec(given)?.[2];
  if (quotedText === undefined && URL_PATTERN.test(given)) return;
  const text = (quotedText ?? given) || ' ';
  if (text.match(GRAPHEME)!.length > MAX_TEXT_LENGTH) {
    rejectValue(name, source, `an image, url(…), or at most ${MAX_TEXT_LENGTH} characters`);
  }
  // A fraction or a date has no letter, so it is no path.
  if (!quotedText && /^(?=.*[a-z])\S+\/\S*$/i.test(text)) {
    logWarning(`${name} is drawn as text. Write url(${text}) for an image, or "${text}" for text.`);
  }
  return text;
}
