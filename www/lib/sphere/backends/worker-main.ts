// The worker's entry point. It draws and paces frames; the page keeps options, motion and input.
import { type Bindings, instantiate } from '#drawing-bindings';
import { resizeBitmap, type Viewport } from '../../canvas.ts';
import { installEarthData } from '../../wasm/earth-data.ts';
import { WasmRuntime } from '../../wasm/runtime.ts';
import { SceneHandle } from '../../wasm/scene-handle.ts';
import { drawScene } from './local.ts';
import type { DrawReply, WorkerRequest } from './worker-protocol.ts';

let runtime: WasmRuntime<Bindings>;

onmessage = ({ data, ports: [port] }: MessageEvent<WebAssembly.Module | OffscreenCanvas>) => {
  if (data instanceof OffscreenCanvas) return serveCanvas(data, port);
  runtime = new WasmRuntime(() => instantiate(data));
  postMessage(null);
};

function serveCanvas(canvas: OffscreenCanvas, port: MessagePort) {
  const context = canvas.getContext('2d')!;
  let scene: SceneHandle | undefined;
  let viewport: Viewport;
  let animationFrameId = 0;
  canvas.oncontextrestored = () => scene && drawScene(scene, context, viewport, true);

  port.onmessage = ({ data: request }: MessageEvent<WorkerRequest>) => {
    if (request instanceof Uint8Array) return installEarthData(request);
    cancelAnimationFrame(animationFrameId);
    if (typeof request === 'boolean') {
      scene = void scene?.free();
      if (request) {
        // The garbage collector does not see the bitmap's size, so it would free it late.
        resizeBitmap(canvas, 0, 0);
        port.close();
      }
      return;
    }
    const startTime = performance.now();
    const reply: Partial<DrawReply> = {};
    const handle = (scene ??= new SceneHandle(runtime));
    // Requested first, so that a draw which outlasts a frame is followed immediately.
    animationFrameId = requestAnimationFrame(() => port.postMessage(null));
    viewport = request.viewport;
    handle.runWithRetry(
      () => {
        for (const { update, view, transition } of request.updates) {
          handle.writeView(view);
          handle.applyUpdate(update, transition);
        }
        handle.writeView(request.view);
        drawScene(handle, context, viewport, resizeBitmap(canvas, viewport[0], viewport[1]));
      },
      ({ code, message }, isFatal) => Object.assign(reply, { error: [code, message], isFatal }),
    );
    port.postMessage({ ...reply, frameMs: performance.now() - startTime });
  };
}
