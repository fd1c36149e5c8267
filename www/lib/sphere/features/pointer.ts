// Forwards pointer and key events to the handlers in `src/web/input.rs`, and emits the results.
import { isElement } from '../../canvas.ts';
import type { MarkerReference, Point } from '../../types.ts';
import { getZoom } from '../canvas-size.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';
import { pickFace, pickMarker } from '../queries.ts';

const EVENT_TYPES = [
  'pointerdown',
  'pointermove',
  'pointerup',
  'pointercancel',
  'lostpointercapture',
  'pointerleave',
  'keydown',
];

const NO_MARKER: MarkerReference = { marker: null, index: null };

const cancelEvent = (event: Event) => {
  event.preventDefault();
  event.stopPropagation();
};

export function createPointer(sphere: SphereController): Feature {
  const { canvas } = sphere;
  if (!isElement(canvas)) return {};
  let hoverPoint: Point | undefined;
  let hoveredFace: number | null = null;
  let hoveredMarker = NO_MARKER;

  /** Sets whether events of `type` are cancelled before any ancestor, such as a link, gets them. */
  const setBlocked = (type: string, isBlocked: boolean) =>
    canvas.ownerDocument[isBlocked ? 'addEventListener' : 'removeEventListener'](
      type,
      cancelEvent,
      true,
    );
  let isGrabbed = false;

  /** Cancels the click that the browser dispatches in the same task as `pointerup`. */
  const blockNextClick = () => {
    const { ownerDocument } = canvas;
    const unblock = () => {
      setBlocked('click', false);
      ownerDocument.removeEventListener('pointerdown', unblock, true);
    };
    setBlocked('click', true);
    // Chromium runs input before timers, so the next press can come first.
    ownerDocument.addEventListener('pointerdown', unblock, true);
    setTimeout(unblock);
  };

  const handleEvent = (event: PointerEvent) => {
    const { left, top, viewport } = sphere.size;
    const [width, height, pixelRatio] = viewport;
    // Offsets are in the canvas's own coordinates, so CSS transforms need no correction, but
    // they include CSS zoom. A key event has none, and acts on the centre.
    const zoom = getZoom(canvas);
    const point = {
      x: 'offsetX' in (event as Event) ? event.offsetX / zoom : left + width / pixelRatio / 2,
      y: 'offsetY' in (event as Event) ? event.offsetY / zoom : top + height / pixelRatio / 2,
    };
    const action = sphere.callScene((scene) =>
      scene.handleEvent(event, canvas, point.x - left, point.y - top),
    );
    sphere.requestFrame();
    // Native drag and drop of an enclosing link would take over the pointer.
    if (isGrabbed ? /drag-end|click|cancel/.test(action) : action === 'grab') {
      setBlocked('dragstart', (isGrabbed = !isGrabbed));
    }
    if (action === 'drag-end') {
      blockNextClick();
    }
    if (action === 'hover') hoverPoint = point;
    if (action === 'leave') hoverPoint = undefined;
    if (action === 'toggle-pause') sphere.pauseOverride = !sphere.isPaused;
    if (action === 'click') {
      const face = pickFace(sphere, point);
      const marker = pickMarker(sphere, point);
      if (marker) sphere.emit('markerclick', { ...marker, ...point });
      if (face !== null) sphere.emit('faceclick', { face, ...point });
    }
  };

  return {
    onStart() {
      for (const type of EVENT_TYPES) {
        sphere.listen(canvas, type, (event: PointerEvent) =>
          sphere.runTask(() => handleEvent(event)),
        );
      }
    },

    onDispose: () => isGrabbed && setBlocked('dragstart', false),

    // Faces and markers also move under a stationary pointer, so this runs on every frame.
    onFrame() {
      const point = hoverPoint ?? { x: -1, y: -1 };
      const face = hoverPoint ? pickFace(sphere, point) : null;
      const marker = (hoverPoint && pickMarker(sphere, point)) ?? NO_MARKER;
      if (face !== hoveredFace) sphere.emit('facehover', { ...point, face: (hoveredFace = face) });
      if (marker.marker !== hoveredMarker.marker || marker.index !== hoveredMarker.index) {
        sphere.emit('markerhover', { ...point, ...(hoveredMarker = marker) });
      }
    },
  };
}
