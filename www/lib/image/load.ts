// Fetches and decodes the source of an image option.
import { createContext } from '../canvas.ts';
import { createError, getClassTag } from '../errors.ts';
import { type DecodedImage, drawImage, MAX_TEXTURE_SIDE } from './rasterize.ts';
import { getUrl } from './source.ts';

/** Above this many pixels, the synchronous decode of an <img> in `drawImage` would drop frames. */
const MAX_SYNC_DECODE_AREA = 2 ** 21;

/** Loads the image of option `name`, and checks that it does not taint a canvas. */
export async function loadImage(
  name: string,
  source: unknown,
  signal?: AbortSignal,
): Promise<DecodedImage> {
  const isBlob = /Blob|File/.test(getClassTag(source));
  let url = isBlob ? URL.createObjectURL(source as Blob) : getUrl(source);
  try {
    let image = source as DecodedImage;
    if (url !== undefined && !globalThis.Image) {
      // A worker has no <img>.
      image = await decodeInBackground(isBlob ? (source as Blob) : url, { signal });
    } else if (/Frame/.test(getClassTag(source))) {
      // Its owner must close a VideoFrame promptly, so copy it before the first `await`.
      image = await createImageBitmap(image);
    } else {
      image =
        (await fetchInWebKit(source, url, signal)) ?? (await loadElement(source, url, signal));
      const { naturalWidth, naturalHeight, currentSrc } = image as HTMLImageElement;
      url ??= currentSrc;
      if (naturalWidth * naturalHeight > MAX_SYNC_DECODE_AREA) {
        // This fails for an SVG, and where `connect-src` forbids the fetch.
        const request = isBlob ? (source as Blob) : url;
        image = await decodeInBackground(request, { cache: 'force-cache', signal }).catch(
          () => image,
        );
      }
    }
    const context = createContext(1, 1);
    context.drawImage(image, 0, 0, 1, 1);
    context.getImageData(0, 0, 1, 1);
    return image;
  } catch (cause) {
    const label = String(url || (source as HTMLImageElement).src || getClassTag(source)).slice(
      0,
      200,
    );
    const message = `${name} ${label} must be an image that loads, with CORS if it is cross-origin`;
    throw createError('image-load-failed', message, name, cause);
  } finally {
    if (isBlob) URL.revokeObjectURL(url!);
  }
}

/** A lazy <img> that is hidden or off screen never starts to load. */
const isDeferred = (image: HTMLImageElement) => image.loading === 'lazy' && !image.naturalWidth;

/**
 * WebKit cancels a fetch, but never the request of an <img>. Other engines keep the <img>, which
 * needs no `connect-src`. Resolves to undefined if an <img> must load `source`.
 */
async function fetchInWebKit(source: unknown, url: string | undefined, signal?: AbortSignal) {
  const image = source as HTMLImageElement;
  if (isDeferred(image) && !image.srcset) url ??= image.src;
  if (!signal || !url || /^(data|blob):/i.test(url) || !/^Apple/.test(navigator.vendor)) return;
  return decodeInBackground(url, { signal }).catch(() => void signal.throwIfAborted());
}

/** Waits until `source`, or a new <img> of `url`, has pixels. A canvas or a bitmap already has. */
async function loadElement(source: unknown, url: string | undefined, signal?: AbortSignal) {
  let element = source as HTMLImageElement & Partial<HTMLMediaElement>;
  if (url !== undefined) element = Object.assign(new Image(), { crossOrigin: '', src: url });
  else if (isDeferred(element)) {
    // In CORS mode, the copy shares no request with the original, which would keep it open.
    const attributes = { crossOrigin: element.crossOrigin ?? '', loading: 'eager' as const };
    element = Object.assign(element.cloneNode() as HTMLImageElement, attributes);
  }
  const cancelRequest = () => element !== source && (element.src = element.srcset = '');
  signal?.addEventListener('abort', cancelRequest);
  try {
    await element.decode?.();
  } finally {
    signal?.removeEventListener('abort', cancelRequest);
  }
  // A <video> has a frame from HAVE_CURRENT_DATA on.
  if (element.readyState! < 2) {
    await new Promise((resolve, reject) => {
      if (element.error) reject(element.error);
      element.addEventListener('loadeddata', resolve, { signal, once: true });
      element.addEventListener('error', reject, { signal, once: true });
    });
  }
  return element;
}

/** Decodes off the main thread, which browsers do only for a Blob, and keeps a reduced copy. */
async function decodeInBackground(source: Blob | string, init: RequestInit) {
  const blob = typeof source === 'string' ? await (await fetch(source, init)).blob() : source;
  if (/svg/.test(blob.type)) throw new TypeError('An SVG needs an <img>');
  const bitmap = await createImageBitmap(blob);
  const context = drawImage(
    bitmap,
    Math.min(Math.max(bitmap.width, bitmap.height), MAX_TEXTURE_SIDE),
  );
  const reduced = context.canvas.transferToImageBitmap();
  bitmap.close();
  // Ends this task before the caller's rasterisation begins.
  await new Promise((resolve) => setTimeout(resolve));
  return reduced;
}
