// Gives the canvas its ARIA role, name and description, and its place in the tab order.
import { isElement } from '../../canvas.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';

type Attributes = Record<string, string | null>;

export function createAccessibility(sphere: SphereController): Feature {
  const { canvas } = sphere;
  if (!isElement(canvas)) return {};

  /** The attributes that this module last set. Any other value is the author's, and stays. */
  const managed: Attributes = {};

  const setAttributes = (attributes: Attributes) => {
    for (const name in { ...managed, ...attributes }) {
      const [current, value = null] = [canvas.getAttribute(name), attributes[name]];
      if (current === value || (current !== null && current !== managed[name])) continue;
      if (value) canvas.setAttribute(name, value);
      else canvas.removeAttribute(name);
      managed[name] = value;
    }
  };

  const updateAttributes = () => {
    if (!sphere.backend) return;
    const [label, drag, spin] = ['alt', 'drag', 'spin'].map((name) => sphere.getOption(name));
    const keyHelp = `${drag === 'none' ? '' : 'Arrow keys move it. '}${spin ? 'Space pauses it.' : ''}`;
    // As on an image, an empty `alt` marks a decoration.
    setAttributes({
      role: label ? 'img' : null,
      tabindex: label && keyHelp ? '0' : null,
      'aria-label': (label as string) || null,
      'aria-description': label ? keyHelp.trim() || null : null,
      'aria-hidden': label ? null : 'true',
    });
  };

  return {
    onStart: updateAttributes,
    onOptionsChange: updateAttributes,
    onPageChange: updateAttributes,
    onDispose: () => setAttributes({}),
  };
}
