// The custom element, as the one-file script defines it.
import type { SphereOptions } from 'lowpoly-sphere';
import { appendElement, CANVAS_SIZE, flushCanvas, toDegrees } from './scene.ts';

export const EARTH_SCRIPT_URL = '/dist/lowpoly-earth.min.js';

export function loadElementScript(url = '/dist/lowpoly-sphere.min.js', frameDocument = document) {
  return new Promise((resolve, reject) => {
    const script = frameDocument.createElement('script');
    script.src = url;
    script.onload = resolve;
    script.onerror = reject;
    frameDocument.head.append(script);
  });
}

export function appendSphereElement(
  options: SphereOptions,
  { width = CANVAS_SIZE, height = CANVAS_SIZE, frameDocument = document } = {},
) {
  const element = Object.assign(frameDocument.createElement('lowpoly-sphere'), options);
  return appendElement(element, width, height);
}

export function getElementCanvas(element: HTMLElement) {
  return element.shadowRoot!.querySelector('canvas')!;
}

/** Creates a contender that draws through the element. The script must be loaded. */
export async function createElementContender(
  options: SphereOptions,
  layout?: Parameters<typeof appendSphereElement>[1],
) {
  const element = appendSphereElement({ spin: 0, ...options }, layout);
  await element.ready;
  const sphere = element.sphere!;
  const canvas = getElementCanvas(element);
  function applyOptions(changes: SphereOptions) {
    Object.assign(element, changes);
    sphere.render();
    flushCanvas(canvas);
  }
  return {
    element,
    canvas,
    sphere,
    applyOptions,
    draw: (yaw: number) => applyOptions({ yaw: toDegrees(yaw) }),
  };
}
