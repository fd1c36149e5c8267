// Reports misspelt attributes, which `observedAttributes` never sees.
import { optionNames } from '#options';
import { createError, type SphereError } from '../errors.ts';
import type { SphereController } from '../sphere/controller.ts';
import { getAttributeName } from './attributes.ts';

/**
 * Yields an error for each attribute of `element` for which Rust suggests an option, and adds every
 * name to `checkedNames`. Any other attribute may be HTML's or a framework's.
 */
export function* findMisspeltAttributes(
  element: Element,
  sphere: SphereController,
  checkedNames: Set<string>,
) {
  for (const attribute of element.getAttributeNames()) {
    if (checkedNames.has(attribute) || sphere.isDisposed) continue;
    checkedNames.add(attribute);
    const name = attribute.replaceAll('-', '');
    const isOption = optionNames.some((option) => option.toLowerCase() === name);
    // An <img>'s properties include the global attributes, and `loading`, which is near `shading`.
    if (isOption || name in HTMLImageElement.prototype || /^role$|[^a-z]/.test(name)) continue;
    try {
      sphere.setOptions({ [name]: null });
    } catch (error) {
      const words = (error as SphereError).message.match(/\w+/g)!;
      const suggestion = optionNames.find((option) => words.includes(option));
      if (!suggestion) continue;
      const message = `${attribute} is not an attribute; did you mean ${getAttributeName(suggestion)}?`;
      yield createError('unknown-option', message, attribute);
    }
  }
}
