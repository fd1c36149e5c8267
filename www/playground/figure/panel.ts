import { createSphere, type Sphere, type SphereOptions } from 'lowpoly-sphere';
import { h, onAbort } from '../dom.ts';
import { PANEL_SIZE } from './camera.ts';
import { joinMarkup, type SvgMarkup } from './svg.ts';

export interface PanelSpec {
  alt: string;
  title?: string;
  /** Scale of the canvas within the panel; below 1 leaves a margin for annotations. */
  zoom?: number;
  /** Width in SVG user units. The height is always `PANEL_SIZE`. */
  width?: number;
}

const LABEL_FONT_SIZE_PX = 13;

/** One image of a figure: a canvas under an SVG overlay for annotations. */
export class Panel {
  readonly element: HTMLElement;
  readonly canvas = h('canvas');
  readonly caption = h('span');
  readonly #svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  readonly #signal: AbortSignal;
  sphere: Sphere | undefined;

  constructor({ alt, title, zoom = 1, width = PANEL_SIZE }: PanelSpec, signal: AbortSignal) {
    this.#signal = signal;
    this.#svg.setAttribute('viewBox', `${-width / 2} ${-PANEL_SIZE / 2} ${width} ${PANEL_SIZE}`);
    this.canvas.style.width = this.canvas.style.height = `${zoom * 100}%`;

    const image = h('div', { class: 'image', role: 'img', 'aria-label': alt });
    image.append(h('div', { inert: true }, this.canvas, this.#svg));
    this.element = h('div', { class: 'panel', style: `--aspect: ${width / PANEL_SIZE}` }, image);
    if (title) this.element.append(h('p', {}, h('b', {}, title), this.caption));

    // Counter-scales the font, so that labels have a constant size on screen.
    const observer = new ResizeObserver(() => {
      this.#svg.style.fontSize = `${(LABEL_FONT_SIZE_PX * width) / (image.clientWidth || width)}px`;
    });
    observer.observe(image);
    onAbort(signal, () => observer.disconnect());
  }

  /** Renders with the library immediately, so that the canvas stays in sync with the overlay. */
  async renderSphere(options: SphereOptions): Promise<Sphere> {
    if (this.sphere) {
      this.sphere.set(options);
    } else {
      const sphere = await createSphere(this.canvas, { spin: 0, drag: 'none', ...options });
      onAbort(this.#signal, () => sphere.dispose());
      this.sphere = sphere;
    }
    this.sphere.render();
    return this.sphere;
  }

  getContext() {
    // An explicit `false` stops the browser from moving a canvas that is read back off the GPU.
    const context = this.canvas.getContext('2d', { willReadFrequently: false });
    if (!context) throw new Error('Cannot get a 2D canvas context');
    return context;
  }

  setOverlay(...markup: SvgMarkup[]) {
    this.#svg.innerHTML = joinMarkup(markup);
  }

  /** Converts viewport coordinates to CSS pixels from the canvas's top left corner. */
  toCanvasPoint(clientX: number, clientY: number): [x: number, y: number] {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}
