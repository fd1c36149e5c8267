import type { View } from './camera.ts';
import { clamp, wrapAngle } from './math.ts';

const DEGREES_PER_PIXEL = 0.5;
const DEGREES_PER_KEY = 6;
/** A press that moves less than this many CSS pixels is a tap. */
const TAP_SLOP = 5;
export const MAX_LIGHT_ELEVATION = 84;

const ARROW_DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const rotateByDrag = ({ yaw, pitch }: View, dx: number, dy: number) => ({
  yaw: wrapAngle(yaw + dx),
  pitch: clamp(pitch + dy, -90, 90),
});

export const orbitLightByDrag = (
  light: { lightAzimuth: number; lightElevation: number },
  dx: number,
  dy: number,
) => ({
  lightAzimuth: wrapAngle(light.lightAzimuth + dx),
  lightElevation: clamp(light.lightElevation - dy, -MAX_LIGHT_ELEVATION, MAX_LIGHT_ELEVATION),
});

/** Reports drags and arrow keys as degrees right and down. Enter taps the centre of `element`. */
export function listenForGestures(
  element: HTMLElement,
  onDrag: (dx: number, dy: number) => void,
  onTap: (clientX: number, clientY: number) => void,
) {
  let press: { lastEvent: PointerEvent; distance: number; dx: number; dy: number } | undefined;

  element.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    press = { lastEvent: event, distance: 0, dx: 0, dy: 0 };
  });
  element.addEventListener('pointermove', (event) => {
    if (press?.lastEvent.pointerId !== event.pointerId) return;
    const dx = event.clientX - press.lastEvent.clientX;
    const dy = event.clientY - press.lastEvent.clientY;
    press.lastEvent = event;
    press.distance += Math.hypot(dx, dy);
    if (press.distance < TAP_SLOP) return;
    press.dx += dx * DEGREES_PER_PIXEL;
    press.dy += dy * DEGREES_PER_PIXEL;
    onDrag(dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
  });
  element.addEventListener('pointerup', (event) => {
    if (press?.lastEvent.pointerId === event.pointerId && press.distance < TAP_SLOP) {
      onTap(event.clientX, event.clientY);
    }
  });
  // The browser cancels a touch that turns out to be a scroll; undo the movement reported so far.
  element.addEventListener('pointercancel', () => press && onDrag(-press.dx, -press.dy));
  element.addEventListener('lostpointercapture', (event) => {
    if (press?.lastEvent.pointerId === event.pointerId) press = undefined;
  });
  element.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') {
      const { left, top, width, height } = element.getBoundingClientRect();
      onTap(left + width / 2, top + height / 2);
    }
    const direction = ARROW_DIRECTIONS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onDrag(direction[0] * DEGREES_PER_KEY, direction[1] * DEGREES_PER_KEY);
  });
}
