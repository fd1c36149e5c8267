// The owner of frame scheduling. The spheres of a window share one `requestAnimationFrame`, which is
// pending only while one of them needs a frame. `maxFps` and the frame budget slow automatic motion.
import type { Canvas } from '../canvas.ts';

/** Automatic motion waits this many times a frame's cost, so it takes half of the main thread. */
const BUDGET_FACTOR = 2;
/** The browser's deferred rasterisation counts up to this multiple of a frame's script time. */
const MAX_DEFERRED_FACTOR = 8;
/** Time stamps are rounded, so a frame that is due within this many milliseconds is due. */
const TOLERANCE_MS = 1;
/** A frame that is late by less than this is on schedule, so the average rate stays exact. */
const VSYNC_INTERVAL_MS = 17;

/** The schedulers that wait for each window's pending animation frame. */
const queues = new WeakMap<object, Set<FrameScheduler>>();

/** The main-thread time of the last three frames that moved, all spheres together, newest first. */
const frameCosts = [0, 0, 0];
let hasAdvanced = false;

function requestSharedFrame(scope: typeof globalThis) {
  const queue = new Set<FrameScheduler>();
  queues.set(scope, queue);
  scope.requestAnimationFrame((now) => {
    queues.delete(scope);
    const startTime = performance.now();
    hasAdvanced = false;
    for (const scheduler of queue) scheduler.onFrame(now);
    // An idle scheduler still refers to this set, and must not retain the others through it.
    queue.clear();
    if (hasAdvanced) recordFrameCost(startTime);
  });
  return queue;
}

function recordFrameCost(startTime: number) {
  const scriptTime = performance.now() - startTime;
  frameCosts.unshift(scriptTime);
  frameCosts.pop();
  // Canvas paths are rasterised after this callback, and before the next task.
  if (scriptTime < 1) return;
  setTimeout(() => {
    frameCosts[0] = Math.min(performance.now() - startTime, MAX_DEFERRED_FACTOR * scriptTime);
  });
}

export class FrameScheduler {
  readonly onFrame: (now: number) => void;
  /** Whether the worker will report its next animation frame, which then replaces the page's. */
  awaitsWorkerFrame = false;
  /** A sphere that the worker draws is exempt from the frame budget of the main thread. */
  usesWorker = false;
  /** 1000 / `maxFps`, or 0. */
  minInterval = 0;
  readonly #canvas: Canvas;
  #queue?: Set<FrameScheduler>;
  #timer?: ReturnType<typeof setTimeout>;
  /** When the last step of the motion was due; undefined while nothing moves. */
  #lastStepTime?: number;

  constructor(canvas: Canvas, onFrame: (now: number) => void) {
    this.#canvas = canvas;
    this.onFrame = onFrame;
  }

  /** Requests one call of `onFrame`. Requests before that call are coalesced. */
  requestFrame() {
    const scope = this.#scope;
    clearTimeout(this.#timer);
    this.#queue = (queues.get(scope) ?? requestSharedFrame(scope)).add(this);
  }

  /**
   * Runs one frame: `advance`, unless the next step of the motion is not yet due, and then `draw`.
   * Requests another frame while `advance` returns true.
   */
  runFrame(now: number, advance: (expectedInterval: number) => boolean, draw: () => void) {
    // The minimum ignores an isolated slow frame, such as one with a garbage collection.
    const budget = this.usesWorker ? 0 : BUDGET_FACTOR * Math.min(...frameCosts);
    const interval = Math.max(this.minInterval, budget);
    const elapsed = now - (this.#lastStepTime ?? -Infinity);
    let delay = interval - elapsed;
    // Time stamps go back when the canvas moves to another window.
    if (delay < TOLERANCE_MS || delay > interval + VSYNC_INTERVAL_MS) {
      hasAdvanced = true;
      const isOnSchedule = interval > VSYNC_INTERVAL_MS && Math.abs(delay) < VSYNC_INTERVAL_MS;
      const isMoving = advance(Math.max(interval, BUDGET_FACTOR * frameCosts[0]));
      this.#lastStepTime = isMoving ? now + (isOnSchedule ? delay : 0) : undefined;
      delay = 0;
    }
    draw();
    if (this.#lastStepTime === undefined || this.awaitsWorkerFrame) return;
    if (delay < 3 * VSYNC_INTERVAL_MS) return this.requestFrame();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.requestFrame(), delay - 2 * VSYNC_INTERVAL_MS);
  }

  /** Runs a frame that the worker has paced, which costs the page less than one of its own. */
  onWorkerFrame() {
    this.awaitsWorkerFrame = false;
    // Safari's workers keep getting animation frames in a hidden tab.
    if (this.#scope.document?.hidden) this.requestFrame();
    else this.onFrame(performance.now());
  }

  /** Drops any request at once, because a hidden tab's next frame may never come. */
  stop() {
    clearTimeout(this.#timer);
    this.#lastStepTime = undefined;
    this.#queue?.delete(this);
  }

  /** The canvas's own window: in a popup it must not depend on the opener, which may be hidden. */
  get #scope() {
    return (this.#canvas as HTMLCanvasElement).ownerDocument?.defaultView ?? globalThis;
  }
}
