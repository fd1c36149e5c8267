// The types of locations, markers and arcs. `src/options/` parses and validates them.

/** A number, or text that holds one. */
type Numeric = number | string;

interface GeoJsonPoint {
  type: 'Point';
  /** The longitude, then the latitude. */
  coordinates: readonly number[];
}

interface GeoJsonFeature {
  type: 'Feature';
  id?: string | number | undefined;
  geometry: GeoJsonPoint;
  properties?: object | null;
}

/** Degrees north and degrees east. A longitude may also run from 0 to 360. */
export type GeoLocation =
  | (({ latitude: Numeric } | { lat: Numeric }) &
      ({ longitude: Numeric } | { lng: Numeric } | { lon: Numeric } | { long: Numeric }))
  | GeoJsonPoint
  | GeoJsonFeature;

/** A dot on the surface, or on top of a bar. Other properties are kept, and ignored. */
export type Marker = GeoLocation & {
  /** The name by which arcs, hotspots and events refer to it. */
  id?: string | number | undefined;
  /** A CSS colour; `markerColor` unless set. */
  color?: string | undefined;
  /** The diameter in CSS pixels. */
  size?: Numeric | undefined;
  /** The height of a bar, as a fraction of the radius. */
  altitude?: Numeric | undefined;
  /** Whether a halo expands from the dot and fades, repeatedly. */
  pulse?: boolean | undefined;
};

/** GeoJSON points whose `properties` are those of a marker. */
export interface MarkerCollection {
  type: 'FeatureCollection';
  features: readonly GeoJsonFeature[];
}

/** A line above the shorter great circle between two marker ids or locations. */
export interface Arc {
  from: string | number | GeoLocation;
  to: string | number | GeoLocation;
  /** A CSS colour; `markerColor` unless set. */
  color?: string | undefined;
  /** The stroke width in CSS pixels. */
  width?: Numeric | undefined;
  /** The height of its middle, as a fraction of the radius. Unless set, it grows with the length. */
  altitude?: Numeric | undefined;
  /** The period in milliseconds of a highlight that travels along it. Unless set, the arc is still. */
  duration?: Numeric | undefined;
}
