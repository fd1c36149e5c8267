// <lowpoly-sphere>: a canvas in a shadow root, which has a sphere while the element is connected.
import { keepsEmptyStringNames, optionNames, type SphereOptions } from '#options';
import { createError, logError, type SphereError } from '../errors.ts';
import type { SphereController } from '../sphere/controller.ts';
import { createLiveSphere } from '../sphere/live-sphere.ts';
import type { Sphere, Timing } from '../types.ts';
import { loadDrawingModule } from '../wasm/drawing.ts';
import { EARTH_DATA_KEY } from '../wasm/earth-data.ts';
import type { Values } from '../wasm/values.ts';
import { mapAttributesToOptions, reflectProperty } from './attributes.ts';
import { createHotspots, createHotspotSlot } from './hotspots.ts';
import { PendingOptions } from './pending-options.ts';
import { applyStyle, SIZE_ATTRIBUTES } from './style.ts';
import type { LowpolySphereMembers } from './types.ts';
import { findMisspeltAttributes } from './unknown-attributes.ts';

/** What one of the element's spheres passes on to the next. */
interface SavedState {
  explicitValues?: Values;
  /** For the property getters only: restoring these would make presets and defaults explicit. */
  resolvedValues?: Values;
  view?: number[];
  pauseOverride?: boolean;
}

/** Square, because a hidden element that is printed is drawn at this size. */
const createCanvas = ({ ownerDocument }: Element) =>
  Object.assign(ownerDocument.createElement('canvas'), { height: 300 });

/** One object for all elements, so that it is logged once. */
let noCanvasError: SphereError | undefined;

const needsImport = (errors: Map<string, SphereError>) =>
  [...errors.values()].some(({ code }) => code === 'missing-import');

/** Creates the class lazily, because `HTMLElement` does not exist on a server. */
export function createElementClass(): CustomElementConstructor {
  const optionByAttribute = mapAttributesToOptions();

  return class LowpolySphere extends HTMLElement implements LowpolySphereMembers {
    static observedAttributes = [...optionByAttribute.keys(), ...SIZE_ATTRIBUTES];

    static {
      for (const name of optionNames) {
        Object.defineProperty(this.prototype, name, {
          configurable: true,
          get(this: LowpolySphere) {
            if (this.#controller) return this.#controller.getOption(name);
            const { values } = this.#pendingOptions;
            return name in values ? values[name] : this.#savedState.resolvedValues?.[name];
          },
          set(this: LowpolySphere, value: unknown) {
            // Preact removes a prop by assigning ''. After a boolean, it cannot be a bare attribute.
            if (this.#booleanPropertyNames.delete(name) && value === '') value = null;
            if (typeof value === 'boolean') this.#booleanPropertyNames.add(name);
            this.#preUpgradeValues.delete(name);
            this.#reflectProperty(name, value);
            this.#setOption(name, value);
          },
        });
      }
    }

    readonly #root = this.attachShadow({ mode: 'open', delegatesFocus: true });
    readonly #fallbackSlot = this.#root.appendChild(document.createElement('slot'));
    readonly #frame = this.#root.appendChild(
      Object.assign(document.createElement('div'), { id: 'frame' }),
    );
    /** The properties whose last assigned value was `true` or `false`. */
    readonly #booleanPropertyNames = new Set<string>();
    readonly #checkedAttributes = new Set<string>();
    readonly #attributeObserver = new MutationObserver(() => this.#reportMisspeltAttributes());
    readonly #pendingOptions = new PendingOptions();
    /** Properties that were set before the upgrade, and would shadow the accessors. */
    readonly #preUpgradeValues = new Map<string, unknown>();
    /** Each sphere gets a new canvas, so it also identifies a superseded start. */
    #canvas = this.#frame.appendChild(createCanvas(this));
    readonly #hotspotSlot = this.#frame.appendChild(createHotspotSlot());
    #savedState: SavedState = {};
    #sphere?: Sphere;
    #controller?: SphereController;
    #isStarted = false;
    /** Whether the last sphere ran out of memory, which a change of options may cure. */
    #isOutOfMemory = false;
    #isReflecting = false;
    /** Whether a rejected option is retried when the Earth data arrives. */
    #awaitsImport = false;
    #ready!: Promise<void>;
    /** Set while `ready` is pending. */
    #settleReady?: (outcome?: Promise<never>) => void;

    constructor() {
      super();
      this.#resetReady();
      for (const name of optionNames) {
        if (!Object.hasOwn(this, name)) continue;
        this.#preUpgradeValues.set(name, Reflect.get(this, name));
        Reflect.deleteProperty(this, name);
      }
    }

    get ready() {
      return this.#ready;
    }

    get sphere() {
      return (!this.#settleReady && this.#sphere) || null;
    }

    get paused() {
      return this.#sphere?.paused ?? !!this.#savedState.pauseOverride;
    }

    pause() {
      this.#savedState.pauseOverride = true;
      this.#sphere?.pause();
    }

    play() {
      this.#savedState.pauseOverride = false;
      this.#sphere?.play();
    }

    async animateTo(options: SphereOptions, timing?: Timing): Promise<boolean> {
      // Synchronous once ready, so that it keeps its order among property changes.
      const { sphere } = this;
      if (!sphere) return this.#callWhenSettled(() => this.animateTo(options, timing));
      const { explicitValues } = this.#controller!.options;
      const hasArrived = await sphere.animateTo(options, timing);
      for (const [name, value] of Object.entries(options ?? {})) {
        // Skips a target that has since been replaced.
        if (explicitValues[name] === (value ?? undefined)) this.#reflectProperty(name, value);
      }
      return hasArrived;
    }

    toSvg() {
      return this.#callWhenSettled((sphere) => sphere.toSvg());
    }

    toPng() {
      return this.#callWhenSettled((sphere) => sphere.toPng());
    }

    attributeChangedCallback(attribute: string, _oldValue: string | null, value: string | null) {
      const name = optionByAttribute.get(attribute);
      if (name && !this.#isReflecting) this.#setOption(name, value);
      if (!name && this.isConnected) applyStyle(this.#root);
    }

    connectedCallback() {
      applyStyle(this.#root);
      Object.assign(this, Object.fromEntries(this.#preUpgradeValues));
      if (!this.#isStarted) void this.#start();
    }

    adoptedCallback() {
      queueMicrotask(() => this.#controller?.syncWithPage());
    }

    disconnectedCallback() {
      // A move is a removal followed synchronously by an insertion, and keeps its sphere.
      queueMicrotask(() => this.isConnected || this.#stop());
    }

    async #start() {
      const canvas = this.#canvas;
      this.#isStarted = true;
      this.#isOutOfMemory = false;
      this.#resetReady();
      try {
        // Before any `await`, because Jest fails a test that logs after it has ended.
        if (!globalThis.CanvasRenderingContext2D) {
          throw (noCanvasError ??= createError(
            'unsupported-environment',
            'This DOM has no 2D canvas',
          ));
        }
        const module = await loadDrawingModule();
        if (this.#canvas !== canvas) return;
        if (!this.isConnected) return this.#stop();
        const [sphere, controller] = createLiveSphere(canvas, module, (type, detail) => {
          if (controller.isDisposed && this.#canvas === canvas) this.#stop(detail as SphereError);
          this.#emit(type, detail);
        });
        this.#sphere = sphere;
        this.#controller = controller;
        controller.shadowRoot = this.#root;
        controller.features.push(createHotspots(controller, this.#hotspotSlot));
        controller.onPageColorChange = () => this.#flushOptions();
        // Restored separately, so that an invalid new value falls back to the last valid one.
        const { explicitValues, view = [], pauseOverride } = this.#savedState;
        new PendingOptions(explicitValues).applyTo(controller);
        controller.scene.writeView(view);
        controller.pauseOverride = pauseOverride;
        // While the page loads, a later script may still bring the Earth data.
        if (
          document.readyState !== 'complete' &&
          needsImport(this.#pendingOptions.applyTo(controller))
        ) {
          await new Promise((resolve) => {
            for (const type of [EARTH_DATA_KEY, 'load'])
              addEventListener(type, resolve, { once: true });
          });
          if (this.#canvas !== canvas) return;
        }
        this.#flushOptions();
        this.#attributeObserver.observe(this, { attributes: true });
        this.#reportMisspeltAttributes();
        await controller.start();
        if (this.#canvas !== canvas) return;
        this.#fallbackSlot.hidden = true;
        this.#settleReady = void this.#settleReady?.();
        this.#emit('ready');
      } catch (error) {
        if (this.#canvas !== canvas) return;
        this.#stop(error as SphereError);
        this.#reportError(error as SphereError);
      }
    }

    /** Frees the sphere and shows the fallback content. With `error`, `ready` rejects. */
    #stop(error?: SphereError) {
      const controller = this.#controller;
      if (controller) {
        const { explicitValues } = controller.options;
        this.#savedState = {
          explicitValues,
          resolvedValues: controller.isDisposed ? explicitValues : { ...this.#sphere!.options },
          view: controller.scene.view,
          pauseOverride: controller.pauseOverride,
        };
        controller.dispose();
        controller.backend?.dispose(true);
      }
      this.#attributeObserver.disconnect();
      if (this.#awaitsImport) removeEventListener(EARTH_DATA_KEY, this.#flushOptions);
      this.#canvas.replaceWith((this.#canvas = createCanvas(this)));
      this.#isStarted = this.#awaitsImport = this.#fallbackSlot.hidden = false;
      this.#hotspotSlot.className = error ? 'failed' : '';
      this.#isOutOfMemory = error?.code === 'out-of-memory';
      this.#controller = this.#sphere = undefined;
      this.#resetReady();
      if (error) this.#settleReady = void this.#settleReady?.(Promise.reject(error));
    }

    #resetReady() {
      if (this.#settleReady) return;
      this.#ready = new Promise((resolve) => (this.#settleReady = resolve));
      // The `error` event reports a failure, so an unhandled rejection would be a duplicate.
      this.#ready.catch(() => {});
    }

    /** Calls `action` once the sphere has settled, with no microtask in which it could be replaced. */
    async #callWhenSettled<Result>(
      action: (sphere: Sphere) => Result | Promise<Result>,
    ): Promise<Result> {
      if (!this.isConnected)
        throw createError('canvas-unavailable', 'The element must be in the document to be drawn');
      // The element may be restarted or removed during either wait.
      await this.#ready;
      const sphere = this.#sphere;
      await sphere?.settled();
      return sphere && sphere === this.#sphere ? action(sphere) : this.#callWhenSettled(action);
    }

    #reflectProperty(name: string, value: unknown) {
      this.#isReflecting = true;
      reflectProperty(this, name, value);
      this.#isReflecting = false;
    }

    #setOption(name: string, value: unknown) {
      // Preact removes a prop by assigning an empty string.
      const isRemoved = value === '' && !keepsEmptyStringNames.includes(name);
      this.#pendingOptions.add(name, isRemoved ? null : value);
      // A canvas with a context cannot be transferred to the worker, nor come back from it.
      if (this.#controller ? name === 'worker' : this.#isOutOfMemory) {
        this.#stop();
        void this.#start();
      } else if (this.#controller && this.#pendingOptions.applyTo(this.#controller).size) {
        // The calling script may be about to set the option that makes this one valid.
        queueMicrotask(this.#flushOptions);
      }
    }

    readonly #flushOptions = () => {
      if (!this.#controller) return;
      const errors = this.#pendingOptions.applyTo(this.#controller);
      if (!this.#awaitsImport && needsImport(errors)) {
        this.#awaitsImport = true;
        addEventListener(EARTH_DATA_KEY, this.#flushOptions);
      }
      for (const error of this.#pendingOptions.takeUnreportedErrors(errors)) {
        this.#reportError(error);
      }
    };

    #reportMisspeltAttributes() {
      if (!this.#controller) return;
      for (const error of findMisspeltAttributes(this, this.#controller, this.#checkedAttributes)) {
        this.#reportError(error);
      }
    }

    #reportError(error: SphereError) {
      logError(error);
      this.#emit('error', error);
    }

    #emit(type: string, detail?: unknown) {
      // An `error` that bubbled would reach `window.onerror` as a script error.
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== 'error' }));
    }
  };
}
