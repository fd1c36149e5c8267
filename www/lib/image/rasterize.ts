// Converts text or a decoded image into RGBA pixels.
import { createContext } from '../canvas.ts';
import { isDecal } from './source.ts';

export type DecodedImage = CanvasImageSource & { width: number; height: number };

/** A source that can be rasterised synchronously at any size: text, or a decoded image. */
export type Drawable = string | DecodedImage;

export const MAX_TEXTURE_SIDE = 2048;

/**
 * Returns the longer side, in texels, at which to rasterise option `name` for a canvas of `width`
 * by `height`. A decal gets about one texel per pixel, in steps of √2 so that few resizes redo it.
 */
export function getTextureSide(name: string, drawable: Drawable, width: number, height: number) {
  const halfOctaves = Math.ceil(2 * Math.log2(0.85 * Math.min(width, height) + 8));
  const side = isDecal(name) ? (2 ** (halfOctaves / 2)) | 0 : Math.max(...getNaturalSize(drawable));
  return Math.min(MAX_TEXTURE_SIDE, side);
}

/**
 * Rasterises at `side` pixels on the longer side. Text contrasts with the faces under it, of which
 * `lightFraction` are light.
 */
export function rasterize(drawable: Drawable, side: number, lightFraction = 0): ImageData {
  const context =
    typeof drawable === 'string'
      ? drawText(drawable, side, lightFraction)
      : drawImage(drawable, side);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

export function getNaturalSize(drawable: Drawable) {
  const image = drawable as Partial<HTMLImageElement & HTMLVideoElement>;
  // An SVG may have no intrinsic size.
  return [
    image.naturalWidth || image.videoWidth || image.width || 1,
    image.naturalHeight || image.videoHeight || image.height || 1,
  ];
}

/** Minifies by repeated halving, because Firefox and WebKit alias at larger bilinear ratios. */
export function drawImage(image: DecodedImage, side: number): OffscreenCanvasRenderingContext2D {
  const [width, height] = getNaturalSize(image);
  const ratio = Math.max(width, height) / side;
  const source = ratio > 2 && side <= MAX_TEXTURE_SIDE ? drawImage(image, 2 * side).canvas : image;
  const context = createScaledContext(width, height, side);
  if (ratio < 1) context.imageSmoothingQuality = 'high';
  context.drawImage(source, 0, 0, width, height);
  return context;
}

function drawText(text: string, side: number, lightFraction: number) {
  // As with `dir="auto"`, the first letter decides. The ranges are the right-to-left scripts.
  const direction = /^\P{L}*[\u05d0-\u08c9\ufb1d-\ufefc]/u.test(text) ? 'rtl' : 'ltr';
  const style = { font: 'bold 100px system-ui,sans-serif', textAlign: 'left', direction };
  const metrics = Object.assign(createContext(1, 1), style).measureText(text);
  const margin = 4;
  const left = metrics.actualBoundingBoxLeft + margin;
  const top = metrics.actualBoundingBoxAscent + margin;
  const width = left + metrics.actualBoundingBoxRight + margin;
  const height = top + metrics.actualBoundingBoxDescent + margin;
  const context = createScaledContext(width, height, side);
  const [fillStyle, strokeStyle] = lightFraction > 0.5 ? ['#111', '#fff'] : ['#fff', '#111'];
  Object.assign(context, style, {
    fillStyle,
    strokeStyle,
    lineWidth: 2 * margin,
    lineJoin: 'round',
  });
  // Over both light and dark faces, only an outline keeps every glyph legible.
  if (lightFraction % 1) context.strokeText(text, left, top);
  context.fillText(text, left, top);
  return context;
}

/** Creates a context with a user space of `width` by `height`, and `side` pixels on its longer side. */
function createScaledContext(width: number, height: number, side: number) {
  const scale = side / Math.max(width, height);
  const [columns, rows] = [width, height].map((length) => Math.round(length * scale) || 1);
  const context = createContext(columns, rows);
  context.scale(columns / width, rows / height);
  return context;
}
