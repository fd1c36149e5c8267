// Inline style declarations that a sphere adds to the author's canvas, and later removes.

export class InlineStyle {
  readonly #element: HTMLElement;
  /** For each property: the value set here, and the author's inline value that it replaced. */
  readonly #overrides = new Map<string, [value: string, original: string]>();

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  set(name: string, value: string) {
    this.restore(name);
    const { style } = this.#element;
    const original = style.getPropertyValue(name);
    style.setProperty(name, value);
    this.#overrides.set(name, [style.getPropertyValue(name), original]);
  }

  /** Restores the property `onlyName`, or all, except where the author has since set another value. */
  restore(onlyName?: string) {
    const element = this.#element;
    for (const [name, [value, original]] of this.#overrides) {
      if (onlyName && name !== onlyName) continue;
      this.#overrides.delete(name);
      if (element.style.getPropertyValue(name) === value) element.style.setProperty(name, original);
      if (!element.getAttribute('style')) element.removeAttribute('style');
    }
  }
}
