import bootstrapSource from 'bundle:./frame/bootstrap.ts';
import { h } from '../dom.ts';
import type { FrameMessage, Program } from './frame/messages.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'connect-src data: blob:',
].join('; ');

/** Creates a sandboxed iframe of `html` that can access neither this page nor the network. */
export function createSandboxedFrame(title: string, html: string) {
  const srcdoc = `<!doctype html><html lang="en"><title>${title}</title>
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">${html}`;
  return h('iframe', { sandbox: 'allow-scripts', title, srcdoc });
}

const FRAME_HTML = `<style>
  html, body { height: 100%; margin: 0; font: 15px system-ui, sans-serif }
  body > canvas { display: block; width: 100%; height: 100%; object-fit: contain }
</style>
<body><canvas></canvas><script>${bootstrapSource}</script>`;

/** Runs `program` in a new sandboxed iframe inside `container`, until `signal` aborts. */
export function runInFrame(
  container: HTMLElement,
  program: Program,
  signal: AbortSignal,
  onMessage: (message: FrameMessage) => void,
) {
  const frame = createSandboxedFrame('Result', FRAME_HTML);
  const sendProgram = () => frame.contentWindow?.postMessage(program, '*');
  frame.addEventListener('load', sendProgram, { once: true });
  addEventListener(
    'message',
    ({ source, data }: MessageEvent<FrameMessage | null>) => {
      if (source === frame.contentWindow && data) onMessage(data);
    },
    { signal },
  );
  signal.addEventListener('abort', () => frame.remove());
  container.replaceChildren(frame);
  return frame;
}
