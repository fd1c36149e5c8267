// The rendering pipeline: rotate, cull, sort, light, project, draw.
import type { Face } from './meshes.ts';
import type { Fragment, Stages } from './solutions.ts';
import { add, dot, lerp, scale, subtract, type Vec2, type Vec3 } from './vector.ts';

export interface Model {
  faces: Face[];
  /** Positions to mark with a dot. */
  dots?: Vec3[];
}

export interface DrawList {
  polygons: { points: Vec2[]; color: Vec3 }[];
  dots: Vec2[];
}

/** Angles are in degrees. */
export const DEFAULT_SCENE = {
  yaw: 20,
  pitch: 15,
  cameraDistance: 6,
  lightAzimuth: 30,
  lightElevation: 30,
  lightDistance: 5,
  ambient: 0.3,
  diffuse: 0.7,
  specular: 0,
  shininess: 20,
};

export type Scene = typeof DEFAULT_SCENE;

const RADIANS_PER_DEGREE = Math.PI / 180;

/** Returns the visible faces of `model`, back to front, for a square image of `size` pixels. */
export function buildDrawList(stages: Stages, model: Model, scene: Scene, size: number): DrawList {
  const distance = scene.cameraDistance;
  const focalLength = 0.45 * size * Math.sqrt(distance ** 2 - 1);
  const eye: Vec3 = [0, 0, distance];
  const [yaw, pitch, azimuth, elevation] = [
    scene.yaw,
    scene.pitch,
    scene.lightAzimuth,
    scene.lightElevation,
  ].map((degrees) => degrees * RADIANS_PER_DEGREE);
  const light = stages.getLightPosition(azimuth, elevation, scene.lightDistance);
  const rotate = (point: Vec3) => stages.rotatePoint(point, yaw, pitch);
  const project = (point: Vec3) =>
    stages.projectPoint(point, { distance, focalLength, width: size, height: size });

  function shade(albedo: Vec3, normal: Vec3, point: Vec3) {
    const toLight = stages.normalize(subtract(light, point));
    const toEye = stages.normalize(subtract(eye, point));
    const brightness = stages.computeBrightness(normal, toLight, scene.ambient, scene.diffuse);
    const highlight = stages.computeHighlight(normal, toLight, toEye, scene.shininess);
    // Smoothstep from N · L = 0 to 0.1, so that a light behind the face gives no highlight.
    const t = Math.min(1, Math.max(0, 10 * dot(normal, toLight)));
    const weight = scene.specular * highlight * t * t * (3 - 2 * t);
    return lerp(scale(albedo, brightness), [255, 255, 255], weight);
  }

  const frontFaces = model.faces
    .map(({ vertices: modelVertices, color }) => {
      const vertices = modelVertices.map(rotate);
      const center = scale(vertices.reduce(add), 1 / vertices.length);
      const normal = stages.computeNormal(vertices[0], vertices[1], vertices[2]);
      return { vertices, color, center, normal };
    })
    .filter(({ normal, center }) => stages.isFrontFacing(normal, center, eye));
  return {
    polygons: stages.sortByDepth(frontFaces).map(({ vertices, color, center, normal }) => ({
      points: vertices.map(project),
      color: shade(color, normal, center),
    })),
    dots: (model.dots ?? [])
      .map(rotate)
      .filter((point) => stages.isFrontFacing(stages.normalize(point), point, eye))
      .map(project),
  };
}

/** Draws with canvas paths. Without `edgeColor`, each face strokes its own colour to hide seams. */
export function drawPaths(
  context: CanvasRenderingContext2D,
  list: DrawList,
  size: number,
  edgeColor?: string,
) {
  context.lineJoin = 'round';
  for (const { points, color } of list.polygons) {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.closePath();
    context.fillStyle = `rgb(${color.join(' ')})`;
    context.strokeStyle = edgeColor ?? context.fillStyle;
    context.fill();
    context.stroke();
  }
  context.fillStyle = '#ffbe3d';
  for (const [x, y] of list.dots) {
    context.beginPath();
    context.arc(x, y, size / 115, 0, 2 * Math.PI);
    context.fill();
  }
}

/** Keeps the part of a polygon where `getDistance` is positive (Sutherland–Hodgman clipping). */
function clipPolygon(points: Vec2[], getDistance: (point: Vec2) => number): Vec2[] {
  return points.flatMap((a, index) => {
    const b = points[(index + 1) % points.length];
    const [distanceA, distanceB] = [getDistance(a), getDistance(b)];
    const kept = distanceA > 0 ? [a] : [];
    if (distanceA > 0 === distanceB > 0) return kept;
    const t = distanceA / (distanceA - distanceB);
    return [...kept, [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])] as const];
  });
}

/** Returns the area of a polygon inside the pixel at `x`, `y`, by the shoelace formula. */
function computeCoverage(points: Vec2[], x: number, y: number) {
  let clipped = clipPolygon(points, (point) => point[0] - x);
  clipped = clipPolygon(clipped, (point) => x + 1 - point[0]);
  clipped = clipPolygon(clipped, (point) => point[1] - y);
  clipped = clipPolygon(clipped, (point) => y + 1 - point[1]);
  const doubleArea = clipped.reduce((sum, a, index) => {
    const b = clipped[(index + 1) % clipped.length];
    return sum + a[0] * b[1] - b[0] * a[1];
  }, 0);
  return Math.abs(doubleArea) / 2;
}

/** Returns each pixel's fragments. Front to back, each face takes the coverage that remains. */
export function collectFragments(list: DrawList, size: number): Fragment[][] {
  const pixels = Array.from({ length: size * size }, (): Fragment[] => []);
  for (const { points, color } of list.polygons.toReversed()) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      return [Math.max(0, Math.floor(Math.min(...values))), Math.min(size, Math.max(...values))];
    });
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const fragments = pixels[y * size + x];
        const remaining = fragments.reduce((rest, { coverage }) => rest - coverage, 1);
        const coverage = Math.min(remaining, computeCoverage(points, x, y));
        if (coverage > 1e-6) fragments.push({ color, coverage });
      }
    }
  }
  return pixels;
}

/** Rasterises `list` in software, and returns RGBA bytes. */
export function rasterize(stages: Stages, list: DrawList, size: number, background: Vec3) {
  const pixels = collectFragments(list, size);
  return new Uint8ClampedArray(
    pixels.flatMap((fragments) => [...stages.resolvePixel(fragments, background), 255]),
  );
}
