// The Earth preset against d3-geo on a 2D canvas and cobe on WebGL, with and without overlays.
import createGlobe from 'cobe';
import { geoOrthographic, geoPath } from 'd3-geo';
import type { MultiLineString, MultiPoint } from 'geojson';
import { feature } from 'topojson-client';
import topology from 'world-atlas/land-110m.json' with { type: 'json' };
import {
  appendCanvas,
  benchmarkFrames,
  CANVAS_SIZE,
  flushCanvas,
  getContext,
  hasWebGl,
  PRESET_COVERAGE,
  RADIUS,
  toDegrees,
  type Contender,
} from './scene.ts';
import { createSphereContender } from './sphere.ts';

interface Location {
  latitude: number;
  longitude: number;
}

interface Overlays {
  markers: Location[];
  arcs: { from: Location; to: Location }[];
}

const GOLDEN_ANGLE = 137.508;
const MARKER_RADIUS = 4;

/** Returns `count` evenly spread locations: a Fibonacci lattice. */
export function createLocations(count: number) {
  return Array.from({ length: count }, (_, index) => ({
    latitude: toDegrees(Math.asin(1 - (2 * index + 1) / count)),
    longitude: ((index * GOLDEN_ANGLE) % 360) - 180,
  }));
}

export async function measureEarth(markerCount: number, arcCount: number, includePeers: boolean) {
  const markers = createLocations(markerCount);
  const arcs = Array.from({ length: arcCount }, (_, index) => ({
    from: markers[2 * index],
    to: markers[2 * index + 10],
  }));
  const overlays = { markers, arcs };
  const contenders = {
    earth: await createSphereContender({ preset: 'earth', ...overlays }),
    'earth-hex': await createSphereContender({ preset: 'earth-hex', ...overlays }),
    ...(includePeers && { 'd3-geo': createD3Contender(overlays) }),
    ...(includePeers && hasWebGl() && { cobe: createCobeContender(overlays) }),
  };
  return benchmarkFrames(contenders, {}, PRESET_COVERAGE);
}

/** Fills a disc and the 1:110m land, unlit. The arcs lie on the surface. */
function createD3Contender({ markers, arcs }: Overlays): Contender {
  const landTopology = topology as unknown as Parameters<typeof feature>[0];
  const land = feature(landTopology, landTopology.objects.land);
  const toPosition = ({ latitude, longitude }: Location) => [longitude, latitude];
  const points: MultiPoint = { type: 'MultiPoint', coordinates: markers.map(toPosition) };
  const lines: MultiLineString = {
    type: 'MultiLineString',
    coordinates: arcs.map(({ from, to }) => [from, to].map(toPosition)),
  };
  const canvas = appendCanvas();
  const context = getContext(canvas);
  const center = CANVAS_SIZE / 2;
  const projection = geoOrthographic().scale(RADIUS).translate([center, center]);
  const tracePath = geoPath(projection, context).pointRadius(MARKER_RADIUS);

  function fillGeometry(geometry: Parameters<typeof tracePath>[0], color: string) {
    context.beginPath();
    tracePath(geometry);
    context.fillStyle = color;
    context.fill();
  }
  function draw(yaw: number) {
    projection.rotate([toDegrees(yaw), 0]);
    context.clearRect(0, 0, CANVAS_SIZE, CANVAS_SIZE);
    fillGeometry({ type: 'Sphere' }, 'royalblue');
    fillGeometry(land, 'forestgreen');
    fillGeometry(points, 'tomato');
    context.beginPath();
    tracePath(lines);
    context.stroke();
    flushCanvas(canvas);
  }
  return { canvas, draw };
}

function createCobeContender({ markers, arcs }: Overlays): Contender {
  const toPair = ({ latitude, longitude }: Location): [number, number] => [latitude, longitude];
  const canvas = appendCanvas();
  const globe = createGlobe(canvas, {
    width: CANVAS_SIZE,
    height: CANVAS_SIZE,
    devicePixelRatio: 1,
    phi: 0,
    theta: 0,
    dark: 1,
    diffuse: 1.2,
    mapSamples: 16_000,
    mapBrightness: 6,
    baseColor: [0.3, 0.3, 0.3],
    markerColor: [1, 0.4, 0.3],
    glowColor: [1, 1, 1],
    markers: markers.map((marker) => ({ location: toPair(marker), size: 0.02 })),
    arcs: arcs.map(({ from, to }) => ({ from: toPair(from), to: toPair(to) })),
  });
  const gl = canvas.getContext('webgl2')!;
  const pixel = new Uint8Array(4);
  function draw(yaw: number) {
    globe.update({ phi: yaw });
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  }
  return { canvas, draw };
}
