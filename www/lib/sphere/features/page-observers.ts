// Follows the canvas's box, pixel ratio, visibility and attributes, in whichever window it is.
import { isElement } from '../../canvas.ts';
import { getWindow } from '../../style-sheet.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';
import { InlineStyle } from '../inline-style.ts';

export function createPageObservers(sphere: SphereController): Feature {
  const { canvas } = sphere;
  const onCanvasCleared = () => sphere.invalidate(true);
  sphere.listen(canvas, 'contextrestored', onCanvasCleared);
  if (!isElement(canvas)) return {};

  const inlineStyle = new InlineStyle(canvas);
  let observedWindow: Window | undefined;
  let observers: { disconnect(): void }[] = [];
  let mediaQueries: MediaQueryList[] = [];
  let wasEverConnected = canvas.isConnected;
  let isIntersecting = true;

  const syncWithPage = () => sphere.syncWithPage();

  /** Runs just before the browser paints or prints, so that it shows no stretched frame. */
  const redraw = () => {
    syncWithPage();
    sphere.runTask(() => sphere.drawIfStale());
    sphere.requestFrame();
  };

  const disconnectObservers = () => {
    for (const observer of observers) observer.disconnect();
    for (const query of mediaQueries) query.onchange = null;
  };

  /** Uses the canvas's own window, because an opener's observers do not see into a popup. */
  const connectObservers = () => {
    disconnectObservers();
    const { size } = sphere;
    const view = (observedWindow = getWindow(canvas));
    const resizeObserver = new view.ResizeObserver(([entry]) => {
      size.fitContentBox(canvas, entry.contentRect, entry.devicePixelContentBoxSize?.[0]);
      redraw();
    });
    // Only the device pixel box changes with CSS `zoom`. WebKit throws on that value.
    const hasDevicePixelBox = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    resizeObserver.observe(canvas, hasDevicePixelBox ? { box: 'device-pixel-content-box' } : {});

    const intersectionObserver = new view.IntersectionObserver((entries) => {
      isIntersecting = entries.at(-1)!.isIntersecting;
      syncWithPage();
    });
    intersectionObserver.observe(canvas);

    // A DOM morphing library removes the attributes and children that the server did not send.
    const morphObserver = new MutationObserver(syncWithPage);
    if (!sphere.shadowRoot) morphObserver.observe(canvas, { attributes: true, childList: true });
    // The `width` and `height` of a transferred canvas are the worker's to set.
    const sizeObserver = (size.attributeObserver = new MutationObserver(onCanvasCleared));
    if (!sphere.backend!.isRemote)
      sizeObserver.observe(canvas, { attributeFilter: ['width', 'height'] });
    observers = [resizeObserver, intersectionObserver, morphObserver, sizeObserver];

    // Browser zoom, or another monitor, changes the pixel ratio but not the CSS size. Printing
    // changes the layout and runs no observer.
    const onchange = () => {
      connectObservers();
      size.measureLayout();
      redraw();
    };
    mediaQueries = [`(resolution:${view.devicePixelRatio}dppx)`, 'print'].map((query) =>
      Object.assign(view.matchMedia(query), { onchange }),
    );
  };

  const updateStyle = () => {
    const { touchAction, objectFit } = getComputedStyle(canvas);
    // Horizontal swipes drag and vertical ones scroll, unless the author has set `touch-action`.
    if (sphere.getOption('drag') === 'none') inlineStyle.restore('touch-action');
    else if (touchAction === 'auto') inlineStyle.set('touch-action', 'pan-y pinch-zoom');
    // Keeps the shape round in a box that changes with no redraw, as on a printed page.
    if (objectFit === 'fill') inlineStyle.set('object-fit', 'contain');
  };

  const onPageChange = () => {
    if (observedWindow !== getWindow(canvas)) connectObservers();
    sphere.size.containLayout(canvas);
    updateStyle();
    // Only a transition reports that `visibility` is restored. The element's canvas has one.
    const isInvisible = sphere.shadowRoot && getComputedStyle(canvas).visibility === 'hidden';
    // A canvas that was never in the document is a texture source, and keeps animating.
    wasEverConnected ||= canvas.isConnected;
    const isOnScreen = (isIntersecting && !isInvisible) || !wasEverConnected;
    if (sphere.isOnScreen !== (sphere.isOnScreen = isOnScreen)) sphere.requestFrame();
  };

  return {
    onStart() {
      onPageChange();
      sphere.listen(canvas, 'transitionend', syncWithPage);
      // A canvas that is hidden on screen may show in print, and Firefox prints a static copy.
      sphere.listen(observedWindow!, 'beforeprint', () => sphere.render());
      // A worker could not draw in time then.
      if (sphere.backend!.isRemote && sphere.size.isCollapsed) sphere.render();
    },

    onPageChange,

    onOptionsChange(given) {
      if (sphere.backend && 'drag' in given) updateStyle();
    },

    onDispose() {
      disconnectObservers();
      inlineStyle.restore();
      sphere.size?.releaseLayout(canvas);
    },
  };
}
