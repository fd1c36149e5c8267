import moduleSource from 'bundle:./frame/library.ts';
import type { FrameMessage } from './frame/messages.ts';
import { instrumentCode } from './instrument.ts';
import { runInFrame } from './runner.ts';

const SPECIFIERS = ['lowpoly-sphere', 'lowpoly-sphere/element', 'lowpoly-sphere/earth'];

/** Runs `source` as a module that can import the package. */
export function runExample(
  container: HTMLElement,
  source: string,
  signal: AbortSignal,
  onMessage: (message: FrameMessage) => void,
) {
  const program = { source, code: instrumentCode(source), moduleSource, specifiers: SPECIFIERS };
  runInFrame(container, program, signal, onMessage);
}
