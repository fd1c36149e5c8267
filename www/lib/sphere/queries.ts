// Hit testing and projection, in CSS pixels from the canvas's padding edge.
import type { Marker, MarkerCollection } from '../globe-types.ts';
import type { PickedLocation, Point, ProjectedLocation } from '../types.ts';
import { serializeValue } from '../wasm/values.ts';
import type { SphereController } from './controller.ts';

/** Calls the scene's hit test `method` at `point`. */
function callAtPoint<Method extends 'pick' | 'pickMarker' | 'pickLocation'>(
  sphere: SphereController,
  method: Method,
  point: Point,
) {
  const [x, y] = [point.x - sphere.size.left, point.y - sphere.size.top];
  return sphere.callScene((scene) => scene[method](x, y) as ReturnType<(typeof scene)[Method]>);
}

export const pickFace = (sphere: SphereController, point: Point) =>
  callAtPoint(sphere, 'pick', point) ?? null;

/** Returns the index of the marker at `point`, and as `marker` its `id` as given or else its index. */
export function pickMarker(sphere: SphereController, point: Point) {
  const markers = sphere.options.explicitValues.markers as
    (Marker[] & MarkerCollection) | undefined;
  const index = markers && callAtPoint(sphere, 'pickMarker', point);
  if (index === undefined) return;
  const { id, properties } = ((markers!.features ?? markers)[index] ?? markers) as Marker & {
    properties?: Partial<Marker>;
  };
  return { marker: id ?? properties?.id ?? index, index };
}

export function pickLocation(sphere: SphereController, point: Point): PickedLocation | null {
  const picked = callAtPoint(sphere, 'pickLocation', point);
  if (!picked.length) return null;
  const [latitude, longitude, face, country = null] = picked;
  return { latitude, longitude, face, marker: pickMarker(sphere, point)?.marker ?? null, country };
}

/** Projects a location, the index of a face, or as a string the id of a marker. */
export function projectAnchor(sphere: SphereController, anchor: unknown): ProjectedLocation {
  const serialized = serializeValue(anchor);
  const [x, y, visible, facing] = sphere.callScene((scene) => scene.projectAnchor(serialized));
  return { x: x + sphere.size.left, y: y + sphere.size.top, visible: visible > 0, facing };
}
