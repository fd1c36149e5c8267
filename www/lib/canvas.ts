// Canvas helpers for the page and the worker.
import { createError } from './errors.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The bitmap's size in device pixels, and device pixels per CSS pixel. */
export type Viewport = [width: number, height: number, pixelRatio: number];

/** Tests by duck typing, because a canvas from another realm fails `instanceof`. */
export const isElement = (canvas: Canvas): canvas is HTMLCanvasElement => 'style' in canvas;

/** Creates an offscreen context for readback. `purpose` names what needs it in the error. */
export function createContext(width: number, height: number, purpose = 'Drawing text or an image') {
  const context =
    globalThis.OffscreenCanvas &&
    new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (context) return context;
  throw createError('unsupported-environment', `${purpose} needs a 2D OffscreenCanvas`);
}

/** Sets the bitmap size if it differs, and returns whether that cleared the canvas. */
export function resizeBitmap(canvas: Canvas, width: number, height: number): boolean {
  const differs = canvas.width !== width || canvas.height !== height;
  if (differs) Object.assign(canvas, { width, height });
  return differs;
}
