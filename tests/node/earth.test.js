// `lowpoly-sphere/earth` in Node. The tests run in order, because the import cannot be undone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { geoContains, geoOrthographic } from 'd3-geo';
import { createMesh, exportMesh, projectFaces, renderPixels, renderSvg } from 'lowpoly-sphere';
import { feature } from 'topojson-client';
import topology from 'world-atlas/countries-110m.json' with { type: 'json' };
import { RandomInput } from '../support/random-input.js';

const SIZE = 800;
const FLAT_VIEW = { width: SIZE, projection: 'orthographic', fit: 'radius' };

/** Returns a seeded, uniformly distributed `[longitude, latitude]`. */
const generatePoint = (random) => [
  360 * random.nextFloat() - 180,
  (Math.asin(2 * random.nextFloat() - 1) * 180) / Math.PI,
];

const createProjection = (yaw, pitch) =>
  geoOrthographic()
    .rotate([yaw, -pitch])
    .scale(0.45 * SIZE)
    .translate([SIZE / 2, SIZE / 2]);

/** Returns the cosine of the angle between two `[longitude, latitude]` points. */
function getCosine(...points) {
  const [[λ1, φ1], [λ2, φ2]] = points.map((point) => point.map((x) => (x * Math.PI) / 180));
  return Math.sin(φ1) * Math.sin(φ2) + Math.cos(φ1) * Math.cos(φ2) * Math.cos(λ1 - λ2);
}

test('without the import, each Earth option is rejected with the name of the import', async () => {
  for (const options of [
    { preset: 'earth' },
    { terrain: 'earth' },
    { countryColors: { FR: 'red' } },
  ]) {
    const [option] = Object.keys(options);
    for (const call of [renderSvg, createMesh]) {
      await assert.rejects(call(options), {
        code: 'missing-import',
        option,
        message: /lowpoly-sphere\/earth/,
      });
    }
  }
});

test('markers project within half a pixel of d3-geo, and need no import', async () => {
  const random = new RandomInput([], 16);
  const points = Array.from({ length: 300 }, () => generatePoint(random));
  const markers = points.map((coordinates, id) => ({ id, type: 'Point', coordinates }));
  for (const [yaw, pitch] of [
    [0, 0],
    [-140, 35],
    [179, -80],
  ]) {
    const svg = await renderSvg({ ...FLAT_VIEW, frequency: 24, markers, yaw, pitch });
    const dots = svg.matchAll(/cx="(\S+)" cy="(\S+)"[^>]* data-id="(\d+)"/g);
    const centerById = new Map(dots.map(([, x, y, id]) => [Number(id), [x, y]]));
    for (const [id, point] of points.entries()) {
      const [center, facing] = [centerById.get(id), getCosine(point, [-yaw, pitch])];
      if (Math.abs(facing) > 0.03) assert.equal(!!center, facing > 0);
      const [x, y] = createProjection(yaw, pitch)(point);
      if (center) assert.ok(Math.hypot(center[0] - x, center[1] - y) < 0.5, `${point}`);
    }
  }
});

test('after the import, every headless function has the Earth', async () => {
  await import('lowpoly-sphere/earth');
  const options = { preset: 'earth', frequency: 8 };
  assert.ok((await projectFaces(options)).faces.length > 500);
  const { indices } = await createMesh(options);
  assert.equal((await exportMesh('stl', options)).length, 84 + (50 * indices.length) / 3);
  await assert.rejects(renderSvg({ countryColors: '{"UK": "red"}' }), {
    code: 'invalid-value',
    option: 'countryColors',
    message: /UK/,
  });
});

test('the drawn land and countries agree with geoContains away from coasts and borders', async () => {
  const { features } = feature(topology, topology.objects.countries);
  const findName = (point) =>
    features.find((country) => geoContains(country, point))?.properties.name;
  const colorByName = { Brazil: [255, 0, 0], China: [0, 255, 0], Russia: [0, 0, 255] };
  const options = {
    ...FLAT_VIEW,
    ...{ shading: 'none', rimLight: 0, colorVariation: 0, relief: 0, faceInset: 0 },
    palette: ['black', 'white'],
    countryColors: { BR: '#f00', chn: 'lime', RU: 'blue' },
  };
  const random = new RandomInput([], 7);
  const seenNames = new Set();
  for (const [preset, yaw, pitch] of [
    ['earth', 55, -10],
    ['earth', -100, 45],
    ['earth-hex', -60, 30],
  ]) {
    const { data } = await renderPixels({ ...options, preset, yaw, pitch });
    for (let count = 0; count < 50;) {
      const point = generatePoint(random);
      if (getCosine(point, [-yaw, pitch]) < 0.6) continue;
      count++;
      const [x, y] = createProjection(yaw, pitch)(point).map(Math.floor);
      const actual = [...data.subarray(4 * (y * SIZE + x)).subarray(0, 3)];
      const name = findName(point);
      const expected = colorByName[name] ?? Array(3).fill(name ? 255 : 0);
      if (`${actual}` === `${expected}`) {
        seenNames.add(name);
        continue;
      }
      // A disagreement is allowed only within 1.5°, about one face, of another region.
      const isNearBorder = Array.from({ length: 12 }, (_, step) => (step * Math.PI) / 6).some(
        (angle) => {
          const longitude =
            point[0] + (1.5 * Math.cos(angle)) / Math.cos((point[1] * Math.PI) / 180);
          return findName([longitude, point[1] + 1.5 * Math.sin(angle)]) !== name;
        },
      );
      assert.ok(isNearBorder, `${preset} at ${point}: ${actual} in ${name}`);
    }
  }
  assert.ok([undefined, ...Object.keys(colorByName)].every((name) => seenNames.has(name)));
});
