// The public types that are not generated from the option schema.
import type { OptionValues, SphereOptions } from '#options';
import type { SphereError } from './errors.ts';
import type { GeoLocation } from './globe-types.ts';

/** An RGBA8 image in row-major order, top row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** A position on the canvas, in CSS pixels from its top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** A position on the sphere, in degrees. */
export interface Location {
  latitude: number;
  longitude: number;
}

export interface ProjectedLocation extends Point {
  /** Whether neither the sphere nor its terrain hides it. */
  visible: boolean;
  /** 1 head-on, falling to 0 at the limb. */
  facing: number;
}

export interface PickedLocation extends Location {
  face: number;
  /** The `id` of the marker there, or its index if it has no `id`. */
  marker: string | number | null;
  /** The ISO 3166-1 alpha-2 code of the country, on the Earth. */
  country: string | null;
}

export interface MarkerReference {
  /** The marker's `id`, or its index if it has none. */
  marker: string | number | null;
  /** Its index in `markers`. */
  index: number | null;
}

export interface Timing {
  /** In milliseconds. The default is 600. */
  duration?: number;
  /** A CSS easing, or a function from the elapsed fraction to progress. The default is smoothstep. */
  easing?:
    | 'linear'
    | 'ease'
    | 'ease-in'
    | 'ease-out'
    | 'ease-in-out'
    | `cubic-bezier(${string})`
    | readonly [x1: number, y1: number, x2: number, y2: number]
    | ((fraction: number) => number);
}

export interface TurnTiming extends Timing {
  /** Full turns of yaw to add on the way. */
  revolutions?: number;
}

export interface SphereEventMap {
  /** A frame was drawn. */
  render: CustomEvent<null>;
  /** The light moved, for any reason. Fires at most once per frame. */
  lightchange: CustomEvent<Pick<OptionValues, 'lightAzimuth' | 'lightElevation'>>;
  /** The shape rotated, for any reason. Fires at most once per frame. */
  viewchange: CustomEvent<Pick<OptionValues, 'yaw' | 'pitch'>>;
  /** Another face is under the pointer, or none. */
  facehover: CustomEvent<Point & { face: number | null }>;
  /** A face was clicked or tapped, not dragged. */
  faceclick: CustomEvent<Point & { face: number }>;
  /** Another marker is under the pointer, or none. */
  markerhover: CustomEvent<Point & MarkerReference>;
  /** A marker was clicked or tapped, not dragged. */
  markerclick: CustomEvent<Point & { marker: string | number; index: number }>;
  /** An asynchronous failure, such as an image that did not load. */
  error: CustomEvent<SphereError>;
}

export interface SphereStats {
  faces: number;
  /** The renderer in use, which is never `auto`. */
  renderer: 'paths' | 'pixels';
  /** How long the last frame took to draw. */
  frameMs: number;
}

/** `addEventListener` and `removeEventListener`, typed by event name. */
export interface Listens<Events> {
  addEventListener<Name extends keyof Events>(
    type: Name,
    listener: (event: Events[Name]) => void,
    options?: Parameters<EventTarget['addEventListener']>[2],
  ): void;
  addEventListener(...rest: Parameters<EventTarget['addEventListener']>): void;
  removeEventListener<Name extends keyof Events>(
    type: Name,
    listener: (event: Events[Name]) => void,
    options?: Parameters<EventTarget['removeEventListener']>[2],
  ): void;
  removeEventListener(...rest: Parameters<EventTarget['removeEventListener']>): void;
}

// Declared here too, so that the types need no `esnext.disposable` in a user's tsconfig.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** A live sphere on a canvas. */
export interface Sphere extends Listens<SphereEventMap>, Pick<EventTarget, 'dispatchEvent'> {
  /** A copy of the current values, those changed by drag and spin too. */
  readonly options: OptionValues;
  readonly stats: SphereStats;
  /** Whether the spin is stopped, by `pause` or by the user's reduced-motion preference. */
  readonly paused: boolean;
  /** Changes options, to be drawn on the next frame. If one is invalid it throws and none changes. */
  set(options: SphereOptions): void;
  /** Draws now. With `worker`, it posts the frame now. */
  render(): void;
  /** Hit-tests: returns the face under a point, in CSS pixels from the canvas's corner. */
  pick(x: number, y: number): number | null;
  /** Projects a point in mesh coordinates to the canvas, and tests it for occlusion. */
  project(point: ArrayLike<number>): Point & { visible: boolean };
  /** Projects a location on the terrain, or `altitude` radii above it, to the canvas. */
  projectLocation(location: GeoLocation & { altitude?: number | string }): ProjectedLocation;
  /** Hit-tests: returns what is on the surface under a point, in CSS pixels. */
  pickLocation(x: number, y: number): PickedLocation | null;
  /** Returns the face that contains a location. */
  getFaceAt(location: GeoLocation): number;
  /** Returns the location of a face's centre. */
  getFaceLocation(face: number): Location;
  /** Tweens options from their current values. Resolves to false if it is interrupted. */
  animateTo(options: SphereOptions, timing?: Timing): Promise<boolean>;
  /** Turns a face or a location to the viewer, upright. Resolves to false if it is interrupted. */
  turnTo(target: number | GeoLocation, timing?: TurnTiming): Promise<boolean>;
  pause(): void;
  play(): void;
  /** Resolves once every image has loaded or failed, and every change so far is drawn. */
  settled(): Promise<void>;
  /** Renders the current view as SVG, at the canvas's CSS size. */
  toSvg(): string;
  /** Renders the current view as a PNG, at the canvas's size in device pixels. */
  toPng(): Promise<Blob>;
  /** Stops permanently and frees all resources. The last frame stays on the canvas. */
  dispose(): void;
  [Symbol.dispose](): void;
}
