/** The first message from the page to the frame. */
export interface Program {
  /** The user's code as typed, for syntax errors. */
  source: string;
  /** The instrumented module to run. Its line numbers match those of `source`. */
  code: string;
  /** A module that `code` can import by any of `specifiers`. */
  moduleSource: string;
  specifiers: string[];
}

/** A message from the frame to the page. */
export type FrameMessage =
  | { kind: 'log'; text: string }
  | { kind: 'error'; text: string; line: number | undefined }
  | { kind: 'done' }
  | { kind: 'response'; id: number; value: unknown };

/** Names of the global functions that instrumented code calls. */
export const LOOP_GUARD = '__guardLoop';
export const CALL_GUARD = '__guardCall';
export const THROW_HOOK = '__recordThrow';
