// Queues an element's options, which arrive one at a time and in any order, until they are valid.
import { createError, type SphereError } from '../errors.ts';
import type { SphereController } from '../sphere/controller.ts';
import type { Values } from '../wasm/values.ts';
import { getAttributeName } from './attributes.ts';

/**
 * The values that the sphere has not yet accepted. A rejected one stays queued, because it may
 * depend on another: `method="recursive"` needs a `frequency` that is a power of two.
 */
export class PendingOptions {
  readonly values: Values;
  readonly #reportedNames = new Set<string>();

  constructor(values: Values = {}) {
    this.values = { ...values };
  }

  add(name: string, value: unknown) {
    this.values[name] = value;
    this.#reportedNames.delete(name);
  }

  /** Applies every value that the sphere accepts, and returns the error of each other one. */
  applyTo(sphere: SphereController): Map<string, SphereError> {
    const errors = new Map<string, SphereError>();
    const tryApply = (names: string[]) => {
      try {
        sphere.setOptions(Object.fromEntries(names.map((name) => [name, this.values[name]])));
        for (const name of names) delete this.values[name];
        return true;
      } catch (error) {
        if (names.length === 1) errors.set(names[0], error as SphereError);
        return false;
      }
    };
    // Some are valid only together, so try the new ones, then all, then all but one, then each.
    for (let names; (names = Object.keys(this.values)).length;) {
      errors.clear();
      const allButOne = names.map((omitted, _, all) => all.filter((name) => name !== omitted));
      const newNames = names.filter((name) => !this.#reportedNames.has(name));
      const subsets = [newNames, names, ...allButOne, ...names.map((name) => [name])];
      // Each attempt copies its values, which may be large.
      const distinctSubsets = new Map(subsets.map((subset) => [subset.join(), subset]));
      if (![...distinctSubsets.values()].some((subset) => subset.length && tryApply(subset)))
        return errors;
    }
    return new Map();
  }

  /** Yields each of `errors` once per assigned value, reworded to name the attribute. */
  *takeUnreportedErrors(errors: Map<string, SphereError>) {
    for (const [name, { code = 'invalid-value', message }] of errors) {
      if (this.#reportedNames.has(name)) continue;
      this.#reportedNames.add(name);
      const attribute = getAttributeName(name);
      yield createError(
        code,
        message.startsWith(name) ? message.replace(name, attribute) : `${attribute}: ${message}`,
        name,
      );
    }
  }
}
