// Encodes the sandbox's state for a URL fragment. docs/playground.md specifies the format.

export type JsonValue = string | number | boolean | JsonValue[] | { [key: string]: JsonValue };

/** The options that the user has set, by name. */
export type OptionOverrides = Record<string, JsonValue>;

export interface SharedState {
  options: OptionOverrides;
  /** The editor's text, if it was edited. */
  code?: string | undefined;
}

const FORMAT_VERSION = '1';
export const MAX_STATE_BYTES = 256 * 1024;
/** Base64 expands incompressible data by 4/3; the remainder allows for the zlib framing. */
const MAX_LINK_LENGTH = MAX_STATE_BYTES * 1.5;
/** The deepest option value is an arc's GeoJSON end: arcs[i].from.geometry.coordinates. */
const MAX_VALUE_DEPTH = 5;
const INFLATE_CHUNK_BYTES = 256;

/** A link that cannot be encoded or decoded. */
export class LinkError extends Error {
  readonly code: 'too-large' | 'malformed' | 'unsupported-version';

  constructor(code: LinkError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

const createSizeError = () =>
  new LinkError('too-large', `the state exceeds ${MAX_STATE_BYTES / 1024} KiB`);
const createFormatError = () => new LinkError('malformed', 'it is truncated or corrupted');

export async function encodeLink({ options, code }: SharedState): Promise<string> {
  const json = new Blob([JSON.stringify({ options, code })]);
  if (json.size > MAX_STATE_BYTES) throw createSizeError();
  const compressed = new Response(json.stream().pipeThrough(new CompressionStream('deflate')));
  const bytes = new Uint8Array(await compressed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const base64url = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${FORMAT_VERSION}.${base64url}`;
}

/** Decodes and validates `link`. Rejects with a `LinkError`. */
export async function decodeLink(link: string): Promise<SharedState> {
  if (link.length > MAX_LINK_LENGTH) throw createSizeError();
  const [, version, payload] = /^(\d{1,4})\.(.*)$/.exec(link) ?? [];
  if (version === undefined || payload === undefined) throw createFormatError();
  if (version !== FORMAT_VERSION) {
    const message = `it has format version ${version}; this playground reads ${FORMAT_VERSION}`;
    throw new LinkError('unsupported-version', message);
  }

  let state: unknown;
  try {
    const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
    state = JSON.parse(await inflateText(Uint8Array.from(binary, (char) => char.charCodeAt(0))));
  } catch (error) {
    throw error instanceof LinkError ? error : createFormatError();
  }
  if (!isSharedState(state)) throw createFormatError();
  return { options: state.options, ...(state.code !== undefined && { code: state.code }) };
}

/** Inflates `bytes` in small chunks, so that a decompression bomb stops at `MAX_STATE_BYTES`. */
async function inflateText(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let [offset, byteCount, text] = [0, 0, ''];
  const chunks = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, (offset += INFLATE_CHUNK_BYTES)));
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    byteCount += value.length;
    if (byteCount > MAX_STATE_BYTES) {
      await reader.cancel();
      throw createSizeError();
    }
    text += decoder.decode(value, { stream: true });
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function hasDepthAtMost(value: unknown, maxDepth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return maxDepth > 0 && Object.values(value).every((item) => hasDepthAtMost(item, maxDepth - 1));
}

/** Checks the structure only. The library validates the option values. */
export function isSharedState(state: unknown): state is SharedState {
  return (
    isRecord(state) &&
    isRecord(state.options) &&
    Object.values(state.options).every(
      (value) => value !== null && hasDepthAtMost(value, MAX_VALUE_DEPTH),
    ) &&
    (state.code === undefined || typeof state.code === 'string')
  );
}
