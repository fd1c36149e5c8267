import 'lowpoly-sphere/earth';
import { createProjector, PANEL_SIZE, projectSurfacePoint } from '../figure/camera.ts';
import { defineAngleSlider, defineFigure, defineFractionSlider } from '../figure/figure.ts';
import { formatFixed, formatInteger, formatVector } from '../figure/format.ts';
import { rotateByDrag } from '../figure/gestures.ts';
import {
  add,
  cosDegrees,
  createArray,
  cross,
  distance,
  normalize,
  sampleCurve,
  scale,
  sinDegrees,
  toDegrees,
  type Vec2,
  type Vec3,
} from '../figure/math.ts';
import type { Panel } from '../figure/panel.ts';
import {
  drawLabel,
  drawLine,
  drawPoint,
  drawPolyline,
  drawSurfaceCurve,
  drawSymbol,
  translate,
} from '../figure/svg.ts';
import { memoize } from '../figure/triangle-mesh.ts';
import { createSphere } from 'lowpoly-sphere';
import { h } from '../dom.ts';
import { parseHexColor, projectAllFaces } from '../exercises/library-output.ts';
import { locationToDirection, slerp } from '../renderer/solutions.ts';

export { default as html } from './globe.md';

interface Location {
  latitude: number;
  longitude: number;
}

const CITIES = {
  Nairobi: { latitude: -1.29, longitude: 36.82 },
  London: { latitude: 51.51, longitude: -0.13 },
  Mumbai: { latitude: 19.08, longitude: 72.88 },
  Tokyo: { latitude: 35.68, longitude: 139.69 },
  Sydney: { latitude: -33.87, longitude: 151.21 },
  Vancouver: { latitude: 49.28, longitude: -123.12 },
  'New York': { latitude: 40.71, longitude: -74.01 },
  Santiago: { latitude: -33.45, longitude: -70.67 },
  'Cape Town': { latitude: -33.92, longitude: 18.42 },
};

/** The Earth as a unit sphere, so that the figures' camera matches the library's. */
const SMOOTH_EARTH = { preset: 'earth', relief: 0, atmosphere: 0 } as const;
const EARTH_RADIUS_KM = 6371;

const toDirection = ({ latitude, longitude }: Location) => locationToDirection(latitude, longitude);
const toLocation = ([x, y, z]: Vec3): Location => ({
  latitude: toDegrees(Math.atan2(y, Math.hypot(x, z))),
  longitude: toDegrees(Math.atan2(x, z)),
});
const getViewOf = ({ latitude, longitude }: Location) => ({ yaw: -longitude, pitch: latitude });

const coordinates = defineFigure({
  initialState: { latitude: 41, longitude: 44, yaw: -25, pitch: 20 },
  panels: { mesh: { alt: 'The Earth, with one location marked by its latitude and longitude' } },
  controls: {
    latitude: defineAngleSlider('Latitude φ', -90, 90),
    longitude: defineAngleSlider('Longitude λ', -180, 180),
  },
  onDrag: rotateByDrag,
  onPick(_face, x, y, { sphere }) {
    const hit = sphere?.pickLocation(x, y);
    return hit ? { latitude: hit.latitude, longitude: hit.longitude } : {};
  },
  async draw({ latitude, longitude, ...view }, { mesh }) {
    const getSample = (lat: number, lon: number) =>
      projectSurfacePoint(locationToDirection(lat, lon), view);
    const { point, isVisible } = getSample(latitude, longitude);
    const drawGridLine = (samples: ReturnType<typeof getSample>[]) =>
      samples
        .slice(1)
        .map(
          (to, index) => to.isVisible && drawLine(samples[index].point, to.point, 'white faded'),
        );
    await mesh.renderSphere({ ...SMOOTH_EARTH, ...view });
    mesh.setOverlay(
      [0, latitude].map((lat) =>
        drawGridLine(sampleCurve(-180, 180, (lon) => getSample(lat, lon))),
      ),
      [0, longitude].map((lon) => drawGridLine(sampleCurve(-90, 90, (lat) => getSample(lat, lon)))),
      drawSurfaceCurve(0, longitude, (lon) => getSample(0, lon), 'blue'),
      drawSurfaceCurve(0, latitude, (lat) => getSample(lat, longitude), 'coral'),
      drawSymbol(translate(getSample(0, longitude / 2).point, 0, 22), 'λ', 'blue'),
      drawSymbol(translate(getSample(latitude / 2, longitude).point, 20, 0), 'φ', 'coral'),
      drawPoint(point, isVisible ? 'gold' : 'gold faded', 7),
    );
    return { 'Unit vector': formatVector(locationToDirection(latitude, longitude)) };
  },
});

const MAP_PANEL_WIDTH = 760;
const MAP_WIDTH = 680;
const MAP_COLUMN_COUNT = 240;

const toMapPoint = ({ latitude, longitude }: Location): Vec2 => [
  (MAP_WIDTH * longitude) / 360,
  (-MAP_WIDTH * latitude) / 360,
];

/** Creates an equirectangular image of the library's Earth, from the colours of its faces. */
const createMapImage = memoize(async () => {
  const options = { ...SMOOTH_EARTH, contours: false, jitter: 0, colorVariation: 0 };
  const faces = await projectAllFaces({ ...options, shading: 'none', rimLight: 0 });
  const sphere = await createSphere(h('canvas'), { ...options, spin: 0 });
  const channels = createArray(MAP_COLUMN_COUNT ** 2 / 2, (index) => {
    const [column, row] = [index % MAP_COLUMN_COUNT, Math.floor(index / MAP_COLUMN_COUNT)];
    const face = sphere.getFaceAt({
      latitude: 90 - (360 * (row + 0.5)) / MAP_COLUMN_COUNT,
      longitude: (360 * (column + 0.5)) / MAP_COLUMN_COUNT - 180,
    });
    return [...parseHexColor(faces[face].color), 255];
  });
  sphere.dispose();
  return new ImageData(new Uint8ClampedArray(channels.flat()), MAP_COLUMN_COUNT);
});

async function drawMap(panel: Panel) {
  const image = await createMapImage();
  Object.assign(panel.canvas, { width: image.width, height: image.height });
  panel.canvas.style.width = `${(100 * MAP_WIDTH) / MAP_PANEL_WIDTH}%`;
  panel.canvas.style.height = `${(50 * MAP_WIDTH) / PANEL_SIZE}%`;
  panel.getContext().putImageData(image, 0, 0);
}

/** Draws a curve on the map, with a gap where it crosses the antimeridian. */
function drawMapCurve(getLocation: (t: number) => Location, className: string) {
  const points = sampleCurve(0, 1, (t) => toMapPoint(getLocation(t)), 240);
  const runs: Vec2[][] = [];
  for (const [index, point] of points.entries()) {
    if (index === 0 || Math.abs(point[0] - points[index - 1][0]) > MAP_WIDTH / 2) runs.push([]);
    runs[runs.length - 1].push(point);
  }
  return runs.map((run) => drawPolyline(run, 'halo') + drawPolyline(run, `${className} bold`));
}

const GLOBE_AND_MAP = {
  mesh: { alt: 'The curve on the globe' },
  map: { alt: 'The same curve on an equirectangular map', width: MAP_PANEL_WIDTH },
};
const CIRCLE_RADIUS_DEGREES = 12;

const map = defineFigure({
  initialState: { latitude: 62, longitude: -45 },
  panels: GLOBE_AND_MAP,
  controls: {
    latitude: defineAngleSlider('Latitude φ', -75, 75),
    longitude: defineAngleSlider('Longitude', -180, 180),
  },
  async draw(center, { mesh, map }) {
    const view = getViewOf({ ...center, latitude: center.latitude / 2 });
    const up = toDirection(center);
    const east = normalize(cross([0, 1, 0], up));
    const getCirclePoint = (t: number) => {
      const tangent = add(
        scale(east, cosDegrees(360 * t)),
        scale(cross(up, east), sinDegrees(360 * t)),
      );
      return slerp(up, tangent, CIRCLE_RADIUS_DEGREES / 90);
    };
    await mesh.renderSphere({ ...SMOOTH_EARTH, ...view });
    mesh.setOverlay(
      drawSurfaceCurve(0, 1, (t) => projectSurfacePoint(getCirclePoint(t), view), 'gold'),
    );
    await drawMap(map);
    map.setOverlay(drawMapCurve((t) => toLocation(getCirclePoint(t)), 'gold'));
    return {
      u: formatFixed(0.5 + center.longitude / 360),
      v: formatFixed(0.5 - center.latitude / 180),
      Stretch: `${formatFixed(1 / cosDegrees(center.latitude))}×`,
    };
  },
});

const DESTINATIONS = ['Tokyo', 'Vancouver', 'Sydney'] as const;

const route = defineFigure({
  initialState: { destination: 'Tokyo' as (typeof DESTINATIONS)[number], t: 0.5 },
  panels: GLOBE_AND_MAP,
  controls: {
    destination: { label: 'From London to', choices: DESTINATIONS },
    t: defineFractionSlider('Fraction t'),
  },
  async draw({ destination, t }, { mesh, map }) {
    const [from, to] = [CITIES.London, CITIES[destination]];
    const getArcPoint = (s: number) => slerp(toDirection(from), toDirection(to), s);
    const getLinePoint = (s: number) =>
      locationToDirection(
        from.latitude + s * (to.latitude - from.latitude),
        from.longitude + s * (to.longitude - from.longitude),
      );
    const view = getViewOf(toLocation(add(getArcPoint(0.5), getLinePoint(0.5))));
    const curves = [
      { getPoint: getLinePoint, color: 'violet' },
      { getPoint: getArcPoint, color: 'gold' },
    ];
    const drawMarks = (project: (direction: Vec3) => Vec2) => [
      drawPoint(project(getArcPoint(0)), 'coral', 8),
      drawSymbol(translate(project(getArcPoint(0)), 0, 30), 'A', 'coral'),
      drawPoint(project(getArcPoint(1)), 'green', 8),
      drawSymbol(translate(project(getArcPoint(1)), 0, 30), 'B', 'green'),
      curves.map(({ getPoint, color }) => drawPoint(project(getPoint(t)), color, 9)),
    ];
    await mesh.renderSphere({ ...SMOOTH_EARTH, ...view });
    mesh.setOverlay(
      curves.map(({ getPoint, color }) =>
        drawSurfaceCurve(0, 1, (s) => projectSurfacePoint(getPoint(s), view), color),
      ),
      drawMarks(createProjector(view)),
    );
    await drawMap(map);
    map.setOverlay(
      curves.map(({ getPoint, color }) => drawMapCurve((s) => toLocation(getPoint(s)), color)),
      drawMarks((direction) => toMapPoint(toLocation(direction))),
    );
    function formatLength(getPoint: (s: number) => Vec3) {
      const points = sampleCurve(0, 1, getPoint, 200);
      const radians = points
        .slice(1)
        .reduce((sum, point, i) => sum + distance(points[i], point), 0);
      return `${formatInteger(10 * Math.round((EARTH_RADIUS_KM * radians) / 10))} km`;
    }
    return {
      'Great circle': formatLength(getArcPoint),
      'Straight on the map': formatLength(getLinePoint),
    };
  },
});

const MARKERS = Object.entries(CITIES).map(([id, location]) => ({
  id,
  ...location,
  color: '#ff3d6e',
}));

const labels = defineFigure({
  initialState: { yaw: -20, pitch: 10, hidesFarSide: true },
  panels: { mesh: { alt: 'The Earth with labelled cities' } },
  controls: {
    yaw: defineAngleSlider('Yaw', -180, 180),
    hidesFarSide: { label: 'Horizon test', isSwitch: true },
  },
  onDrag: rotateByDrag,
  async draw({ hidesFarSide, ...view }, { mesh }) {
    const sphere = await mesh.renderSphere({
      preset: 'earth',
      relief: 0.015,
      markers: MARKERS,
      ...view,
    });
    const unitsPerPixel = PANEL_SIZE / mesh.canvas.clientWidth;
    mesh.setOverlay(
      Object.entries(CITIES).map(([name, location]) => {
        const { x, y, visible, facing } = sphere.projectLocation(location);
        const opacity = hidesFarSide ? Number(visible) * facing : 1;
        const point: Vec2 = [
          x * unitsPerPixel - PANEL_SIZE / 2,
          y * unitsPerPixel - PANEL_SIZE / 2,
        ];
        return `<g opacity="${opacity}">${drawLabel(translate(point, 0, -20), name, 'strong')}</g>`;
      }),
    );
    const { x, y, visible, facing } = sphere.projectLocation(CITIES.Nairobi);
    return {
      x: formatFixed(x, 0),
      y: formatFixed(y, 0),
      visible: `${visible}`,
      facing: formatFixed(facing),
    };
  },
});

export const figures = { coordinates, map, route, labels };
