// Where a frame is drawn: on this thread, or in the worker.
import type { Viewport } from '../../canvas.ts';
import type { SphereError } from '../../errors.ts';
import type { OptionUpdate, Transition } from '../../wasm/values.ts';

/** An update with the view that preceded it. Replaying these reproduces the page's animations. */
export interface LoggedUpdate {
  update: OptionUpdate;
  view: number[];
  transition?: Transition;
}

/** Everything that determines a frame, relative to the previous one. */
export interface FrameRequest {
  updates: LoggedUpdate[];
  view: number[];
  viewport: Viewport;
  /** Whether the canvas may no longer hold the previous frame. */
  needsFullRedraw: boolean;
}

export interface BackendListener {
  onDrawn(frameMs: number): void;
  /** Reports the worker's first animation frame after a draw. */
  onWorkerFrame(): void;
  onError(error: SphereError, isFatal: boolean): void;
}

export interface Backend {
  /** Whether frames are drawn asynchronously, each followed by `onWorkerFrame`. */
  readonly isRemote: boolean;
  /** Set while a frame is in flight. No other may be requested until it resolves. */
  readonly pendingDraw?: Promise<void>;
  draw(request: FrameRequest): void;
  /** Frees the back end's scene. With `discardsCanvas`, frees the canvas's bitmap too. */
  dispose(discardsCanvas?: boolean): void;
}
