// Executes requests with the reader's function. Runs in the sandboxed iframe, and in Node for tests.
import { formatValue } from '../editor/frame/format-value.ts';
import {
  createGeodesicSphere,
  createIcosahedron,
  createIcosphere,
  createUvSphere,
  cutContours,
  findConvexHull,
  orientVertices,
  subdivideMesh,
  toFaces,
} from '../renderer/meshes.ts';
import { buildDrawList, rasterize, type Model } from '../renderer/pipeline.ts';
import * as solutions from '../renderer/solutions.ts';
import type { CallResult, ExerciseName, ExerciseRequest, ModelSpec } from './messages.ts';

export type Attempt = (...args: unknown[]) => unknown;

/** Limits the brute-force convex hull, whose cost grows with the fourth power of this count. */
const MAX_HULL_VERTEX_COUNT = 40;

/** Culling and sorting each hide most errors of the other, so a preview disables the other. */
const STAGE_OVERRIDES: Partial<Record<ExerciseName, Partial<solutions.Stages>>> = {
  isFrontFacing: { sortByDepth: (faces) => solutions.sortByDepth(faces).reverse() },
  sortByDepth: { isFrontFacing: () => true },
};

function buildModel(stages: solutions.Stages, spec: ModelSpec): Model {
  switch (spec.kind) {
    case 'icosahedron': {
      const vertices = stages.createIcosahedronVertices().slice(0, MAX_HULL_VERTEX_COUNT);
      return { faces: toFaces(findConvexHull(orientVertices(solutions, vertices))) };
    }
    case 'subdivided':
      return { faces: toFaces(subdivideMesh(stages, createIcosahedron(solutions), spec.level)) };
    case 'icosphere':
      return { faces: toFaces(createIcosphere(stages, createIcosahedron(solutions), spec.level)) };
    case 'geodesic':
      return { faces: toFaces(createGeodesicSphere(stages, spec.base, spec.frequency)) };
    case 'uvsphere':
      return { faces: toFaces(createUvSphere(stages, spec.segments)) };
    case 'contours':
      return {
        faces: spec.triangles.flatMap((triangle) =>
          cutContours(stages, triangle, spec.levels, spec.colors),
        ),
      };
    case 'locations':
      return {
        ...spec.model,
        dots: spec.locations.map(([lat, lon]) => stages.locationToDirection(lat, lon)),
      };
    case 'static':
      return spec.model;
  }
}

/** Copies `value` as plain data that `postMessage` accepts. */
function toPlainData(value: unknown): unknown {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as unknown[], toPlainData);
  }
  try {
    return structuredClone(value);
  } catch {
    return formatValue(value);
  }
}

export function executeRequest(name: ExerciseName, attempt: Attempt, request: ExerciseRequest) {
  if (request.kind === 'call') {
    return request.argumentLists.map((original): CallResult => {
      const args = structuredClone(original);
      const value = toPlainData(attempt(...args));
      return { value, hasModifiedArguments: JSON.stringify(args) !== JSON.stringify(original) };
    });
  }
  const { model, scene, size, background } = request;
  const stages = { ...solutions, ...STAGE_OVERRIDES[name], [name]: attempt };
  // `normalize` also lights the faces. Its preview is of the mesh alone.
  const drawStages = name === 'normalize' ? solutions : stages;
  const drawList = buildDrawList(drawStages, buildModel(stages, model), scene, size);
  return background ? rasterize(stages, drawList, size, background) : drawList;
}
