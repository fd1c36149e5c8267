// The library's output, in the form that the exercises compare with.
import { projectFaces, type SphereOptions, type StillOptions } from 'lowpoly-sphere';
import { length, scale, type Vec3 } from '../figure/math.ts';
import { createTriangleMesh } from '../figure/triangle-mesh.ts';
import type { Model } from '../renderer/pipeline.ts';

export const DIAGRAM_EDGES = { edgeColor: '#10254a99' };
export const SOFT_LIGHT = { ambient: 0.55, diffuse: 0.5 };

/** Parses `#rrggbb` to channels from 0 to 255. */
export function parseHexColor(hex: string): Vec3 {
  const value = parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** Returns every projected face by index, back faces included. */
export async function projectAllFaces(options: StillOptions) {
  const { faces } = await projectFaces({ ...options, opacity: 0.99 });
  return faces.sort((a, b) => (a.face ?? 0) - (b.face ?? 0));
}

/** Returns the library's faces with their base colours, scaled into the unit sphere. */
export async function createLibraryModel(options: SphereOptions): Promise<Model> {
  const { vertices, triangles } = await createTriangleMesh(options);
  const faces = await projectAllFaces({ ...options, shading: 'none' });
  const radius = Math.max(...vertices.map(length));
  return {
    faces: faces.map(({ face, color }) => {
      // A face is a triangle fan, so its distinct vertices are its outline.
      const fan = triangles.filter((triangle) => triangle.face === face);
      const outline = [...new Set(fan.flatMap(({ corners }) => corners))];
      return {
        vertices: outline.map((vertex) => scale(vertex, 1 / radius)),
        color: parseHexColor(color),
      };
    }),
  };
}
