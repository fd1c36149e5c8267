// The page: its controls, and a canvas that follows the pointer and the arrow keys.
import {
  createGeodesicSphere,
  createIcosahedron,
  createIcosphere,
  createPlanet,
  createRoute,
  createUvSphere,
  toFaces,
} from './meshes.ts';
import { buildDrawList, DEFAULT_SCENE, drawPaths, rasterize, type Model } from './pipeline.ts';
import type { Stages } from './solutions.ts';

const RASTER_SIZE = 96;

/** Latitude and longitude of New York, London, Nairobi and Rio de Janeiro. */
const ROUTE: [number, number][] = [
  [40.71, -74.01],
  [51.51, -0.13],
  [-1.29, 36.82],
  [-22.91, -43.17],
];

const MODELS: Record<string, (stages: Stages) => Model> = {
  Icosphere: (stages) => ({
    faces: toFaces(createIcosphere(stages, createIcosahedron(stages), 2)),
  }),
  'Geodesic sphere': (stages) => ({
    faces: toFaces(createGeodesicSphere(stages, createIcosahedron(stages), 7)),
  }),
  'Globe with a route': (stages) => ({
    faces: toFaces(createUvSphere(stages, 16)),
    dots: createRoute(stages, ROUTE),
  }),
  Planet: (stages) => ({ faces: createPlanet(stages) }),
};

export function startViewer(stages: Stages) {
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const [modelSelect, dragSelect, rendererSelect] = document.querySelectorAll('select');
  modelSelect.append(...Object.keys(MODELS).map((name) => new Option(name)));
  const scene = { ...DEFAULT_SCENE, specular: 0.45 };
  let model = MODELS[modelSelect.value](stages);
  let frameRequest = 0;

  function drawFrame() {
    const isRasterized = rendererSelect.value === 'pixels';
    const size = isRasterized ? RASTER_SIZE : Math.ceil(canvas.clientWidth * devicePixelRatio);
    canvas.width = canvas.height = size;
    const list = buildDrawList(stages, model, scene, size);
    if (isRasterized) {
      context.putImageData(new ImageData(rasterize(stages, list, size, [16, 20, 28]), size), 0, 0);
      list.polygons = [];
    }
    drawPaths(context, list, size);
  }

  function requestFrame() {
    cancelAnimationFrame(frameRequest);
    frameRequest = requestAnimationFrame(drawFrame);
  }

  function dragBy(dx: number, dy: number) {
    const clampAngle = (angle: number) => Math.min(85, Math.max(-85, angle));
    if (dragSelect.value === 'light') {
      scene.lightAzimuth += dx;
      scene.lightElevation = clampAngle(scene.lightElevation - dy);
    } else {
      scene.yaw += dx;
      scene.pitch = clampAngle(scene.pitch + dy);
    }
    requestFrame();
  }

  let lastEvent: PointerEvent;
  canvas.addEventListener('pointerdown', (event) => {
    if (event.isPrimary) canvas.setPointerCapture((lastEvent = event).pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    dragBy((event.clientX - lastEvent.clientX) / 2, (event.clientY - lastEvent.clientY) / 2);
    lastEvent = event;
  });
  canvas.addEventListener('keydown', (event) => {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    const getStep = (direction: string) => (event.key === `Arrow${direction}` ? 6 : 0);
    dragBy(getStep('Right') - getStep('Left'), getStep('Down') - getStep('Up'));
  });
  modelSelect.addEventListener('change', () => (model = MODELS[modelSelect.value](stages)));
  addEventListener('change', requestFrame);
  new ResizeObserver(requestFrame).observe(canvas);
}
