// The hooks through which a feature extends a sphere. Each module in `features/` is one feature.
import type { Values } from '../wasm/values.ts';

export interface Feature {
  /** Edits the values that the scene will get, or throws to reject them. It has no other effect. */
  prepareOptions?(sceneValues: Values): void;
  /** Rewrites a CSS colour in option `name` before it is parsed. */
  resolveColor?(text: string, name: string): string;
  /** Runs after `given` was accepted, also before `onStart`. */
  onOptionsChange?(given: Values): void;
  /** Runs once the sphere has its canvas and back end, before the first frame. */
  onStart?(): void;
  /** Runs after `onStart` when styles or attributes may have changed, and before an export. */
  onPageChange?(): void;
  /** Runs before each draw, once the viewport is known. */
  beforeDraw?(): void;
  /** Runs after each draw. With a worker, that is when the worker has replied. */
  afterDraw?(): void;
  /** Runs at the end of each animation frame, whether or not it drew. */
  onFrame?(): void;
  /** Returns work in progress that `settled` waits for. */
  getPendingWork?(): Promise<unknown> | undefined;
  onDispose?(): void;
}
