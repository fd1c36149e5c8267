// Headless rendering: one image, with no canvas and nothing to dispose of.
import { parseColor } from '#color';
import { type Bindings, instantiate, type WasmScene } from '#drawing-bindings';
import type { SphereOptions } from '#options';
import { logWarning } from '../errors.ts';
import { getTextureSide, rasterize } from '../image/rasterize.ts';
import type { Pixels } from '../types.ts';
import { loadDrawingModule } from '../wasm/drawing.ts';
import {
  copyOptions,
  createOptionSource,
  serializeOptions,
  serializeValue,
} from '../wasm/values.ts';
import { createJobRunner, loadDrawables, takeImageSources } from './job.ts';

/** Options, and the image size in pixels. One dimension alone gives a square; the default is 512. */
export type StillOptions = SphereOptions & { width?: number; height?: number };

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];

export interface ProjectedFace {
  /** Null for a polygon of the scaffold. */
  face: number | null;
  points: Vec2[];
  /** The lit colour, as `#rrggbb`. */
  color: string;
  opacity: number;
  /** False for a back face, which shows through a translucent shape. */
  front: boolean;
  /** In view space: x right, y up, z towards the viewer. */
  normal: Vec3;
  center: Vec3;
}

export interface ProjectedFrame {
  width: number;
  height: number;
  /** In painter's order: far to near. */
  faces: ProjectedFace[];
  /** Line segments, after hidden-line removal. */
  edges: [Vec2, Vec2][];
  edgeWidth: number;
}

export interface ImageSize {
  width: number;
  height: number;
}

const DEFAULT_SIDE = 512;

const runJob = /* @__PURE__ */ createJobRunner(loadDrawingModule, instantiate);

/** Renders RGBA pixels, ready for `new ImageData(data, width, height)`. */
export function renderPixels(options?: StillOptions): Promise<Pixels> {
  return runRenderJob(options, readPixels);
}

/** Renders the text of an SVG file. */
export function renderSvg(options?: StillOptions): Promise<string> {
  return runRenderJob(options, (scene) => scene.renderSvg());
}

/** Returns the faces rotated, projected, culled, lit and sorted, for a custom renderer. */
export function projectFaces(options?: StillOptions): Promise<ProjectedFrame> {
  return runRenderJob(options, (scene, size) => {
    const faces: ProjectedFace[] = [];
    const edges: [Vec2, Vec2][] = [];
    const edgeWidth = scene.visitFrame({
      visitPolygon(
        face: number,
        rgb: number,
        opacity: number,
        front: boolean,
        [nx, ny, nz, x, y, z]: Float32Array,
        points: Float32Array,
      ) {
        faces.push({
          face: face < 0 ? null : face,
          points: toPoints(points),
          color: `#${rgb.toString(16).padStart(6, '0')}`,
          opacity: Number(opacity.toPrecision(6)),
          front,
          normal: [nx, ny, nz],
          center: [x, y, z],
        });
      },
      visitLine: (points: Float32Array) => edges.push(toPoints(points) as [Vec2, Vec2]),
    });
    return { ...size, faces, edges, edgeWidth };
  });
}

function toPoints(coordinates: Float32Array): Vec2[] {
  return Array.from({ length: coordinates.length / 2 }, (_, index) => [
    coordinates[2 * index],
    coordinates[2 * index + 1],
  ]);
}

export function readPixels(scene: WasmScene, size: ImageSize): Pixels {
  return { ...size, data: new Uint8ClampedArray(scene.renderPixels().buffer as ArrayBuffer) };
}

/** Calls `render` with a scene that has `options` applied, and frees the scene afterwards. */
async function runRenderJob<Result>(
  options: StillOptions | undefined,
  render: (scene: WasmScene, size: ImageSize) => Result,
): Promise<Result> {
  const configureScene = await prepareOptions(options);
  return runJob((bindings) => {
    const scene = new bindings.WasmScene();
    let isIntact = true;
    try {
      return render(scene, configureScene(bindings, scene));
    } catch (error) {
      // After anything but a validation error, the runtime discards the whole instance.
      isIntact = Array.isArray(error);
      throw error;
    } finally {
      if (isIntact) scene.free();
    }
  });
}

/** Copies `options` and loads their images. The result applies them to a scene and returns its size. */
export async function prepareOptions(options: StillOptions | undefined) {
  const { width, height, ...values } = copyOptions(options);
  const sides = [width, height].map((side) => serializeValue(side));
  const sources = takeImageSources(values);
  const update = serializeOptions(values);
  const drawables = await loadDrawables(sources);

  return ({ parseSide }: Bindings, scene: WasmScene): ImageSize => {
    const [givenWidth, givenHeight] = sides.map((side, axis) =>
      side === null ? undefined : parseSide(axis > 0, side),
    );
    const width = givenWidth ?? givenHeight ?? DEFAULT_SIDE;
    const height = givenHeight ?? width;
    scene.set(createOptionSource(update, parseColor));
    for (const [name, drawable] of drawables) {
      const side = getTextureSide(name, drawable, width, height);
      const pixels = rasterize(
        drawable,
        side,
        typeof drawable === 'string' ? scene.getLightFraction() : 0,
      );
      scene.set(createOptionSource(serializeOptions({ [name]: pixels })));
    }
    scene.resize(width, height, 1);
    scene.describeIgnored().forEach(logWarning);
    return { width, height };
  };
}
