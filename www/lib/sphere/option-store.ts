// The owner of a sphere's option values. The scene in wasm, and its copy in the worker, are derived
// from these: Rust validates them and fills in presets and defaults.
import { verbatimOptionNames } from '#options';
import type { SceneHandle } from '../wasm/scene-handle.ts';
import {
  type ColorResolver,
  serializeOptions,
  type Transition,
  type Values,
} from '../wasm/values.ts';
import type { LoggedUpdate } from './backends/backend.ts';

/** Beyond this many unsent updates, as in a hidden tab, the oldest skip their animations. */
const MAX_LOG_LENGTH = 16;

/** Copies a list, so that the caller cannot mutate the stored one. */
const copyValue = (value: unknown) => (Array.isArray(value) ? [...value] : value);

export class OptionStore {
  /** The values that were set explicitly, as they were given. */
  readonly explicitValues: Values = {};
  readonly #scene: SceneHandle;
  readonly #resolveColor: ColorResolver;
  readonly #unsentUpdates: LoggedUpdate[] = [];

  constructor(scene: SceneHandle, resolveColor: ColorResolver) {
    this.#scene = scene;
    this.#resolveColor = resolveColor;
  }

  /**
   * Returns the value in effect. Colours, images and records are returned as they were given,
   * unless they are being animated.
   */
  get(name: string): unknown {
    const given = verbatimOptionNames.includes(name) ? this.explicitValues[name] : null;
    return this.#scene.call((scene) => {
      const value = given == null || scene.isAnimating(name) ? scene.get(name) : null;
      return value ?? copyValue(given) ?? null;
    });
  }

  /**
   * Applies `sceneValues` atomically, then records `given` as explicit. They differ where Rust
   * cannot read what was given: the scene gets an image's pixels, later, in place of its URL.
   */
  set(sceneValues: Values, given: Values = {}, transition?: Transition) {
    const update = serializeOptions(sceneValues);
    const { view } = this.#scene;
    this.#scene.applyUpdate(update, transition, this.#resolveColor);
    const log = this.#unsentUpdates;
    log.push({ update, view, transition: transition && { ...transition, id: 0 } });
    if (log.length > MAX_LOG_LENGTH) {
      const oldest = log.shift()!;
      log[0] = { update: { ...oldest.update, ...log[0].update }, view: log[0].view };
    }
    for (const [name, value] of Object.entries(given)) {
      if (value == null) delete this.explicitValues[name];
      else this.explicitValues[name] = copyValue(value);
    }
  }

  /** Returns what has changed since the last call, for a back end with its own scene. */
  takeUpdates() {
    return this.#unsentUpdates.splice(0);
  }
}
