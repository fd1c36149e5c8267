// The custom element's types, for the DOM and for JSX.
import type { OptionName, OptionValues, SphereOptions } from '#options';
import type { Listens, Sphere, SphereEventMap, Timing } from '../types.ts';

export interface LowpolySphereEventMap extends Omit<HTMLElementEventMap, 'error'>, SphereEventMap {
  /** The first frame is drawn, and `sphere` is available. */
  ready: CustomEvent<null>;
}

/** The element's members other than options. */
export interface LowpolySphereMembers {
  /** Resolves when the first frame is drawn, and rejects if drawing is impossible. */
  readonly ready: Promise<void>;
  /** Null before `ready`, and while the element is out of the document. */
  readonly sphere: Sphere | null;
  readonly paused: boolean;
  /** Tweens options from their current values. Resolves to false if it is interrupted. */
  animateTo(options: SphereOptions, timing?: Timing): Promise<boolean>;
  pause(): void;
  play(): void;
  /** Renders the current view as SVG. */
  toSvg(): Promise<string>;
  /** Renders the current view as a PNG. */
  toPng(): Promise<Blob>;
}

/** An option reads as undefined until `ready`, unless it was set; null restores its default. */
type OptionProperties = { -readonly [Name in OptionName]: OptionValues[Name] | null | undefined };

export type LowpolySphereElement = Listens<LowpolySphereEventMap> &
  HTMLElement &
  LowpolySphereMembers &
  OptionProperties;

type Kebab<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Kebab<Rest>}`
  : Name;

/** As an attribute, an enumerated option keeps its literal types. */
type AsText<Value> = [Value] extends [string] ? Value : string;

/** The element's own props in JSX: options in either spelling, and listeners as React names them. */
export type LowpolySphereProps = { width?: number | string; height?: number | string } & {
  [Name in OptionName as Name | Kebab<Name>]?: SphereOptions[Name] | AsText<OptionValues[Name]>;
} & {
  [Type in keyof SphereEventMap | 'ready' as `on${Type}`]?: (
    event: LowpolySphereEventMap[Type],
  ) => void;
};

/* eslint-disable @typescript-eslint/no-namespace, @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars --
   JSX is extended by merging namespaces. The empty interfaces merge with React's if it is there,
   and keep these types valid if it is not. */
declare global {
  // Empty unless the project has the DOM library, so that a server can import the element.
  interface HTMLElement {}
  interface HTMLElementEventMap {}

  interface HTMLElementTagNameMap {
    'lowpoly-sphere': LowpolySphereElement;
  }

  namespace React {
    interface HTMLAttributes<T> {}
    interface ClassAttributes<T> {}
    namespace JSX {
      interface IntrinsicElements {
        'lowpoly-sphere': LowpolySphereProps &
          Omit<HTMLAttributes<LowpolySphereElement>, OptionName> &
          ClassAttributes<LowpolySphereElement>;
      }
    }
  }

  namespace JSX {
    interface IntrinsicElements {
      'lowpoly-sphere': LowpolySphereProps & { [attribute: string]: unknown };
    }
  }
}
