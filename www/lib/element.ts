// Importing this registers <lowpoly-sphere>. On a server, or a second time, it does nothing.
import { createElementClass } from './element/element-class.ts';

export type {
  LowpolySphereElement,
  LowpolySphereEventMap,
  LowpolySphereProps,
} from './element/types.ts';

const TAG_NAME = 'lowpoly-sphere';

if (globalThis.customElements && !customElements.get(TAG_NAME)) {
  customElements.define(TAG_NAME, createElementClass());
}
