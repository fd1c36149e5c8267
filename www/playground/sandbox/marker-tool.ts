// Adds and removes markers by clicking the preview.
import type { Point, Sphere } from 'lowpoly-sphere';
import { createRadioGroup } from '../controls.ts';
import { h } from '../dom.ts';
import type { JsonValue, OptionChanges, OptionOverrides } from './state.ts';

type JsonRecord = Record<string, JsonValue>;

const [MARKER_MODE, ROUTE_MODE] = ['Marker', 'Marker and arc'];

/** About a kilometre on the Earth. */
const roundDegrees = (degrees: number) => Number(degrees.toFixed(2));

function getRecords(options: OptionOverrides, name: string) {
  const records = options[name] ?? [];
  if (Array.isArray(records)) return records as JsonRecord[];
  throw new TypeError(`${name} must be a JSON array to be edited by clicking`);
}

const omitIfEmpty = (records: JsonRecord[]) => (records.length > 0 ? records : undefined);

/** Removes a marker and the arcs that end on it. */
function removeMarker(markers: JsonRecord[], arcs: JsonRecord[], index: number): OptionChanges {
  const { id } = markers[index];
  return {
    markers: omitIfEmpty(markers.filter((_, otherIndex) => otherIndex !== index)),
    arcs: omitIfEmpty(arcs.filter(({ from, to }) => from !== id && to !== id)),
  };
}

function createMarkerId(markers: JsonRecord[]) {
  const usedIds = new Set(markers.map(({ id }) => id));
  let number = markers.length + 1;
  while (usedIds.has(`m${number}`)) number++;
  return `m${number}`;
}

export function createMarkerTool() {
  let mode = MARKER_MODE;
  const modeGroup = createRadioGroup('A click adds', [MARKER_MODE, ROUTE_MODE], (value) => {
    mode = value;
  });
  modeGroup.setValue(mode);
  const hint = h('p', {}, 'Click the sphere to add a marker, or a marker to remove it.');
  const element = h('div', { class: 'marker-tool' }, hint, modeGroup.element);

  /** Returns the changes that a click at a point makes. It makes none while the tool is hidden. */
  function getClickChanges(sphere: Sphere, options: OptionOverrides, { x, y }: Point) {
    const hit = element.closest('[hidden]') ? null : sphere.pickLocation(x, y);
    if (!hit) return;
    const [markers, arcs] = [getRecords(options, 'markers'), getRecords(options, 'arcs')];
    const hitIndex = markers.findIndex(
      ({ id }, index) => String(id ?? index) === String(hit.marker),
    );
    if (hit.marker !== null) return removeMarker(markers, arcs, hitIndex);

    const id = createMarkerId(markers);
    const marker = {
      id,
      latitude: roundDegrees(hit.latitude),
      longitude: roundDegrees(hit.longitude),
    };
    const previous = mode === ROUTE_MODE ? markers.at(-1) : undefined;
    return {
      markers: [...markers, marker],
      ...(previous && { arcs: [...arcs, { from: previous.id ?? previous, to: id }] }),
    };
  }

  return { element, getClickChanges };
}
