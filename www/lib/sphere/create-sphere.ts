import type { SphereOptions } from '#options';
import type { CanvasTarget } from '../dom-types.ts';
import { rejectValue } from '../errors.ts';
import type { Sphere } from '../types.ts';
import { loadDrawingModule } from '../wasm/drawing.ts';
import { copyOptions } from '../wasm/values.ts';
import { createLiveSphere } from './live-sphere.ts';

/** Draws a sphere on a canvas, and keeps it animated, sharp and draggable until `dispose`. */
export async function createSphere(canvas: CanvasTarget, options?: SphereOptions): Promise<Sphere> {
  if (typeof canvas?.getContext !== 'function') {
    rejectValue('canvas', canvas, 'a <canvas> or an OffscreenCanvas');
  }
  const values = copyOptions(options);
  const [sphere, controller] = createLiveSphere(canvas, await loadDrawingModule());
  try {
    controller.setOptions(values);
    await controller.start();
    return sphere;
  } catch (error) {
    controller.dispose();
    throw error;
  }
}
