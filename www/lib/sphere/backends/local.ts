// Draws the sphere's own scene on this thread.
import { type Canvas, resizeBitmap, type Viewport } from '../../canvas.ts';
import { createError } from '../../errors.ts';
import type { SceneHandle } from '../../wasm/scene-handle.ts';
import type { Backend, BackendListener } from './backend.ts';

export function createLocalBackend(
  canvas: Canvas,
  scene: SceneHandle,
  listener: BackendListener,
): Backend {
  const context = (canvas as OffscreenCanvas).getContext('2d');
  if (!context) throw new TypeError('No 2D context');
  return {
    isRemote: false,
    draw(request) {
      const startTime = performance.now();
      drawScene(scene, context, request.viewport, request.needsFullRedraw);
      listener.onDrawn(performance.now() - startTime);
    },
    dispose(discardsCanvas) {
      if (discardsCanvas) resizeBitmap(canvas, 0, 0);
    },
  };
}

/** Draws `scene` into `context`, and throws `canvas-unavailable` if the canvas rejects it. */
export function drawScene(
  scene: SceneHandle,
  context: object,
  viewport: Viewport,
  needsFullRedraw: boolean,
) {
  const cause: unknown = scene.call((scene) => scene.draw(context, needsFullRedraw), viewport);
  if (cause) {
    throw createError(
      'canvas-unavailable',
      `Cannot draw on the canvas. ${cause}`,
      undefined,
      cause,
    );
  }
}
