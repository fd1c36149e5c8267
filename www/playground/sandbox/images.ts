// Image options as data URLs, which survive a reload and travel in links and snippets.
import { h } from '../dom.ts';
import { isImageOption, type JsonValue, type OptionOverrides } from './state.ts';

/** The longest side of an imported image in pixels; small enough for a typical one to fit a link. */
const MAX_DECAL_SIZE = 512;
const MAX_MAP_SIZE = 1024;
const WEBP_QUALITY = 0.9;

const QUOTED = /^(["'])(.*)\1$/s;
/** The decals that are images, as docs/materials.md specifies. Any other decal is text. */
const DECAL_URL =
  /^(url\(.*\)$|https?:|data:|blob:|file:|\.{0,2}\/.)|\.(a?png|p?jpe?g|jpe|pjp|jfif|jxl|svgz?|gif|webp|avif|bmp|ico|cur|tiff?|hei[cf])([?#]|$)/is;

/** Returns the absolute URL that the image option `name` refers to, or `undefined` if it is text. */
export function getImageUrl(name: string, value: JsonValue | undefined): URL | undefined {
  const text = typeof value === 'string' ? value.trim() : '';
  if (!text || (name === 'decal' && (QUOTED.test(text) || !DECAL_URL.test(text)))) return;
  const url = text
    .replace(/^url\((.*)\)$/is, '$1')
    .trim()
    .replace(QUOTED, '$2');
  return new URL(url, location.href);
}

/** Resolves once the image's size is known. Its pixels are decoded only when it is drawn. */
export function loadImage(url: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = h('img', { src: url });
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error('the file is not an image that this browser decodes'));
  });
}

/** Decodes an image file. */
export async function readImageFile(file: File): Promise<HTMLImageElement> {
  return loadImage(await readAsDataUrl(file));
}

/** Downscales `image` for the option `name` and encodes it as a data URL. */
export function encodeImage(image: HTMLImageElement, name: string): string {
  const maxSize = name === 'decal' ? MAX_DECAL_SIZE : MAX_MAP_SIZE;
  // An SVG may have no intrinsic size, and is rasterised at the full size in any case.
  const [width, height] = [image.width || maxSize, image.height || maxSize];
  const maxScale = image.src.startsWith('data:image/svg') ? Infinity : 1;
  const scale = Math.min(maxScale, maxSize / Math.max(width, height));
  const canvas = h('canvas', {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  });
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  // PNG is smaller for flat artwork, WebP for photographs.
  const [png, webp] = [canvas.toDataURL(), canvas.toDataURL('image/webp', WEBP_QUALITY)];
  return png.length <= webp.length ? png : webp;
}

/** Replaces same-origin image URLs with data URLs, which load on any origin without CORS. */
export async function inlineImages(options: OptionOverrides): Promise<OptionOverrides> {
  const inlined = { ...options };
  for (const [name, value] of Object.entries(options)) {
    const url = isImageOption(name) && getImageUrl(name, value);
    if (!url || url.origin !== location.origin) continue;
    const response = await fetch(url, { cache: 'force-cache' }).catch(() => undefined);
    inlined[name] = response?.ok ? await readAsDataUrl(await response.blob()) : url.href;
  }
  return inlined;
}

function readAsDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Calls `onFile` with a file dropped on `target`, and highlights `target` during the drag. */
export function acceptFileDrop(target: HTMLElement, onFile: (file: File) => unknown) {
  target.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.classList.add('drop-target');
  });
  target.addEventListener('dragleave', () => target.classList.remove('drop-target'));
  target.addEventListener('drop', (event) => {
    target.classList.remove('drop-target');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onFile(file);
  });
}
