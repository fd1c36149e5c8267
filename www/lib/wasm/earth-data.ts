// The contents of data/earth.bin, once `lowpoly-sphere/earth` has been imported. They are a global,
// so that every copy of this library on a page finds them, whichever script defined the element.

/** The key of the global, and the type of the event that announces it on a page. */
export const EARTH_DATA_KEY = 'lowpoly-sphere:earth';

export const getEarthData = (): Uint8Array | undefined =>
  Reflect.get(globalThis, Symbol.for(EARTH_DATA_KEY));

export function installEarthData(bytes: Uint8Array) {
  Reflect.set(globalThis, Symbol.for(EARTH_DATA_KEY), bytes);
  globalThis.dispatchEvent?.(new Event(EARTH_DATA_KEY));
}
