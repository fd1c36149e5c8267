// DOM types that resolve to `never` in a project with no DOM library, such as a Node-only one.

type GlobalInstance<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

export type CanvasTarget = GlobalInstance<'HTMLCanvasElement'> | GlobalInstance<'OffscreenCanvas'>;

/** An image: its URL, a bundler's import of it, a DOM object, or RGBA pixels. */
export type ImageSource =
  | string
  | { readonly src: string }
  | { width: number; height: number; data: Uint8Array | Uint8ClampedArray }
  | CanvasTarget
  | GlobalInstance<'URL'>
  | GlobalInstance<'Blob'>
  | GlobalInstance<'ImageBitmap'>
  | GlobalInstance<'SVGImageElement'>
  | GlobalInstance<'VideoFrame'>;
