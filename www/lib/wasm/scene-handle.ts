// A Rust scene that survives the loss of its wasm instance, by replaying its state on a new one.
import type { Bindings, WasmScene } from '#drawing-bindings';
import type { Viewport } from '../canvas.ts';
import type { SphereError } from '../errors.ts';
import type { WasmRuntime } from './runtime.ts';
import {
  type ColorResolver,
  createOptionSource,
  type OptionUpdate,
  type Transition,
} from './values.ts';

export class SceneHandle {
  /** The state that motion changes, as of the last `readView`; see `WasmScene.getView`. */
  view: number[] = [];
  readonly #runtime: WasmRuntime<Bindings>;
  readonly #onInstanceLost: () => void;
  /** The merge of all accepted updates. */
  readonly #replayLog: OptionUpdate = {};
  #scene?: WasmScene;
  #hasTrapped = false;

  constructor(runtime: WasmRuntime<Bindings>, onInstanceLost?: () => void) {
    this.#runtime = runtime;
    this.#onInstanceLost = () => {
      this.#scene = undefined;
      onInstanceLost?.();
    };
  }

  /** Calls `body` with the scene, after resizing it to `viewport` if that is given. */
  call<Result>(body: (scene: WasmScene) => Result, viewport?: Viewport): Result {
    return this.#runtime.call(({ WasmScene }) => {
      if (!this.#scene) {
        this.#runtime.users.add(this.#onInstanceLost);
        this.#scene = new WasmScene();
        this.#scene.set(createOptionSource(this.#replayLog));
        this.writeView(this.view);
      }
      if (viewport) this.#scene.resize(...viewport);
      return body(this.#scene);
    });
  }

  /** Applies all of `update` or, if it throws, none. */
  applyUpdate(update: OptionUpdate, transition?: Transition, resolveColor?: ColorResolver) {
    const source = createOptionSource(update, resolveColor);
    this.call((scene) => scene.set(source, transition?.timing, transition?.id));
    Object.assign(this.#replayLog, update);
    this.readView();
  }

  readView() {
    return (this.view = this.call((scene) => {
      const view = [];
      for (let value; (value = scene.getView(view.length)) !== undefined;) view.push(value);
      return view;
    }));
  }

  writeView(view: number[]) {
    this.call((scene) => {
      // In reverse, because the times at the end move the angles at the start.
      for (let index = view.length; index--;) scene.setView(index, view[index]);
    });
    this.view = view;
  }

  /**
   * Runs `task`, and passes a failure to `onError`. The first trap may be due to another scene's
   * memory use, so it is retried on the new instance. Later ones are fatal, which bounds the retries.
   */
  runWithRetry(task: () => void, onError: (error: SphereError, isFatal: boolean) => void) {
    try {
      task();
    } catch (error) {
      let isFatal = this.#hasTrapped || !!this.#scene;
      this.#hasTrapped = true;
      try {
        if (!isFatal) task();
      } catch {
        isFatal = true;
      }
      onError(error as SphereError, isFatal);
    }
  }

  free() {
    if (this.#scene) this.call((scene) => scene.free());
    this.#scene = undefined;
    this.#runtime.users.delete(this.#onInstanceLost);
    this.#runtime.releaseMemory();
  }
}
