import * as library from 'lowpoly-sphere';
import { appendCanvas, CANVAS_SIZE, flushCanvas, getContext, toDegrees } from './scene.ts';

/** Creates a contender that draws through `createSphere`. */
export async function createSphereContender(
  options: library.SphereOptions,
  { width = CANVAS_SIZE, height = CANVAS_SIZE, createSphere = library.createSphere } = {},
) {
  const canvas = appendCanvas(width, height);
  const sphere = await createSphere(canvas, { spin: 0, ...options });
  function applyOptions(changes: library.SphereOptions) {
    sphere.set(changes);
    sphere.render();
    flushCanvas(canvas);
  }
  return {
    canvas,
    sphere,
    applyOptions,
    draw: (yaw: number) => applyOptions({ yaw: toDegrees(yaw) }),
  };
}

/** Creates a job that only calls `putImageData`: the lower bound for a software rasteriser. */
export function createUploadJob() {
  const canvas = appendCanvas();
  const image = new ImageData(CANVAS_SIZE, CANVAS_SIZE);
  image.data.fill(255);
  return () => {
    getContext(canvas).putImageData(image, 0, 0);
    flushCanvas(canvas);
  };
}
