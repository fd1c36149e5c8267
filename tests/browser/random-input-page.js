// Runs in the page: applies random API calls to a live sphere or element.
import * as library from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import 'lowpoly-sphere/element';
import {
  assertValidationError,
  formatAsText,
  RandomInput,
  toKebabCase,
} from '../support/random-input.js';

const { createSphere, optionTable } = library;
const EVENTS = [
  'viewchange',
  'lightchange',
  'facehover',
  'faceclick',
  'markerhover',
  'markerclick',
  'render',
  'error',
  'ready',
];
const SIDES = [0, 1, 2, 17, 40, 64];
const IMAGE_URL = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"><path d="M0 0h3v2z" fill="#eee"/></svg>',
)}`;
/** Sequences of pointer events: a hover, a click, a drag, and each of them interrupted. */
const GESTURES = ['move', 'move leave', 'down up', 'down move move up', 'down', 'down move cancel'];

const waitForFrame = () => new Promise(requestAnimationFrame);
/** Copies the canvas first, because one that was transferred to a worker has no context. */
function readPixels(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}
const serialize = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${item}n` : item));

/** Dispatches an event of the mouse, the only pointer that can be captured without real input. */
function dispatchPointerEvent(canvas, type, clientX = 0, clientY = 0) {
  const buttons = Number(type === 'down' || type === 'move');
  const init = { pointerId: 1, pointerType: 'mouse', isPrimary: true, buttons, clientX, clientY };
  canvas.dispatchEvent(new PointerEvent(`pointer${type}`, init));
}

class Fuzzer {
  failures = [];
  checkedImageCount = 0;
  callCount = 0;
  /** The labels of the calls whose promises have not settled. */
  pendingCalls = new Set();

  constructor(seed) {
    this.random = new RandomInput(optionTable, seed);
  }

  /** Runs one of `actions`, which may fail only with a validation error. */
  runAction(actions) {
    const [name, action] = this.random.pickItem(Object.entries(actions));
    const label = `call ${this.callCount++}, ${name}`;
    this.pendingCalls.add(label);
    (async () => action())()
      .catch(assertValidationError)
      .catch((error) => this.failures.push(`${label}: ${error}`.slice(0, 900)))
      .finally(() => this.pendingCalls.delete(label));
  }

  /** Waits for every call to settle, and records those that take more than 600 frames. */
  async waitForCalls() {
    for (let frame = 0; frame < 600 && this.pendingCalls.size; frame++) await waitForFrame();
    for (const label of this.pendingCalls) this.failures.push(`${label}: never settled`);
    this.pendingCalls.clear();
  }

  /** Runs 80 actions: synchronously, between microtasks, between frames and inside listeners. */
  async runActions(target, actions) {
    const { random } = this;
    let reentrantCallBudget = 20;
    const listener = ({ detail }) => {
      try {
        if (detail instanceof Error) assertValidationError(detail);
      } catch {
        this.failures.push(`error event: ${detail}`);
      }
      if (reentrantCallBudget-- > 0) this.runAction(actions);
    };
    for (const type of EVENTS) target.addEventListener(type, listener);
    for (let step = 0; step < 80; step++) {
      this.runAction(actions);
      if (random.nextBoolean(0.2)) await null;
      if (random.nextBoolean(0.03)) await waitForFrame();
    }
    for (const type of EVENTS) target.removeEventListener(type, listener);
  }

  /** Returns the actions on a sphere. `getSphere` returns null while an element has none. */
  createSphereActions(getSphere, box) {
    const { random } = this;
    const pickCoordinate = () =>
      random.pickItem([0, 8.5, 20, -1, 1e30, NaN, Infinity, '8', 'x', null, undefined]);
    const pickLocation = () =>
      random.pickItemOrInvalid([
        {
          ...random.generateLocation(),
          ...random.generateRecord({ altitude: [undefined, 1, 10] }),
        },
      ]);
    const generateImageUrl = () => ({
      [random.pickItem(['decal', 'colorMap', 'heightMap'])]: random.pickItem([
        IMAGE_URL,
        `url(${IMAGE_URL})`,
        'data:,',
      ]),
    });
    const assertOutcome = (outcome) => {
      if (typeof outcome !== 'boolean') throw Error(`resolved to ${outcome}`);
    };
    const getCanvas = () => box.shadowRoot?.querySelector('canvas') ?? box;
    // No edge case for `duration`, where a large value is valid and would stall the test.
    const generateTiming = () => ({
      duration: random.pickItem([0, 20, 40, 40, -1, NaN, 'x']),
      easing: random.pickItemOrInvalid([
        undefined,
        'ease',
        random.mutateText('cubic-bezier(0.1, 2, 0.9, -1)'),
        [0.3, 9, 0.7, -9],
        (t) => t * t,
        () => NaN,
      ]),
    });
    const set = () => {
      const sphere = getSphere();
      const [before, options] = [
        serialize(sphere?.options),
        random.pickItemOrInvalid([random.generateOptions(4)]),
      ];
      try {
        sphere?.set(options);
      } catch (error) {
        if (serialize(sphere.options) !== before)
          throw Error(`partially applied: ${error}`, { cause: error });
        throw error;
      }
    };
    return {
      set,
      setMore: set,
      setAgain: set,
      setImageUrl: () => getSphere()?.set(generateImageUrl()),
      render: () => getSphere()?.render(),
      pick() {
        const face = getSphere()?.pick(pickCoordinate(), pickCoordinate()) ?? null;
        if (face !== null && !(face < getSphere().stats.faces)) throw Error(`picked ${face}`);
      },
      project: () =>
        getSphere()?.project(
          random.pickItemOrInvalid([
            [0, 0, 1],
            [0, 0, 6],
            [1e30, 0, 0],
          ]),
        ),
      turnTo: () =>
        getSphere()
          ?.turnTo(random.pickItemOrInvalid([0, 5, 79, random.generateLocation()]), {
            ...generateTiming(),
            revolutions: random.pickItemOrInvalid([undefined, 1, 100, 101]),
          })
          .then(assertOutcome),
      animateTo: () =>
        getSphere()
          ?.animateTo(
            random.pickItemOrInvalid([
              random.generateOptions(3),
              random.generateOptions(3),
              generateImageUrl(),
            ]),
            generateTiming(),
          )
          .then(assertOutcome),
      projectLocation() {
        const { x = 0, y = 0, facing = 0 } = getSphere()?.projectLocation(pickLocation()) ?? {};
        if (![x, y, facing].every(Number.isFinite)) throw Error(`projected to ${[x, y, facing]}`);
      },
      pickLocation() {
        const { latitude = 0, longitude = 0 } =
          getSphere()?.pickLocation(pickCoordinate(), pickCoordinate()) ?? {};
        if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180))
          throw Error(`picked ${[latitude, longitude]}`);
      },
      getFaceAt() {
        const face = getSphere()?.getFaceAt(pickLocation());
        if (face !== undefined && !(face >= 0 && face < getSphere().stats.faces))
          throw Error(`got face ${face}`);
      },
      getFaceLocation() {
        const { latitude = 0, longitude = 0 } =
          getSphere()?.getFaceLocation(random.pickItemOrInvalid([0, 5, 79])) ?? {};
        if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180))
          throw Error(`located ${[latitude, longitude]}`);
      },
      dispatchPointerEvents() {
        const { left, top } = box.getBoundingClientRect();
        for (const type of random.pickItem(GESTURES).split(' ')) {
          const [x, y] = random.pickItem([
            [20, 20],
            [20, 20],
            [8, 30],
            [-5, 900],
          ]);
          dispatchPointerEvent(getCanvas(), type, left + x, top + y);
        }
      },
      pressKey() {
        const key = random.pickItem(['ArrowLeft', 'ArrowUp', 'Enter', ' ', 'x']);
        getCanvas().dispatchEvent(new KeyboardEvent('keydown', { key }));
      },
      renderHeadless() {
        const name = random.pickItem(['renderPixels', 'renderPng', 'renderSvg']);
        return library[name]({ ...generateImageUrl(), ...random.generateOptions(2), width: 9 });
      },
      pause: () => getSphere()?.[random.pickItem(['pause', 'play'])](),
      save: () => getSphere()?.[random.pickItem(['toSvg', 'toPng', 'settled'])](),
      resize: () =>
        (box.style[random.pickItem(['width', 'height'])] = `${random.pickItem(SIDES)}px`),
      hide: () => (box.hidden = random.nextBoolean(0.3)),
    };
  }

  /** Checks that the canvas equals the first frame of a new sphere with the same options. */
  async checkImage(sphere, box, getCanvas) {
    box.hidden = false;
    Object.assign(box.style, { width: '48px', height: '40px' });
    await this.waitForCalls();
    // Text keeps the highest resolution that it was rasterized at, and overlays keep their clock.
    const { decal, markers, arcs } = sphere.options;
    if (typeof decal !== 'object') sphere.set({ decal: null });
    if (/pulse|duration/.test(serialize([markers, arcs])))
      sphere.set({ markers: null, arcs: null });
    // Hover offsets are not options, and inertia keeps changing the angles.
    for (const type of ['down', 'cancel', 'leave']) dispatchPointerEvent(getCanvas(), type);
    sphere.set({ hover: 'none' });
    sphere.pause();
    await waitForFrame();
    await waitForFrame();
    await sphere.settled();
    const { options } = sphere;
    const canvas = Object.assign(document.createElement('canvas'), { width: 48, height: 40 });
    const fresh = await createSphere(canvas, { ...options, worker: false });
    await fresh.settled();
    fresh.dispose();
    const expected = readPixels(canvas);
    const matches = () => {
      const actual = readPixels(getCanvas());
      return (
        actual.length === expected.length &&
        actual.every((value, index) => value === expected[index])
      );
    };
    // A worker's frame reaches the page's canvas asynchronously.
    for (let frame = 0; options.worker && frame < 120 && !matches(); frame++) await waitForFrame();
    if (!matches()) {
      this.failures.push(
        `after call ${this.callCount}, an incorrect image: ${serialize(options).slice(0, 1500)}`,
      );
    }
    this.checkedImageCount++;
  }

  async fuzzSphere() {
    const { random } = this;
    const canvas = document.body.appendChild(document.createElement('canvas'));
    canvas.style.cssText = 'width: 40px; height: 40px';
    const sphere = await createSphere(canvas, { worker: random.nextBoolean(0.1) });
    let isDisposed = false;
    await this.runActions(sphere, {
      ...this.createSphereActions(() => sphere, canvas),
      move: () => (random.nextBoolean(0.3) ? canvas.remove() : document.body.append(canvas)),
      dispose: () => random.nextBoolean(0.05) && ((isDisposed = true), sphere.dispose()),
      async create() {
        const other = new OffscreenCanvas(random.pickItem(SIDES), random.pickItem(SIDES));
        (await createSphere(random.pickItemOrInvalid([other]), random.generateOptions())).dispose();
      },
    });
    document.body.append(canvas);
    if (!isDisposed) await this.checkImage(sphere, canvas, () => canvas);
    sphere.dispose();
    canvas.remove();
  }

  async fuzzElement() {
    const { random } = this;
    const element = document.body.appendChild(document.createElement('lowpoly-sphere'));
    element.style.cssText = 'width: 40px; height: 40px';
    const generateKnownEntry = () => {
      const entry = random.generateEntry();
      return optionTable.some(({ name }) => name === entry[0]) ? entry : generateKnownEntry();
    };
    if (random.nextBoolean(0.7)) await element.ready;
    await this.runActions(element, {
      ...this.createSphereActions(() => element.sphere, element),
      setAttribute() {
        const [name, value] = generateKnownEntry();
        element.setAttribute(toKebabCase(name), formatAsText(value));
      },
      removeAttribute: () => element.removeAttribute(toKebabCase(generateKnownEntry()[0])),
      setProperty: () => Reflect.set(element, ...generateKnownEntry()),
      getProperty: () => element[generateKnownEntry()[0]],
      move: () => (random.nextBoolean(0.2) ? element.remove() : document.body.append(element)),
      saveElement: () => element[random.pickItem(['toSvg', 'toPng'])](),
      addHotspot() {
        const hotspot = Object.assign(document.createElement('b'), { slot: 'hotspot' });
        const fields = random.pickItem([
          random.generateRecord({
            latitude: [0, 90],
            longitude: [0, 180],
            altitude: [undefined, 1],
          }),
          { face: random.pickItem([0, 79, 1e9, 'x']) },
          { marker: random.pickItemOrInvalid(['a', 7]) },
        ]);
        for (const [name, value] of Object.entries(fields))
          hotspot.dataset[name] = formatAsText(value);
        element.append(hotspot);
      },
      editHotspot() {
        const name = random.pickItem(['data-face', 'data-marker', 'data-latitude', 'slot']);
        element.firstChild?.setAttribute(name, formatAsText(random.pickItemOrInvalid([5, 'a'])));
      },
      removeHotspot: () => element.firstChild?.remove(),
      pauseElement: () => element[random.pickItem(['pause', 'play'])](),
      animateElement: () => element.animateTo(random.generateOptions(2), { duration: 20 }),
      clone: () => document.body.appendChild(element.cloneNode()).remove(),
    });
    document.body.append(element);
    await element.ready;
    await this.waitForCalls();
    await this.checkImage(element.sphere, element, () =>
      element.shadowRoot.querySelector('canvas'),
    );
    this.checkHotspots(element);
    element.remove();
  }

  /** Checks that each hotspot with a valid location or face is at its projected point. */
  checkHotspots(element) {
    const { sphere } = element;
    for (const hotspot of element.querySelectorAll('[slot=hotspot]:not([data-marker])')) {
      const { face, ...location } = hotspot.dataset;
      let expected;
      try {
        expected = sphere.projectLocation(
          face === undefined ? location : sphere.getFaceLocation(Number(face || NaN)),
        );
      } catch (error) {
        assertValidationError(error);
      }
      // The hotspot is empty, so its corner is its centre.
      const [bounds, origin] = [hotspot, element].map((node) => node.getBoundingClientRect());
      const isCorrect = expected
        ? !expected.visible ||
          Math.hypot(bounds.x - origin.x - expected.x, bounds.y - origin.y - expected.y) < 0.5
        : !('visible' in hotspot.dataset);
      if (!isCorrect) this.failures.push(`${hotspot.outerHTML} is not at ${serialize(expected)}`);
    }
  }
}

/** Makes at least `callCount` random calls with the Fuzzer method `method`, and returns the failures. */
export async function runFuzzer(method, seed, callCount) {
  const fuzzer = new Fuzzer(seed);
  while (fuzzer.callCount < callCount) {
    await fuzzer[method]();
    await fuzzer.waitForCalls();
  }
  return { failures: fuzzer.failures, checkedImageCount: fuzzer.checkedImageCount };
}
