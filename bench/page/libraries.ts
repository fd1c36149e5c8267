// The scene in other libraries, with back faces culled.
import icomesh from 'icomesh';
import seen from 'seen';
import * as THREE from 'three';
import Zdog from 'zdog';
import { createIcosphere, computeNormal } from './handwritten.ts';
import * as scene from './scene.ts';

const { CAMERA_DISTANCE, COLOR, RADIUS, CANVAS_SIZE, LIGHT_DIRECTION } = scene;

/**
 * Returns a canvas library's two configurations: without a stroke, which shows seams between faces,
 * and with one. They share one scene, as two of the largest would not fit in memory.
 */
function createStrokeVariants(
  canvas: HTMLCanvasElement,
  draw: (yaw: number, hideSeams: boolean) => void,
): Record<'fastest' | 'seamless', scene.Contender> {
  return {
    fastest: { canvas, draw: (yaw) => draw(yaw, false) },
    // A different yaw, because Seen caches the projection of the last pose.
    seamless: { canvas, draw: (yaw) => draw(yaw + 1, true) },
  };
}

/** Zdog has no lights and no perspective, so each face takes a cached colour by its normal. */
export function createZdogContenders(frequency: number) {
  const { points, faces } = createIcosphere(frequency);
  const canvas = scene.appendCanvas();
  const illustration = new Zdog.Illustration({ element: canvas });
  const toVector = ([x, y, z]: number[], scale: number) => ({
    x: x * scale,
    y: -y * scale,
    z: z * scale,
  });
  const shapes = faces.map((face) => {
    const corners = face.map((corner) => points[corner]);
    const shape = new Zdog.Shape({
      addTo: illustration,
      path: corners.map((corner) => toVector(corner, RADIUS)),
      front: toVector(computeNormal(corners), 1),
      backface: false,
      fill: true,
    });
    return shape as Zdog.Shape & { renderNormal: Zdog.Vector };
  });

  return createStrokeVariants(canvas, (yaw, hideSeams) => {
    illustration.rotate.y = -yaw;
    illustration.updateGraph();
    for (const shape of shapes) {
      // Zdog's normal points inwards, and its y axis down.
      const { x, y, z } = shape.renderNormal;
      shape.stroke = hideSeams && 1;
      shape.color = scene.lookUpShade(
        y * LIGHT_DIRECTION[1] - x * LIGHT_DIRECTION[0] - z * LIGHT_DIRECTION[2],
      );
    }
    illustration.renderGraph();
    scene.flushCanvas(canvas);
  });
}

export function createSeenContenders(frequency: number) {
  // Seen's camera is one canvas height away.
  const radius = (RADIUS * CANVAS_SIZE) / Math.hypot(RADIUS, CANVAS_SIZE);
  const shape = seen.Shapes.sphere(Math.log2(frequency)).scale(radius).bake();
  shape.fill(seen.Colors.rgb(...COLOR));
  const model = new seen.Model().add(
    shape,
    seen.Lights.ambient({ intensity: scene.AMBIENT / 255 }),
    seen.Lights.directional({ normal: seen.P(...LIGHT_DIRECTION), intensity: scene.DIFFUSE / 255 }),
  );
  const seenScene = new seen.Scene({
    model,
    viewport: seen.Viewports.center(CANVAS_SIZE, CANVAS_SIZE),
    shader: seen.Shaders.diffuse(),
    fractionalPoints: true,
  });
  const canvas = scene.appendCanvas();
  const context = seen.Context(canvas, seenScene);

  return createStrokeVariants(canvas, (yaw, hideSeams) => {
    for (const surface of shape.surfaces)
      surface.strokeMaterial = hideSeams ? surface.fillMaterial : null;
    shape.reset().roty(yaw);
    context.render();
    scene.flushCanvas(canvas);
  });
}

/** Uses three.js with anti-aliasing, on an indexed mesh: its own icosahedron has six times the vertices. */
export function createThreeContender(
  frequency: number,
  shading: 'flat' | 'phong',
): scene.Contender {
  const { vertices, triangles } = icomesh(Math.log2(frequency));
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(vertices, 3))
    .setIndex(new THREE.BufferAttribute(triangles, 1));
  const color = `rgb(${COLOR})`;
  if (shading === 'phong') geometry.computeVertexNormals();
  const material =
    shading === 'phong'
      ? new THREE.MeshPhongMaterial({ color, specular: 'gray', shininess: 20 })
      : new THREE.MeshLambertMaterial({ color, flatShading: true });
  const mesh = new THREE.Mesh(geometry, material);

  const light = new THREE.DirectionalLight('white', scene.DIFFUSE * Math.PI);
  light.position.fromArray(LIGHT_DIRECTION);
  const threeScene = new THREE.Scene().add(
    mesh,
    light,
    new THREE.AmbientLight('white', scene.AMBIENT),
  );
  const halfFieldOfView = Math.atan(CANVAS_SIZE / 2 / RADIUS / Math.sqrt(CAMERA_DISTANCE ** 2 - 1));
  const camera = new THREE.PerspectiveCamera(
    THREE.MathUtils.radToDeg(2 * halfFieldOfView),
    1,
    1,
    10,
  );
  camera.position.z = CAMERA_DISTANCE;

  const canvas = scene.appendCanvas();
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);

  function draw(yaw: number) {
    mesh.rotation.y = yaw;
    renderer.render(threeScene, camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  }
  return { canvas, draw };
}

export function createThreeIcosphere(frequency: number) {
  return new THREE.IcosahedronGeometry(1, frequency - 1);
}
