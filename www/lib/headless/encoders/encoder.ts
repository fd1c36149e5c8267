import type { Pixels } from '../../types.ts';

export interface AnimationParams {
  frameCount: number;
  fps: number;
  /** Whether every pixel of every frame is opaque. */
  isOpaque: boolean;
  /** Renders any frame, for an encoder that analyses the animation first. */
  renderFrame(frameIndex: number): Pixels;
}

/** Compresses frames as they arrive, so that memory does not grow with the raw frames. */
export interface AnimationEncoder {
  addFrame(pixels: Pixels, frameIndex: number): void;
  finish(): Uint8Array<ArrayBuffer>;
}
