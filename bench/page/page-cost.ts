// Start-up time, frame rate with many elements, worker frames and wasm memory.
import { appendSphereElement, getElementCanvas, loadElementScript } from './element.ts';
import { measureCoverage } from './scene.ts';
import { createSphereContender } from './sphere.ts';

/** Returns the milliseconds from requesting the script to the first frame. */
export async function measureFirstFrame() {
  const element = appendSphereElement({}, { width: 300, height: 300 });
  await new Promise(requestAnimationFrame);
  const startTime = performance.now();
  await loadElementScript();
  await element.ready;
  const elapsedMs = performance.now() - startTime;
  if (measureCoverage(getElementCanvas(element)) < 0.5) {
    throw new Error('`ready` resolved before the first frame');
  }
  return elapsedMs;
}

/** Returns the page's frame rate while 100 elements of 96 px rotate. */
export async function measureManyElements(frequency: number) {
  const size = 96;
  await loadElementScript();
  const elements = Array.from({ length: 100 }, (_, index) => {
    const color = `hsl(${index * 3.6} 70% 60%)`;
    const element = appendSphereElement({ frequency, color }, { width: size, height: size });
    element.style.inset = `${size * Math.floor(index / 10)}px ${size * (index % 10)}px`;
    return element;
  });
  await Promise.all(elements.map((element) => element.ready));
  await measureFrameRate(1);
  const initialYaws = elements.map((element) => element.yaw);
  const frameRate = await measureFrameRate(3);
  if (elements.some((element, index) => element.yaw === initialYaws[index])) {
    throw new Error('An element did not rotate');
  }
  return frameRate;
}

async function measureFrameRate(durationSeconds: number) {
  const startTime = await new Promise(requestAnimationFrame);
  for (let frameCount = 1; ; frameCount++) {
    const elapsedSeconds = ((await new Promise(requestAnimationFrame)) - startTime) / 1000;
    if (elapsedSeconds >= durationSeconds) return frameCount / elapsedSeconds;
  }
}

let workerMessageCount = 0;

/** Starts a sphere of 327,680 faces rotating in a worker. */
export async function startWorkerSphere() {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (...args: unknown[]) {
    workerMessageCount++;
    Reflect.apply(postMessage, this, args);
  };
  await loadElementScript();
  await appendSphereElement({ frequency: 128, worker: true }).ready;
}

/** Returns the number of frames requested from that worker. */
export function getWorkerFrameCount() {
  return workerMessageCount;
}

/** Returns the megabytes of wasm memory after `sphereCount` spheres have drawn 20 frames each. */
export async function measureMemory(sphereCount: number, frequency: number) {
  const memories: WebAssembly.Memory[] = [];
  // The package does not expose its instance, so intercept the `exports` getter.
  const descriptor = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, 'exports');
  Object.defineProperty(WebAssembly.Instance.prototype, 'exports', {
    get() {
      const exports = descriptor?.get?.call(this);
      memories.push(
        ...Object.values(exports).filter((value) => value instanceof WebAssembly.Memory),
      );
      return exports;
    },
  });
  for (let index = 0; index < sphereCount; index++) {
    const { draw } = await createSphereContender({ frequency, renderer: 'pixels' });
    for (let frame = 0; frame < 20; frame++) draw(frame);
  }
  return memories[0].buffer.byteLength / 1e6;
}
