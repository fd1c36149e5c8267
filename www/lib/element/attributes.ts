// The mapping between options and the element's attributes.
import { optionNames } from '#options';

export const getAttributeName = (optionName: string) =>
  optionName.replace(/[A-Z]/g, '-$&').toLowerCase();

/** HTML lower-cases attribute names, so a server-rendered `lightAzimuth` arrives that way too. */
export const mapAttributesToOptions = () =>
  new Map(
    optionNames.flatMap((name) =>
      [getAttributeName(name), name.toLowerCase()].map((attribute) => [attribute, name]),
    ),
  );

/** Reflects a property to its attribute, so that a clone looks the same. Objects have none. */
export function reflectProperty(element: Element, name: string, value: unknown) {
  const attribute = getAttributeName(name);
  if (value == null || value === false || typeof value === 'object') {
    element.removeAttribute(attribute);
  } else {
    element.setAttribute(attribute, value === true ? '' : String(value));
  }
}
