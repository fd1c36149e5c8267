import {
  createSphere,
  type OptionSpec,
  type Point,
  type Sphere,
  type SphereOptions,
} from 'lowpoly-sphere';
import { h, onAbort } from '../dom.ts';
import { splitColorList } from './colors.ts';
import { assertWithinLimits } from './limits.ts';
import {
  isImageOption,
  isJsonEqual,
  isJsonOption,
  mergeOptions,
  OPTION_SPECS,
  type JsonValue,
  type OptionChanges,
  type OptionOverrides,
} from './state.ts';

const SIGNIFICANT_DIGITS = 5;

/** Rounds away the noise of f32 storage and of pointer drags. */
function roundNumbers(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(roundNumbers);
  const isFraction = typeof value === 'number' && !Number.isInteger(value);
  return isFraction ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : value;
}

/** Chooses between the value that was `given` and the one that the library reports as `current`. */
function toCanonicalValue(spec: OptionSpec, given: JsonValue | undefined, current: unknown) {
  if (isImageOption(spec.name)) return given;
  if (isJsonOption(spec.name)) {
    return typeof given === 'string' && /^\s*[[{]/.test(given)
      ? (JSON.parse(given) as JsonValue)
      : given;
  }
  // The library reports the hash of a text seed.
  if (spec.acceptsText && given !== undefined && Number(given) !== current) return given;
  const value = (roundNumbers(current) ?? undefined) as JsonValue | undefined;
  return spec.kind === 'colors' && value ? splitColorList(value) : value;
}

/** The sandbox's sphere and its option overrides. `element` must be in the document. */
export class Preview {
  readonly element = h('div', { class: 'preview' });
  /** The overrides, in the library's canonical form and in option table order. */
  options: OptionOverrides = {};
  /** The value in effect of every option, including defaults and preset values. */
  values: OptionChanges = {};
  /** Called when a drag or a pause has changed `options`. */
  onPoseChange?: () => void;
  /** Called for a click or tap on the sphere, with its position in CSS pixels. */
  onClick?: (sphere: Sphere, point: Point) => void;
  #sphere: Sphere | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #signal: AbortSignal;
  readonly #onError: (error: Error) => void;

  /** `onError` receives asynchronous failures, such as an image that did not load. */
  constructor(signal: AbortSignal, onError: (error: Error) => void) {
    this.#signal = signal;
    this.#onError = onError;
    onAbort(signal, () => this.#sphere?.dispose());
    // Space pauses the spin, after which the yaw is part of the design.
    this.element.addEventListener('keyup', () => this.capturePose());
  }

  get sphere() {
    return this.#sphere;
  }

  /** Applies `changes` atomically: if the promise rejects, no option has changed. */
  updateOptions(changes: OptionChanges): Promise<void> {
    return this.#enqueue(() => this.#applyOptions(mergeOptions(this.options, changes)));
  }

  /** Replaces all overrides atomically. `resetsYaw` also discards the rotation from spinning. */
  replaceOptions(options: OptionOverrides, resetsYaw = false): Promise<void> {
    return this.#enqueue(() => this.#applyOptions(options, resetsYaw));
  }

  /**
   * Copies the angles that the user has changed on the sphere into `options`. Those that `hover`
   * offsets are skipped unless `isPointerOutside`.
   */
  capturePose(isPointerOutside = false) {
    const changes = this.#readPoseChanges(isPointerOutside);
    if (Object.keys(changes).length === 0) return;
    Object.assign(this.values, changes);
    this.#storeOptions({ ...this.options, ...changes });
    this.onPoseChange?.();
  }

  #readPoseChanges(isPointerOutside = false): OptionOverrides {
    if (!this.#sphere || this.#signal.aborted) return {};
    const { yaw, pitch, lightAzimuth, lightElevation, spin, hover } = this.#sphere.options;
    const isSpinning = spin !== 0 && !this.#sphere.paused;
    const pose = {
      ...((isPointerOutside || hover !== 'object') && { ...(!isSpinning && { yaw }), pitch }),
      ...((isPointerOutside || hover !== 'light') && { lightAzimuth, lightElevation }),
    };
    const entries = Object.entries(pose).map(([name, angle]) => [name, roundNumbers(angle)]);
    return Object.fromEntries(
      entries.filter(([name, angle]) => angle !== this.values[name as string]),
    );
  }

  #enqueue(task: () => Promise<void>) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #applyOptions(options: OptionOverrides, resetsYaw = false) {
    const unknownName = Object.keys(options).find((name) => !OPTION_SPECS.has(name));
    if (unknownName) throw new RangeError(`${unknownName.slice(0, 60)} is not an option`);
    assertWithinLimits(options);

    const changedNames = [...OPTION_SPECS.keys()].filter(
      (name) => !isJsonEqual(options[name], this.options[name]) || (name === 'yaw' && resetsYaw),
    );
    // transferControlToOffscreen() is irreversible, so changing `worker` needs a new canvas.
    if (this.#sphere && !changedNames.includes('worker')) {
      const entries = changedNames.map((name) => [name, options[name] ?? null]);
      this.#sphere.set(Object.fromEntries(entries) as SphereOptions);
    } else {
      await this.#createSphere(options);
    }
    if (this.#signal.aborted) return;

    const previousYaw = this.values.yaw;
    this.#readValues(options);
    // While the sphere spins, the yaw in `values` stays the initial yaw.
    if (!changedNames.includes('yaw') && !changedNames.includes('preset')) {
      this.values.yaw = previousYaw ?? this.values.yaw;
    }
    const canonical = Object.fromEntries(
      Object.entries(options).map(([name, value]) => [name, this.values[name] ?? value]),
    );
    const pose = this.#readPoseChanges();
    Object.assign(this.values, pose);
    this.#storeOptions({ ...canonical, ...pose });
  }

  async #createSphere(options: OptionOverrides) {
    // Attached first, because `var(--color)` and `currentColor` resolve against the document.
    const canvas = this.element.appendChild(h('canvas', { class: 'loading' }));
    let sphere: Sphere;
    try {
      sphere = await createSphere(canvas, options as SphereOptions);
    } catch (error) {
      canvas.remove();
      throw error;
    }
    if (this.#signal.aborted) return sphere.dispose();
    this.#sphere?.dispose();
    this.#sphere = sphere;
    this.values = {};
    this.element.querySelector('canvas:not(.loading)')?.remove();
    canvas.classList.remove('loading');
    sphere.addEventListener('error', ({ detail }) => this.#onError(detail));
    sphere.addEventListener('faceclick', ({ detail }) => this.onClick?.(sphere, detail));
    sphere.addEventListener('lightchange', () => this.capturePose());
    sphere.addEventListener('viewchange', () => this.capturePose());
  }

  #readValues(options: OptionOverrides) {
    const current = this.#sphere!.options;
    for (const spec of OPTION_SPECS.values()) {
      this.values[spec.name] = toCanonicalValue(spec, options[spec.name], current[spec.name]);
    }
  }

  /** Stores `options` in table order. Without a preset, values equal to the default are dropped. */
  #storeOptions(options: OptionOverrides) {
    const entries = [...OPTION_SPECS.values()].flatMap(({ name, default: defaultValue }) => {
      const isRedundant = !options.preset && isJsonEqual(options[name], roundNumbers(defaultValue));
      return name in options && !isRedundant ? [[name, options[name]]] : [];
    });
    this.options = Object.fromEntries(entries);
  }
}
