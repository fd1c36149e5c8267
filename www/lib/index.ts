// The package's main entry point. Importing it has no side effects; the first call compiles wasm.
export { optionTable } from '#options';
export type { OptionName, OptionSpec, OptionValues, SphereOptions } from '#options';
export type { ErrorCode, SphereError } from './errors.ts';
export type { Arc, GeoLocation, Marker, MarkerCollection } from './globe-types.ts';
export { renderAnimation, renderPng } from './headless/image-files.ts';
export type { AnimationFormat, AnimationOptions } from './headless/image-files.ts';
export { exportMesh } from './headless/export.ts';
export type { MeshFormat } from './headless/export.ts';
export { createMesh, measureMesh } from './headless/mesh.ts';
export type { MeshData, MeshMeasures } from './headless/mesh.ts';
export { projectFaces, renderPixels, renderSvg } from './headless/render.ts';
export type { ProjectedFace, ProjectedFrame, StillOptions } from './headless/render.ts';
export { createSphere } from './sphere/create-sphere.ts';
export type {
  Listens,
  Location,
  PickedLocation,
  Pixels,
  Point,
  ProjectedLocation,
  Sphere,
  SphereEventMap,
  SphereStats,
  Timing,
  TurnTiming,
} from './types.ts';
export type { CanvasTarget, ImageSource } from './dom-types.ts';
