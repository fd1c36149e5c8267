// Errors with a stable `code`. Rust raises the validation errors of options; these are the rest.

export type ErrorCode =
  | 'invalid-value'
  | 'unknown-option'
  | 'limit-exceeded'
  | 'out-of-memory'
  | 'wasm-unavailable'
  | 'wasm-trap'
  | 'worker-unavailable'
  | 'canvas-unavailable'
  | 'image-load-failed'
  | 'unsupported-environment'
  | 'missing-import'
  | 'disposed';

/** Every error of this package. Validation errors are `RangeError`s. */
export interface SphereError extends Error {
  code: ErrorCode;
  /** The option or argument at fault, if there is one. */
  option?: string;
}

export function createError(
  code: ErrorCode,
  message: string,
  option?: string,
  cause?: unknown,
): SphereError {
  const ErrorType = /invalid|unknown|limit|missing/.test(code) ? RangeError : Error;
  const error = new ErrorType(message, cause ? { cause } : {});
  return Object.assign(error, { code }, option && { option });
}

/** Returns `[object Name]`, which unlike `instanceof` also works across realms. */
export const getClassTag = (value: unknown) => Object.prototype.toString.call(value);

/** Throws a validation error for a value that only JavaScript can check. */
export function rejectValue(name: string, value: unknown, expected: string): never {
  let actual = Object(value) === value ? getClassTag(value) : String(value);
  if (typeof value === 'string') actual = `"${value.slice(0, 60)}"`;
  throw createError('invalid-value', `${name} must be ${expected}, not ${actual}`, name);
}

const loggedErrors = new WeakSet<Error>();

/** Logs each error object once, however many spheres report it. */
export function logError(error: Error) {
  if (!loggedErrors.has(error)) console.error(`lowpoly-sphere: ${error.message}`);
  loggedErrors.add(error);
}

const loggedWarnings = new Set<string>();

/** Logs each distinct warning once. */
export function logWarning(message: string) {
  if (!loggedWarnings.has(message)) console.warn(`lowpoly-sphere: ${message}`);
  loggedWarnings.add(message);
}
