// The scene parameters, canvas helpers and coverage check that all contenders share.
import { benchmarkInterleaved, type Job } from '../timing.ts';

export interface Contender {
  canvas: HTMLCanvasElement;
  /** Draws and flushes one frame, rotated by `yaw` radians. */
  draw: (yaw: number) => void;
}

export const CANVAS_SIZE = 1024;
/** The sphere's radius on screen, as the product fits it. */
export const RADIUS = 0.45 * CANVAS_SIZE;
export const CAMERA_DISTANCE = 6;
export const COLOR = [0x4a, 0x90, 0xe2];
/** The product's default light: 30 degrees right, 30 degrees up. */
export const LIGHT_DIRECTION = [Math.sqrt(3) / 4, 1 / 2, 3 / 4];
export const AMBIENT = 0.3;
export const DIFFUSE = 0.7;
const RADIANS_PER_FRAME = 0.013;
/** Frames cycle through these, so that a contender that completes more calls sees no other views. */
const POSE_COUNT = 40;

/** A sphere covers 64% of the square, and less with few faces or with terrain. */
const SPHERE_COVERAGE = { min: 0.45, max: 0.68 };
/** The faint outer part of a glow counts towards the fit, but not towards the coverage. */
export const PRESET_COVERAGE = { min: 0.35, max: 0.8 };

/** Headless Firefox without a GPU has no WebGL. */
export function hasWebGl() {
  return !!document.createElement('canvas').getContext('webgl2');
}

export const toDegrees = (radians: number) => ((radians * 180) / Math.PI) % 360;

/** Appends `element` at the top left of its document. */
export function appendElement<T extends HTMLElement>(
  element: T,
  width = CANVAS_SIZE,
  height = CANVAS_SIZE,
) {
  element.style.cssText = `position: absolute; inset: 0; border: 0; width: ${width}px; height: ${height}px`;
  return element.ownerDocument.body.appendChild(element);
}

export function appendCanvas(width = CANVAS_SIZE, height = CANVAS_SIZE) {
  return appendElement(
    Object.assign(document.createElement('canvas'), { width, height }),
    width,
    height,
  );
}

export function getContext(canvas: HTMLCanvasElement) {
  return canvas.getContext('2d')!;
}

/** Forces the deferred canvas commands to run, by reading one pixel. */
export function flushCanvas(canvas: HTMLCanvasElement) {
  getContext(canvas).getImageData(0, 0, 1, 1);
}

/** Returns the Lambert colour for `cosine`, the dot product of the normal and the light direction. */
export function shadeLambert(cosine: number) {
  const brightness = AMBIENT + DIFFUSE * Math.max(0, cosine);
  return `rgb(${COLOR.map((channel) => Math.round(channel * brightness))})`;
}

const SHADE_TABLE = Array.from({ length: 256 }, (_, level) => shadeLambert(level / 255));

/** Returns `shadeLambert(cosine)` from a look-up table. */
export function lookUpShade(cosine: number) {
  return SHADE_TABLE[cosine > 0 ? (cosine * 255) | 0 : 0];
}

/** Returns the fraction of `canvas` that is not transparent. */
export function measureCoverage(canvas: HTMLCanvasElement) {
  const size = 128;
  const probe = getContext(
    Object.assign(document.createElement('canvas'), { width: size, height: size }),
  );
  probe.drawImage(canvas, 0, 0, size, size);
  const { data } = probe.getImageData(0, 0, size, size);
  return data.filter((value, index) => index % 4 === 3 && value > 0).length / size ** 2;
}

export function createRotationJob({ draw }: Contender): Job {
  return (callIndex) => draw((callIndex % POSE_COUNT) * RADIANS_PER_FRAME);
}

/**
 * Times rotating spheres, after checking that each draws one of the expected size.
 * @param otherJobs Timed in the same rounds.
 */
export function benchmarkFrames(
  contenders: Record<string, Contender>,
  otherJobs: Record<string, Job> = {},
  expectedCoverage = SPHERE_COVERAGE,
) {
  const jobs = Object.entries(contenders).map(([name, contender]) => {
    contender.draw(1);
    const { canvas } = contender;
    const coverage = measureCoverage(canvas);
    if (
      canvas.width !== CANVAS_SIZE ||
      coverage < expectedCoverage.min ||
      coverage > expectedCoverage.max
    ) {
      throw new Error(`${name} covers ${coverage} of a canvas ${canvas.width} pixels wide`);
    }
    return [name, createRotationJob(contender)];
  });
  return benchmarkInterleaved({ ...Object.fromEntries(jobs), ...otherJobs });
}
