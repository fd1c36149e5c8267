// Mesh data and measures. They have a wasm module of their own, with no renderer.
import base64 from '#mesh-base64';
import { instantiate } from '#mesh-bindings';
import type { SphereOptions } from '#options';
import { createLoader } from '../wasm/loader.ts';
import { createJobRunner, prepareMeshOptions } from './job.ts';

/** A closed mesh whose triangles run counter-clockwise seen from outside. The arrays are copies. */
export interface MeshData {
  /** x, y and z of each vertex. */
  positions: Float32Array<ArrayBuffer>;
  /** A unit vector for each vertex. */
  normals: Float32Array<ArrayBuffer>;
  /** Three vertex indices for each triangle. */
  indices: Uint32Array<ArrayBuffer>;
  /** The face that each triangle is part of. */
  faceOf: Uint32Array<ArrayBuffer>;
  /** u and v of each vertex, with the option `uv`. */
  uvs?: Float32Array<ArrayBuffer>;
  /** The faces that share an edge with each face, with the option `neighbors`. */
  neighbors?: number[][];
}

export interface MeshMeasures {
  vertices: number;
  triangles: number;
  faces: number;
  edges: number;
  area: number;
  volume: number;
  minEdge: number;
  maxEdge: number;
  /** The area of the smallest triangle. */
  minArea: number;
  maxArea: number;
  /** `maxArea` over `minArea`. */
  areaRatio: number;
}

const runJob = /* @__PURE__ */ createJobRunner(/* @__PURE__ */ createLoader(base64), instantiate);

export async function createMesh(options?: SphereOptions): Promise<MeshData> {
  const source = await prepareMeshOptions(options);
  return runJob((bindings) => bindings.createMesh(source));
}

export async function measureMesh(options?: SphereOptions): Promise<MeshMeasures> {
  const source = await prepareMeshOptions(options);
  return runJob((bindings) => bindings.measureMesh(source));
}
