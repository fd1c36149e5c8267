// A replaceable wasm instance. Replacing it is the only way to recover from a trap, and the only
// way to release linear memory, which never shrinks.
import { createError, type ErrorCode, type SphereError } from '../errors.ts';

/** An instance with no users is dropped above this size, and reused below it. */
const MAX_IDLE_BYTES = 2 ** 25;

/** A `Vec` of this size cannot double on wasm32, and panics without calling the allocator. */
const MAX_GROWABLE_BYTES = 2 ** 30;

/** How `src/web/error.rs` throws a validation error, after which the instance is intact. */
type ValidationError = [code: ErrorCode, message: string, option?: string];

export class WasmRuntime<Bindings extends { memory: WebAssembly.Memory }> {
  /** A callback for each object that lives in the instance; called when the instance is lost. */
  readonly users = new Set<() => void>();
  readonly #instantiate: () => Bindings;
  #bindings?: Bindings;

  constructor(instantiate: () => Bindings) {
    this.#instantiate = instantiate;
  }

  /**
   * Runs `body`, which calls into wasm and runs no user code. A trap or an exception from an import
   * skips Rust's destructors, so it discards the instance; the next call creates a new one.
   */
  call<Result>(body: (bindings: Bindings) => Result): Result {
    try {
      return body((this.#bindings ??= this.#instantiate()));
    } catch (cause) {
      if (Array.isArray(cause)) throw createError(...(cause as ValidationError));
      const isOutOfMemory =
        // From src/web/allocator.rs, or from the engine if it cannot allocate a buffer or a string.
        (cause as Error)?.message === 'out-of-memory' ||
        cause instanceof RangeError ||
        (cause instanceof WebAssembly.RuntimeError && this.#byteLength > MAX_GROWABLE_BYTES);
      this.#bindings = undefined;
      for (const onInstanceLost of this.users) onInstanceLost();
      this.users.clear();
      // An error of this package, from a callback or a nested call, already names the cause.
      if (/^[a-z]/.test((cause as SphereError)?.code ?? '')) throw cause;
      throw isOutOfMemory
        ? createError(
            'out-of-memory',
            'Out of memory; reduce frequency or the image size',
            undefined,
            cause,
          )
        : createError('wasm-trap', `A WebAssembly call was aborted. ${cause}`, undefined, cause);
    }
  }

  /** Drops the instance if it is large and unused, so that its memory is garbage collected. */
  releaseMemory() {
    if (!this.users.size && this.#byteLength > MAX_IDLE_BYTES) this.#bindings = undefined;
  }

  get #byteLength() {
    return this.#bindings?.memory.buffer.byteLength ?? 0;
  }
}
