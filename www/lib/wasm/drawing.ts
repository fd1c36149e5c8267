// The drawing wasm, which live spheres and headless rendering share.
import base64 from '#drawing-base64';
import { createLoader } from './loader.ts';

export const loadDrawingModule = /* @__PURE__ */ createLoader(base64);
