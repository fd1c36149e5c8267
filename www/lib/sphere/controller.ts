// Connects a sphere's parts: option store, scene, frame scheduler, back end and features.
import { parseColor } from '#color';
import { type Bindings, instantiate, type WasmScene } from '#drawing-bindings';
import { type Canvas, isElement } from '../canvas.ts';
import { createError, logError, rejectValue, type SphereError } from '../errors.ts';
import type { SphereEventMap } from '../types.ts';
import { WasmRuntime } from '../wasm/runtime.ts';
import { SceneHandle } from '../wasm/scene-handle.ts';
import { parseJsonOptions, type Transition, type Values } from '../wasm/values.ts';
import type { Backend, BackendListener } from './backends/backend.ts';
import { createLocalBackend } from './backends/local.ts';
import { getWorkerBackend, startWorker } from './backends/worker.ts';
import { CanvasSize } from './canvas-size.ts';
import type { Feature } from './feature.ts';
import { OptionStore } from './option-store.ts';
import { FrameScheduler } from './scheduler.ts';

export type EventSink = (type: string, detail: unknown) => void;

/** The one instance that all live spheres share. */
let runtime: WasmRuntime<Bindings> | undefined;

/** A canvas shows one sphere at a time. */
const controllers = new WeakMap<Canvas, SphereController>();

export class SphereController {
  readonly canvas: Canvas;
  readonly scene: SceneHandle;
  readonly options: OptionStore;
  readonly scheduler: FrameScheduler;
  readonly features: Feature[] = [];
  /** Set by `start`, as is `backend`. */
  size!: CanvasSize;
  backend?: Backend;
  isDisposed = false;
  /** Whether any of the canvas is in the viewport and visible. */
  isOnScreen = true;
  prefersReducedMotion = false;
  /** The last choice of `pause` or `play`, which overrides the reduced-motion preference. */
  pauseOverride?: boolean;
  frameMs = 0;
  /** The shadow root that holds the canvas, if it is the custom element's. */
  shadowRoot?: ShadowRoot;
  /** Lets the element retry a colour that was rejected because its variable was undefined. */
  onPageColorChange?: () => void;

  readonly #module: WebAssembly.Module;
  readonly #eventSink: EventSink;
  readonly #cleanups: (() => void)[] = [];
  /** The view and viewport of the frame on the canvas; empty after any other change. */
  #drawnKey = '';
  #needsFullRedraw = true;

  /** Draws nothing until `start`, so that options can be set first. */
  constructor(canvas: Canvas, module: WebAssembly.Module, eventSink: EventSink) {
    this.canvas = canvas;
    this.#module = module;
    this.#eventSink = eventSink;
    this.scheduler = new FrameScheduler(canvas, (now) => this.runTask(() => this.#runFrame(now)));
    // A closure would retain this controller for as long as the runtime lives.
    runtime ??= new WasmRuntime(instantiate.bind(null, module));
    this.scene = new SceneHandle(runtime, () => this.requestFrame());
    this.options = new OptionStore(this.scene, (text, name) =>
      parseColor(
        this.features.reduce((text, feature) => feature.resolveColor?.(text, name) ?? text, text),
      ),
    );
  }

  get isPaused() {
    return this.pauseOverride ?? this.prefersReducedMotion;
  }

  setPaused(isPaused: boolean) {
    this.pauseOverride = isPaused;
    this.requestFrame();
  }

  /** Takes over the canvas and draws the first frame. */
  async start() {
    const { canvas } = this;
    // Spheres that start together pass each `await` together. They all measure between the two and
    // draw after the second, which costs one layout in total.
    const worker = await (this.options.get('worker') ? startWorker(this.#module) : undefined);
    if (this.isDisposed) return;
    const previous = controllers.get(canvas);
    // A transferred OffscreenCanvas no longer reports its size.
    this.size = previous && worker && !isElement(canvas) ? previous.size : new CanvasSize(canvas);
    await null;
    if (this.isDisposed) return;
    let startError: SphereError | undefined;
    let isStarting = true;
    const listener: BackendListener = {
      onDrawn: (frameMs) => {
        this.frameMs = frameMs;
        this.#runHook('afterDraw');
        this.emit('render', null);
      },
      onWorkerFrame: () => this.scheduler.onWorkerFrame(),
      onError: (error, isFatal) => {
        if (isStarting && isFatal) startError = error;
        else this.reportError(error, isFatal);
      },
    };
    let backend;
    try {
      backend = worker
        ? getWorkerBackend(canvas, worker)
        : createLocalBackend(canvas, this.scene, listener);
    } catch (cause) {
      const message = `Cannot get a 2D context (worker=${!!worker}): the canvas was transferred or already has another context`;
      throw createError('canvas-unavailable', message, undefined, cause);
    }
    controllers.get(canvas)?.dispose();
    controllers.set(canvas, this);
    this.backend = Object.assign(backend, { listener });
    this.scheduler.usesWorker = backend.isRemote;

    this.scene.readView();
    this.#runHook('onStart');
    this.requestFrame();
    this.scene.runWithRetry(() => this.drawIfStale(), listener.onError);
    await this.waitForDraw();
    isStarting = false;
    if (startError) throw startError;
  }

  assertNotDisposed() {
    if (this.isDisposed) throw createError('disposed', 'The sphere has been disposed');
  }

  /** Calls `body` with the scene at the canvas's current size. */
  callScene<Result>(body: (scene: WasmScene) => Result): Result {
    this.assertNotDisposed();
    return this.scene.call(body, this.size?.viewport);
  }

  getOption(name: string) {
    this.assertNotDisposed();
    return this.options.get(name);
  }

  /** Applies all of `values` or, if it throws, none. With `transition`, animates to them. */
  setOptions(values: Values, transition?: Transition) {
    this.assertNotDisposed();
    const given = parseJsonOptions(values);
    if (this.backend && 'worker' in given && !!given.worker !== this.backend.isRemote) {
      rejectValue('worker', given.worker, 'set when the sphere is created');
    }
    const hasChanges = Object.entries(given).some(
      ([name, value]) => typeof value === 'object' || value !== this.options.get(name),
    );
    const sceneValues = { ...given };
    for (const feature of this.features) feature.prepareOptions?.(sceneValues);
    this.options.set(sceneValues, given, transition);
    for (const feature of this.features) feature.onOptionsChange?.(given);
    if (hasChanges) this.invalidate();
  }

  requestFrame() {
    if (this.backend && !this.isDisposed) this.scheduler.requestFrame();
  }

  /** Schedules a redraw. `isCanvasCleared` says that the previous frame's pixels are gone. */
  invalidate(isCanvasCleared = false) {
    this.#drawnKey = '';
    this.#needsFullRedraw ||= isCanvasCleared;
    this.requestFrame();
  }

  /** Draws now. If nothing has changed, the caller may have drawn over the canvas. */
  render() {
    this.assertNotDisposed();
    this.syncWithPage();
    this.runTask(() => {
      this.#needsFullRedraw ||= this.#getFrameKey() === this.#drawnKey;
      this.#draw();
    });
  }

  /** Draws now if the frame is out of date and the canvas has a layout box. */
  drawIfStale() {
    if (this.isDisposed || this.size.isCollapsed) return;
    if (this.#getFrameKey() !== this.#drawnKey) this.#draw();
  }

  /** Lets the features read the page's styles again. It never runs in a steady frame. */
  syncWithPage() {
    if (this.backend) this.#runHook('onPageChange');
  }

  /** Lets the features bring the scene up to date, before a frame or an export. */
  prepareDraw() {
    this.syncWithPage();
    this.assertNotDisposed();
    this.#runHook('beforeDraw');
  }

  /** Makes the next frame upload every pixel, after the scene has drawn on another canvas. */
  forgetCanvasContents() {
    this.#needsFullRedraw = true;
  }

  /** Waits for the features' pending work, such as image loads. */
  async waitForFeatures() {
    for (const feature of this.features) {
      for (let work; !this.isDisposed && (work = feature.getPendingWork?.());) await work;
    }
  }

  /** Waits for the frame in flight, and for one that was queued behind it. */
  async waitForDraw() {
    await this.backend?.pendingDraw;
    await this.backend?.pendingDraw;
  }

  /** Runs work that has no caller to throw to, and reports its failure as an `error` event. */
  runTask(task: () => void) {
    if (this.isDisposed) return;
    this.scene.runWithRetry(task, (error, isFatal) => this.reportError(error, isFatal));
  }

  /** Adds an event listener until the sphere is disposed. */
  listen<Type extends Event>(
    target: EventTarget,
    type: string,
    listener: (event: Type) => void,
    options?: AddEventListenerOptions,
  ) {
    target.addEventListener(type, listener as EventListener, options);
    this.#cleanups.push(() => target.removeEventListener(type, listener as EventListener, options));
  }

  /** Dispatches an event. Its listeners may call any method, including `dispose`. */
  emit<Type extends keyof SphereEventMap>(type: Type, detail: SphereEventMap[Type]['detail']) {
    if (!this.isDisposed || type === 'error') this.#eventSink(type, detail);
  }

  /** Logs and emits `error`. A fatal one, which would recur on every frame, disposes first. */
  reportError(error: SphereError, isFatal = false) {
    if (isFatal) this.dispose();
    logError(error);
    this.emit('error', error);
  }

  dispose() {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.scheduler.stop();
    for (const feature of this.features) feature.onDispose?.();
    for (const cleanup of this.#cleanups) cleanup();
    this.backend?.dispose();
    this.scene.free();
  }

  /** Runs a hook of each feature, until a listener disposes of the sphere. */
  #runHook(hook: 'onStart' | 'onPageChange' | 'beforeDraw' | 'afterDraw' | 'onFrame') {
    for (const feature of this.features) if (!this.isDisposed) feature[hook]?.();
  }

  #getFrameKey() {
    return `${this.scene.readView()},${this.size.viewport}`;
  }

  #runFrame(now: number) {
    const isVisible = this.isOnScreen && !this.size.isCollapsed;
    const canSpin = isVisible && !this.isPaused;
    const canAnimate = isVisible && !this.prefersReducedMotion;
    this.scheduler.runFrame(
      now,
      (interval) => this.callScene((scene) => scene.advance(now, interval, canSpin, canAnimate)),
      () => {
        this.scene.readView();
        if (!this.scheduler.awaitsWorkerFrame) this.drawIfStale();
      },
    );
    this.#runHook('onFrame');
  }

  #draw() {
    const backend = this.backend!;
    // One frame in flight at a time, so that a slow worker builds no backlog.
    if (backend.pendingDraw) {
      return void backend.pendingDraw.then(() => this.runTask(() => this.drawIfStale()));
    }
    if (!backend.isRemote && this.size.resizeBitmap()) this.#needsFullRedraw = true;
    this.#runHook('beforeDraw');
    if (this.isDisposed) return;
    const needsFullRedraw = this.#needsFullRedraw;
    this.#drawnKey = this.#getFrameKey();
    this.#needsFullRedraw = false;
    this.scheduler.awaitsWorkerFrame = backend.isRemote;
    try {
      backend.draw({
        updates: this.options.takeUpdates(),
        view: this.scene.view,
        viewport: this.size.viewport,
        needsFullRedraw,
      });
    } catch (error) {
      this.invalidate(true);
      throw error;
    }
  }
}
