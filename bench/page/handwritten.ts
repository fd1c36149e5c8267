// The scene in handwritten JavaScript on a 2D canvas: a plain version and a tuned one.
import icomesh from 'icomesh';
import * as scene from './scene.ts';

const { CAMERA_DISTANCE, RADIUS, CANVAS_SIZE, LIGHT_DIRECTION } = scene;
const FOCAL_LENGTH = RADIUS * Math.sqrt(CAMERA_DISTANCE ** 2 - 1);

type Point = number[];

const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export function computeNormal([a, b, c]: Point[]) {
  const u = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const v = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  const length = Math.sqrt(dot(cross, cross));
  return cross.map((component) => component / length);
}

/**
 * Returns an icosphere as vertex positions and index triples.
 * @param frequency A power of two.
 */
export function createIcosphere(frequency: number) {
  const { vertices, triangles } = icomesh(Math.log2(frequency));
  const groupTriples = (flat: ArrayLike<number>) =>
    Array.from({ length: flat.length / 3 }, (_, i) => [
      flat[3 * i],
      flat[3 * i + 1],
      flat[3 * i + 2],
    ]);
  return { points: groupTriples(vertices), faces: groupTriples(triangles) };
}

/** Uses nested arrays and the painter's algorithm, and fills and strokes every face. */
export function createPlainContender(frequency: number): scene.Contender {
  const { points, faces } = createIcosphere(frequency);
  const canvas = scene.appendCanvas();
  const context = scene.getContext(canvas);
  context.lineJoin = 'round';

  function draw(yaw: number) {
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const rotated = points.map(([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin]);
    const sorted = faces
      .map((face) => face.map((corner) => rotated[corner]))
      .map((corners) => ({ corners, depth: corners[0][2] + corners[1][2] + corners[2][2] }))
      .sort((a, b) => a.depth - b.depth);
    context.clearRect(0, 0, CANVAS_SIZE, CANVAS_SIZE);
    for (const { corners } of sorted) {
      context.beginPath();
      for (const [x, y, z] of corners) {
        const scale = FOCAL_LENGTH / (CAMERA_DISTANCE - z);
        context.lineTo(CANVAS_SIZE / 2 + scale * x, CANVAS_SIZE / 2 - scale * y);
      }
      context.closePath();
      context.fillStyle = context.strokeStyle = scene.shadeLambert(
        dot(computeNormal(corners), LIGHT_DIRECTION),
      );
      context.fill();
      context.stroke();
    }
    scene.flushCanvas(canvas);
  }
  return { canvas, draw };
}

/**
 * Uses typed arrays, back-face culling and cached normals and colours, with no sort or allocation.
 * @param options Without the stroke it is faster, but shows hairlines.
 */
export function createTunedContender(
  frequency: number,
  { hideSeams }: { hideSeams: boolean },
): scene.Contender {
  const { points, faces } = createIcosphere(frequency);
  const positions = Float32Array.from(points.flat());
  const corners = Uint32Array.from(faces.flat());
  const normals = Float32Array.from(
    faces.flatMap((face) => computeNormal(face.map((i) => points[i]))),
  );
  const xs = new Float32Array(points.length);
  const ys = new Float32Array(points.length);
  const canvas = scene.appendCanvas();
  const context = scene.getContext(canvas);
  context.lineJoin = 'bevel';

  function draw(yaw: number) {
    const sin = Math.sin(yaw);
    const cos = Math.cos(yaw);
    for (let i = 0; i < xs.length; i++) {
      const x = positions[3 * i];
      const z = positions[3 * i + 2];
      const scale = FOCAL_LENGTH / (CAMERA_DISTANCE - (z * cos - x * sin));
      xs[i] = CANVAS_SIZE / 2 + scale * (x * cos + z * sin);
      ys[i] = CANVAS_SIZE / 2 - scale * positions[3 * i + 1];
    }
    // Transforming the light to object space is cheaper than rotating every normal.
    const lightX = LIGHT_DIRECTION[0] * cos - LIGHT_DIRECTION[2] * sin;
    const lightY = LIGHT_DIRECTION[1];
    const lightZ = LIGHT_DIRECTION[2] * cos + LIGHT_DIRECTION[0] * sin;

    context.clearRect(0, 0, CANVAS_SIZE, CANVAS_SIZE);
    let lastColor = '';
    for (let i = 0; i < corners.length; i += 3) {
      const a = corners[i];
      const b = corners[i + 1];
      const c = corners[i + 2];
      if ((xs[b] - xs[a]) * (ys[c] - ys[a]) >= (ys[b] - ys[a]) * (xs[c] - xs[a])) continue;
      const color = scene.lookUpShade(
        normals[i] * lightX + normals[i + 1] * lightY + normals[i + 2] * lightZ,
      );
      if (color !== lastColor) {
        context.fillStyle = lastColor = color;
        if (hideSeams) context.strokeStyle = color;
      }
      context.beginPath();
      context.moveTo(xs[a], ys[a]);
      context.lineTo(xs[b], ys[b]);
      context.lineTo(xs[c], ys[c]);
      if (hideSeams) context.closePath();
      context.fill();
      if (hideSeams) context.stroke();
    }
    scene.flushCanvas(canvas);
  }
  return { canvas, draw };
}
