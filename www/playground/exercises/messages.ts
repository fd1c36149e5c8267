import type { Sample } from '../renderer/meshes.ts';
import type { Model, Scene } from '../renderer/pipeline.ts';
import type { Stages, Triangle } from '../renderer/solutions.ts';
import type { Vec3 } from '../renderer/vector.ts';

export type ExerciseName = keyof Stages;

/** How the frame builds the model of a preview, with the reader's function among the stages. */
export type ModelSpec =
  | { kind: 'icosahedron' }
  | { kind: 'subdivided' | 'icosphere'; level: number }
  | { kind: 'geodesic'; base: Triangle[]; frequency: number }
  | { kind: 'uvsphere'; segments: number }
  | { kind: 'contours'; triangles: Sample[][]; levels: number[]; colors: Vec3[] }
  | { kind: 'locations'; model: Model; locations: [number, number][] }
  | { kind: 'static'; model: Model };

export type ExerciseRequest =
  /** Answered with one `CallResult` for each list of arguments. */
  | { kind: 'call'; argumentLists: unknown[][] }
  /** Answered with a `DrawList`, or with RGBA bytes if there is a `background`. */
  | { kind: 'render'; model: ModelSpec; scene: Scene; size: number; background?: Vec3 };

export interface CallResult {
  value: unknown;
  hasModifiedArguments: boolean;
}
