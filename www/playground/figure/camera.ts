// The library's default camera, for drawing annotations over its images.
import { rotatePoint } from '../renderer/solutions.ts';
import { toRadians, type Vec2, type Vec3 } from './math.ts';

/** Height of a panel in SVG user units. The origin is at its centre and y points down. */
export const PANEL_SIZE = 400;
export const SPHERE_RADIUS = 0.45 * PANEL_SIZE;
export const CAMERA_DISTANCE = 6;

export interface View {
  yaw: number;
  pitch: number;
}

/** Transforms `point` from model space to view space. */
export const rotateToView = (point: Vec3, { yaw, pitch }: View) =>
  rotatePoint(point, toRadians(yaw), toRadians(pitch));

/** Projects a point in view space to panel coordinates, with perspective. */
export function projectToPanel([x, y, z]: Vec3, zoom = 1): Vec2 {
  const focalLength = zoom * SPHERE_RADIUS * Math.sqrt(CAMERA_DISTANCE ** 2 - 1);
  const perspectiveScale = focalLength / (CAMERA_DISTANCE - z);
  return [perspectiveScale * x, -perspectiveScale * y];
}

export const createProjector =
  (view: View, zoom = 1) =>
  (point: Vec3) =>
    projectToPanel(rotateToView(point, view), zoom);

/** Returns whether `point`, on the unit sphere, is in front of the horizon. */
export const isVisibleOnSphere = (point: Vec3, view: View) =>
  rotateToView(point, view)[2] > 1 / CAMERA_DISTANCE;

export const projectSurfacePoint = (point: Vec3, view: View, zoom = 1) => ({
  point: createProjector(view, zoom)(point),
  isVisible: isVisibleOnSphere(point, view),
});
