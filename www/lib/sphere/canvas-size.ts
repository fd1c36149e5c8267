// Computes the bitmap size that matches a canvas's CSS content box in device pixels.
import { MAX_SIDE } from '#options';
import { type Canvas, isElement, resizeBitmap, type Viewport } from '../canvas.ts';
import { getWindow } from '../style-sheet.ts';
import { InlineStyle } from './inline-style.ts';

type Box = Record<'left' | 'top' | 'width' | 'height', number>;

/** iOS before 18 draws nothing on a canvas with more than this squared in area. */
const MAX_MEAN_SIDE = 4096;

/** Returns the product of the CSS `zoom` of `element` and its ancestors. */
export function getZoom(element?: Element | null): number {
  if (!element) return 1;
  // WebKit has no `currentCSSZoom`.
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot)?.host;
  return element.currentCSSZoom ?? (+getComputedStyle(element).zoom || 1) * getZoom(parent);
}

export class CanvasSize {
  viewport: Viewport = [1, 1, 1];
  /** The padding in CSS pixels: the offset from an event's `offsetX` and `offsetY` to the image. */
  left = 0;
  top = 0;
  /** Whether the canvas is in the document with an empty content box, as under `display: none`. */
  isCollapsed = false;
  /** Reports changes of the `width` and `height` attributes, if anything observes them. */
  attributeObserver?: MutationObserver;

  readonly #canvas: Canvas;
  /** The `width` and `height` that the page's author set. */
  readonly #intrinsicSize: number[];
  #lastBitmapSize: number[];
  /** The declarations of `containLayout`, once it has needed any. */
  #containment?: InlineStyle;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    this.#intrinsicSize = [canvas.width, canvas.height];
    this.#lastBitmapSize = [...this.#intrinsicSize];
    // A collapsed canvas keeps this viewport until it has a box.
    this.#setViewport(canvas.width, canvas.height, 1);
    this.measureLayout();
  }

  /** Sizes the bitmap to the viewport, and returns whether the canvas was cleared. */
  resizeBitmap(): boolean {
    const wasResizedByAuthor = this.#adoptAuthorSize();
    const [width, height] = this.viewport;
    this.#lastBitmapSize = [width, height];
    const isResized = resizeBitmap(this.#canvas, width, height);
    // Taking the records also keeps the observer from reporting this change.
    return !!this.attributeObserver?.takeRecords().length || isResized || wasResizedByAuthor;
  }

  /** Fits the viewport to a content box, snapped to `devicePixelBox` where the browser gives one. */
  fitContentBox(canvas: HTMLCanvasElement, box: Box, devicePixelBox?: ResizeObserverSize) {
    const { width, height } = box;
    const hasArea = width > 0 && height > 0;
    this.isCollapsed = !hasArea && canvas.isConnected;
    if (!hasArea) return;
    ({ left: this.left, top: this.top } = box);
    // Two pixels less, so that rounding cannot exceed the area.
    const maxRatio = (MAX_MEAN_SIDE - 2) / Math.sqrt(width * height);
    const ratio = Math.min(getWindow(canvas).devicePixelRatio * getZoom(canvas), maxRatio);
    this.#setViewport(width, height, ratio);
    if (devicePixelBox) {
      const { inlineSize, blockSize } = devicePixelBox;
      if (Math.hypot(inlineSize - this.viewport[0], blockSize - this.viewport[1]) < 2) {
        this.#setViewport(inlineSize, blockSize, 1);
        this.viewport[2] *= ratio;
      }
    }
  }

  /** Forces a layout, so it must not run on every frame. */
  measureLayout() {
    const canvas = this.#canvas;
    if (isElement(canvas) && canvas.isConnected) {
      const style = getComputedStyle(canvas);
      const [top, right, bottom, left] = (['Top', 'Right', 'Bottom', 'Left'] as const).map((side) =>
        parseFloat(style[`padding${side}`]),
      );
      const width = canvas.clientWidth - left - right;
      this.fitContentBox(canvas, { left, top, width, height: canvas.clientHeight - top - bottom });
    } else {
      this.#setViewport(this.#intrinsicSize[0], this.#intrinsicSize[1], 1);
    }
  }

  /**
   * A canvas with no CSS size is laid out at its bitmap size, so a sharper bitmap would enlarge it.
   * Size containment breaks that feedback loop, and leaves any CSS size in effect.
   */
  containLayout(canvas: HTMLCanvasElement) {
    const [width, height] = this.#intrinsicSize;
    const computed = getComputedStyle(canvas);
    const hasIntrinsicSize = this.viewport[0] === width && this.viewport[1] === height;
    if (hasIntrinsicSize || !canvas.isConnected || /size|strict/.test(computed.contain)) return;
    const zoomedWidth = getZoom(canvas) !== 1 && computed.width;
    const style = (this.#containment ??= new InlineStyle(canvas));
    if (computed.aspectRatio.startsWith('auto'))
      style.set('aspect-ratio', `auto ${width}/${height}`);
    style.set('contain', 'size');
    style.set('contain-intrinsic-size', `${width}px ${height}px`);
    // A canvas with no CSS size collapses in Safari 16, which lacks that property, and grows in
    // Firefox, which applies `zoom` to it twice.
    const isCollapsed = !/px/.test(computed.containIntrinsicSize) && computed.width === '0px';
    if (isCollapsed || (zoomedWidth && zoomedWidth !== computed.width)) {
      style.set('width', `${width}px`);
    }
  }

  /** Removes the containment, unless the sharper bitmap that stays would then change the layout. */
  releaseLayout(canvas: HTMLCanvasElement) {
    if (!this.#containment || !canvas.offsetWidth) return;
    const { offsetWidth, offsetHeight } = canvas;
    this.#containment.restore();
    if (canvas.offsetWidth !== offsetWidth || canvas.offsetHeight !== offsetHeight) {
      this.containLayout(canvas);
    }
  }

  /** Adopts a `width` or `height` that other code has set, and returns whether there was one. */
  #adoptAuthorSize(): boolean {
    const canvas = this.#canvas;
    const lastSize = this.#lastBitmapSize;
    if (canvas.width === lastSize[0] && canvas.height === lastSize[1]) return false;
    [canvas.width, canvas.height].forEach((side, axis) => {
      if (side !== lastSize[axis]) this.#intrinsicSize[axis] = lastSize[axis] = side;
    });
    if (isElement(canvas) && canvas.style.contain === 'size') {
      // The containment, which may be an earlier sphere's, has the old size.
      this.#containment?.restore();
      canvas.style.contain = '';
    }
    this.measureLayout();
    if (isElement(canvas)) this.containLayout(canvas);
    return true;
  }

  #setViewport(width: number, height: number, pixelRatio: number) {
    const ratio = Math.min(pixelRatio, MAX_SIDE / Math.max(width, height));
    this.viewport = [Math.round(width * ratio) || 1, Math.round(height * ratio) || 1, ratio];
  }
}
