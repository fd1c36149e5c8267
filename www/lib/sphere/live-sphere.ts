// The public `Sphere`: a facade over a controller and its features.
import { MAX_SIDE, optionNames, type OptionValues, type SphereOptions } from '#options';
import { type Canvas, createContext } from '../canvas.ts';
import { rejectValue } from '../errors.ts';
import type { GeoLocation } from '../globe-types.ts';
import type { Sphere, SphereStats, Timing, TurnTiming } from '../types.ts';
import { copyOptions, serializeValue } from '../wasm/values.ts';
import { drawScene } from './backends/local.ts';
import { type EventSink, SphereController } from './controller.ts';
import { createAccessibility } from './features/accessibility.ts';
import { createAnimations } from './features/animations.ts';
import { createCursor } from './features/cursor.ts';
import { createImages } from './features/images.ts';
import { createMotion } from './features/motion.ts';
import { createPageColors } from './features/page-colors.ts';
import { createPageObservers } from './features/page-observers.ts';
import { createPointer } from './features/pointer.ts';
import { createWarnings } from './features/warnings.ts';
import { pickFace, pickLocation, projectAnchor } from './queries.ts';

/** Creates a sphere that `controller.start()` then draws. `relayEvent` also gets its events. */
export function createLiveSphere(
  canvas: Canvas,
  module: WebAssembly.Module,
  relayEvent?: EventSink,
): [Sphere, SphereController] {
  const controller = new SphereController(canvas, module, (type, detail) => {
    sphere.dispatchEvent(new CustomEvent(type, { detail }));
    relayEvent?.(type, detail);
  });
  const sphere = new LiveSphere(controller);
  return [sphere as Omit<LiveSphere, ListenerMethod> & Pick<Sphere, ListenerMethod>, controller];
}

/** `Sphere` types these by event name. */
type ListenerMethod = 'addEventListener' | 'removeEventListener';

class LiveSphere extends EventTarget {
  readonly #controller: SphereController;
  readonly #animations: ReturnType<typeof createAnimations>;

  constructor(controller: SphereController) {
    super();
    this.#controller = controller;
    this.#animations = createAnimations(controller);
    controller.features.push(
      createPageObservers(controller),
      createPageColors(controller),
      createImages(controller),
      createAccessibility(controller),
      createWarnings(controller),
      createCursor(controller),
      this.#animations,
      createMotion(controller),
      createPointer(controller),
    );
  }

  get options() {
    return Object.fromEntries(
      optionNames.map((name) => [name, this.#controller.getOption(name)]),
    ) as unknown as OptionValues;
  }

  get stats(): SphereStats {
    return this.#controller.callScene((scene) => ({
      faces: scene.getFaceCount(),
      renderer: scene.usesPaths() ? 'paths' : 'pixels',
      frameMs: this.#controller.frameMs,
    }));
  }

  get paused() {
    return this.#controller.isPaused;
  }

  set(options: SphereOptions) {
    this.#controller.setOptions(copyOptions(options));
  }

  render() {
    this.#controller.render();
  }

  pick(x: number, y: number) {
    return pickFace(this.#controller, { x, y });
  }

  project(point: ArrayLike<number>) {
    const xyz = [point?.[0], point?.[1], point?.[2]] as const;
    if (point?.length !== 3 || !xyz.every(Number.isFinite)) {
      rejectValue('point', point, 'three numbers');
    }
    const { left, top } = this.#controller.size;
    const [x, y, visible] = this.#controller.callScene((scene) => scene.project(...xyz));
    return { x: x + left, y: y + top, visible: visible > 0 };
  }

  projectLocation(location: GeoLocation) {
    if (typeof location !== 'object') rejectValue('location', location, 'an object');
    return projectAnchor(this.#controller, location);
  }

  pickLocation(x: number, y: number) {
    return pickLocation(this.#controller, { x, y });
  }

  getFaceAt(location: GeoLocation) {
    const serialized = serializeValue(location);
    return this.#controller.callScene((scene) => scene.getFaceAt(serialized));
  }

  getFaceLocation(face: number) {
    const serialized = serializeValue(face);
    const [latitude, longitude] = this.#controller.callScene((scene) =>
      scene.getFaceLocation(serialized),
    );
    return { latitude, longitude };
  }

  animateTo(options: SphereOptions, timing?: Timing) {
    return this.#animations.animateTo(options, timing);
  }

  turnTo(target: number | GeoLocation, timing?: TurnTiming) {
    return this.#animations.turnTo(target, timing);
  }

  pause() {
    this.#controller.setPaused(true);
  }

  play() {
    this.#controller.setPaused(false);
  }

  async settled() {
    const controller = this.#controller;
    await controller.waitForFeatures();
    controller.syncWithPage();
    controller.runTask(() => controller.drawIfStale());
    await controller.waitForDraw();
  }

  toSvg(): string {
    const controller = this.#controller;
    const [width, height, pixelRatio] = controller.size.viewport;
    const toCssPixels = (side: number) => Math.min(Math.ceil(side / pixelRatio), MAX_SIDE);
    controller.prepareDraw();
    return controller.scene.call(
      (scene) => scene.renderSvg(),
      [toCssPixels(width), toCssPixels(height), 1],
    );
  }

  async toPng() {
    const controller = this.#controller;
    await controller.waitForFeatures();
    controller.prepareDraw();
    // The canvas may be hidden and out of date, or owned by the worker, so draw on another.
    const { viewport } = controller.size;
    const context = createContext(viewport[0], viewport[1]);
    controller.forgetCanvasContents();
    drawScene(controller.scene, context, viewport, true);
    return context.canvas.convertToBlob();
  }

  dispose() {
    this.#controller.dispose();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
