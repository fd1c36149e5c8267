// The page's side of drawing in the one Web Worker that all spheres share.
import workerSource from '#worker-source';
import { type Canvas, isElement } from '../../canvas.ts';
import { createError } from '../../errors.ts';
import { getEarthData } from '../../wasm/earth-data.ts';
import type { Backend, BackendListener, FrameRequest } from './backend.ts';
import type { WorkerReply } from './worker-protocol.ts';

declare const trustedTypes: {
  createPolicy(name: string, rules: object): { createScriptURL(url: string): string };
};

let workerStartup: Promise<Worker> | undefined;
let scriptUrl: string | undefined;

/** Starts the worker once. After a failure, the next call retries. */
export function startWorker(module: WebAssembly.Module): Promise<Worker> {
  return (workerStartup ??= spawnWorker(module).catch((cause: unknown) => {
    workerStartup = undefined;
    // A blocked `blob:` URL gives a bare error event; everything else throws an exception.
    let reason = `${cause}`;
    if (cause instanceof Event) reason = 'A Content Security Policy must allow worker-src blob:';
    if (/Trusted|Sink/.test(reason)) reason += ' Allow the Trusted Types policy lowpoly-sphere.';
    throw createError('worker-unavailable', `Cannot start the worker. ${reason}`, 'worker', cause);
  }));
}

async function spawnWorker(module: WebAssembly.Module) {
  const worker = new Worker((scriptUrl ??= createScriptUrl()));
  worker.postMessage(module);
  await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
  return worker;
}

function createScriptUrl() {
  const url = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  try {
    const rules = { createScriptURL: () => url };
    return trustedTypes.createPolicy('lowpoly-sphere', rules).createScriptURL(url);
  } catch {
    // Trusted Types are unsupported or forbid this policy. They may still accept a string.
    return url;
  }
}

/** A canvas can be transferred only once, so successive spheres on it share its back end. */
const backends = new WeakMap<Canvas, WorkerBackend>();
let portFinalizer: FinalizationRegistry<MessagePort> | undefined;

export function getWorkerBackend(canvas: Canvas, worker: Worker) {
  const backend = backends.get(canvas) ?? new WorkerBackend(canvas, worker);
  backends.set(canvas, backend);
  return backend;
}

class WorkerBackend implements Backend {
  readonly isRemote = true;
  pendingDraw?: Promise<void>;
  /** The current sphere's listener. */
  listener?: BackendListener;
  readonly #port: MessagePort;
  #sentEarthData?: Uint8Array;
  #onReply?: (reply: WorkerReply & {}) => void;

  constructor(canvas: Canvas, worker: Worker) {
    const offscreen = isElement(canvas) ? canvas.transferControlToOffscreen() : canvas;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(offscreen, [offscreen, port2]);
    this.#port = port1;
    port1.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      if (data) this.#onReply!(data);
      // Otherwise the frame predates the draw in flight, which will be followed by another.
      else if (!this.pendingDraw) this.listener?.onWorkerFrame();
    };
    portFinalizer ??= new FinalizationRegistry(closePort);
    portFinalizer.register(canvas, port1);
  }

  draw(request: FrameRequest) {
    const { listener } = this;
    const earthData = getEarthData();
    if (earthData !== this.#sentEarthData)
      this.#port.postMessage((this.#sentEarthData = earthData));
    this.#port.postMessage(request);
    this.pendingDraw = new Promise((resolve) => {
      this.#onReply = ({ frameMs, error, isFatal }) => {
        this.pendingDraw = this.#onReply = undefined;
        resolve();
        if (listener !== this.listener) return;
        if (error) listener!.onError(createError(...error), isFatal!);
        if (!isFatal) listener!.onDrawn(frameMs);
      };
    });
  }

  dispose(discardsCanvas = false) {
    this.listener = undefined;
    this.#port.postMessage(discardsCanvas);
  }
}

/** Frees the worker's side of a canvas that was garbage collected. */
function closePort(port: MessagePort) {
  port.postMessage(true);
  port.close();
}
