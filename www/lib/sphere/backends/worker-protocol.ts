// The messages between the page and the worker, over one `MessagePort` per canvas.
import type { ErrorCode } from '../../errors.ts';
import type { FrameRequest } from './backend.ts';

/**
 * A frame to draw, the Earth data, or a boolean that frees the scene and, if true, the canvas too.
 */
export type WorkerRequest = FrameRequest | Uint8Array | boolean;

/** The result of a frame. */
export interface DrawReply {
  frameMs: number;
  error?: [code: ErrorCode, message: string];
  isFatal?: boolean;
}

/** `null` reports the worker's first animation frame after a `DrawReply`. */
export type WorkerReply = DrawReply | null;
