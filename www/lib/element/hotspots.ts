// Hotspots: the page's own elements, pinned to a location, a marker or a face.
import type { SphereError } from '../errors.ts';
import type { SphereController } from '../sphere/controller.ts';
import type { Feature } from '../sphere/feature.ts';
import { projectAnchor } from '../sphere/queries.ts';
import type { ProjectedLocation } from '../types.ts';

// Hotspots are hidden until they have a position. If drawing fails, they flow as a list instead.
// The page's rules override all but the positioning.
export const HOTSPOT_STYLE =
  '#hotspots{display:flex;flex-wrap:wrap;place-content:end center;gap:0 1em;padding:0;' +
  'pointer-events:none}' +
  '#hotspots::slotted(*){pointer-events:auto}' +
  '#hotspots:not(.failed)::slotted(*){position:absolute!important;inset:0 auto auto 0!important;' +
  'width:max-content}' +
  '#hotspots:not(.failed)::slotted(:not([data-visible])){visibility:hidden}';

const ANCHOR_KEYS = ['marker', 'face', 'latitude', 'longitude', 'lat', 'lng', 'lon', 'altitude'];

export const createHotspotSlot = () =>
  Object.assign(document.createElement('slot'), { id: 'hotspots', name: 'hotspot' });

/** Returns the argument of `projectAnchor` that a hotspot's `data-` attributes stand for. */
function readAnchor({ dataset }: HTMLElement) {
  const { marker, face } = dataset;
  return marker ?? (face === undefined ? { ...dataset } : Number(face || NaN));
}

function positionHotspot(hotspot: HTMLElement, position?: ProjectedLocation) {
  hotspot.toggleAttribute('data-visible', !!position?.visible);
  // `translate` needs no layout, and leaves `transform` to the page.
  hotspot.style.translate = position
    ? `calc(${position.x}px - 50%) calc(${position.y}px - 50%)`
    : '';
  hotspot.style.setProperty('--facing', position ? position.facing.toFixed(3) : '');
}

export function createHotspots(sphere: SphereController, slot: HTMLSlotElement): Feature {
  /** The positions in the last frame that was requested, which a worker may still be drawing. */
  let positions = new Map<HTMLElement, ProjectedLocation | undefined>();
  /** Enumerating a `dataset` costs more than projecting it, so it is read only when it changes. */
  const anchors = new Map<HTMLElement, ReturnType<typeof readAnchor>>();
  const reportedMessages = new WeakMap<HTMLElement, string>();
  const getHotspots = () => slot.assignedElements({ flatten: true }) as HTMLElement[];

  const projectHotspot = (hotspot: HTMLElement) => {
    const anchor = anchors.get(hotspot) ?? readAnchor(hotspot);
    anchors.set(hotspot, anchor);
    // A script may be about to set the markers.
    if (typeof anchor === 'string' && !sphere.options.explicitValues.markers) return;
    try {
      const position = projectAnchor(sphere, anchor);
      const [width, height, pixelRatio] = sphere.size.viewport;
      const [x, y] = [position.x * pixelRatio, position.y * pixelRatio];
      position.visible &&= x >= 0 && y >= 0 && x <= width && y <= height;
      return position;
    } catch (cause) {
      const error = cause as SphereError;
      if (!error.option) throw error;
      if (reportedMessages.get(hotspot) === error.message) return;
      reportedMessages.set(hotspot, error.message);
      error.message = `hotspot: ${error.message}`;
      // Deferred, so that no listener runs in the middle of a frame.
      queueMicrotask(() => sphere.reportError(error));
    }
  };

  const projectHotspots = () => {
    positions = new Map(getHotspots().map((hotspot) => [hotspot, projectHotspot(hotspot)]));
  };

  const applyPositions = () => {
    for (const [hotspot, position] of positions) positionHotspot(hotspot, position);
  };

  const observer = new MutationObserver(() => onHotspotsChange());

  const onHotspotsChange = () => {
    anchors.clear();
    const hotspots = new Set(getHotspots());
    for (const hotspot of positions.keys()) {
      if (!hotspots.has(hotspot) && positions.delete(hotspot)) positionHotspot(hotspot);
    }
    observer.disconnect();
    const attributeFilter = ANCHOR_KEYS.map((key) => `data-${key}`);
    for (const hotspot of hotspots) observer.observe(hotspot, { attributeFilter });
    if (hotspots.size) sphere.invalidate();
  };

  return {
    onStart() {
      slot.className = '';
      sphere.listen(slot, 'slotchange', onHotspotsChange);
      onHotspotsChange();
    },
    beforeDraw: projectHotspots,
    afterDraw: applyPositions,
    onDispose() {
      observer.disconnect();
      for (const hotspot of positions.keys()) positionHotspot(hotspot);
    },
  };
}
