// data/earth.bin against d3-geo on Natural Earth, and against well-known geography.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { geoBounds, geoContains, geoDistance } from 'd3-geo';
import { iso31661 } from 'iso-3166';
import { feature } from 'topojson-client';
import topology from 'world-atlas/countries-50m.json' with { type: 'json' };
import { decodeEarthData, EARTH_DATA, sampleLayer } from '../support/earth-data.js';

const { countries, regions, landCover, elevation, byteLength } = decodeEarthData();
const SEA = 'sea';

function getCountryCode(latitude, longitude) {
  const region = sampleLayer(regions, latitude, longitude);
  return region === 0 ? SEA : countries[region - 2]?.alpha2;
}

test('the file decodes to complete rasters and is at most 31 kB gzipped', () => {
  assert.equal(byteLength, EARTH_DATA.length);
  for (const { width, values } of [regions, landCover, elevation]) {
    assert.equal(values.length, width ** 2 / 2);
  }
  assert.ok(gzipSync(EARTH_DATA, { level: 9 }).length <= 31_000);
});

test('land and country agree with geoContains a quarter degree from any coast or border', () => {
  const { features } = feature(topology, topology.objects.countries);
  const bounds = features.map(geoBounds);
  const findNumericCode = (location) => {
    const match = features
      .filter(
        (_, index) => bounds[index][0][1] <= location[1] && location[1] <= bounds[index][1][1],
      )
      .find((country) => geoContains(country, location));
    return match ? match.id : SEA;
  };
  const sampleCount = 500;
  let landCount = 0;
  for (let index = 0; index < sampleCount; index++) {
    // A Fibonacci lattice covers the sphere evenly.
    const latitude = (Math.asin(1 - (2 * index + 1) / sampleCount) * 180) / Math.PI;
    const longitude = ((index * 137.507764) % 360) - 180;
    const numericCode = findNumericCode([longitude, latitude]);
    const expected = iso31661.find(({ numeric }) => numeric === numericCode)?.alpha2 ?? numericCode;
    const actual = getCountryCode(latitude, longitude);
    if (actual === expected) {
      if (actual !== SEA) landCount++;
      continue;
    }
    const isNearBorder = [-0.25, 0, 0.25].some((north) =>
      [-0.25, 0, 0.25].some(
        (east) => findNumericCode([longitude + east, latitude + north]) !== numericCode,
      ),
    );
    assert.ok(isNearBorder, `${latitude}, ${longitude} is ${actual}, expected ${expected}`);
  }
  // Land is 29% of the Earth's surface.
  assert.ok(Math.abs(landCount / sampleCount - 0.29) < 0.03, `${landCount} samples are land`);
});

test('the Arctic Ocean is sea and the South Pole is land', () => {
  for (let longitude = -180; longitude < 180; longitude++) {
    for (const latitude of [84.5, 87, 90]) assert.equal(getCountryCode(latitude, longitude), SEA);
    for (const latitude of [-86, -90]) assert.equal(getCountryCode(latitude, longitude), 'AQ');
  }
});

test('every ISO country has both codes, and a location inside it if it has cells', () => {
  const presentRegions = new Set(regions.values);
  for (const { alpha2, alpha3 } of iso31661) {
    const index = countries.findIndex((country) => country.alpha2 === alpha2);
    const { latitude, longitude } = countries[index];
    assert.equal(countries[index].alpha3, alpha3);
    if (presentRegions.has(index + 2)) assert.equal(getCountryCode(latitude, longitude), alpha2);
  }
});

test('countries smaller than a cell are located within 30 km of their capitals', () => {
  const capitals = {
    VA: [12.45, 41.9],
    MC: [7.42, 43.73],
    SG: [103.82, 1.35],
    NR: [166.92, -0.55],
  };
  for (const [code, capital] of Object.entries(capitals)) {
    const { latitude, longitude } = countries.find(({ alpha2 }) => alpha2 === code);
    assert.ok(6371 * geoDistance([longitude, latitude], capital) < 30, code);
  }
});

test('elevation and land cover match well-known regions', () => {
  const locations = [
    { name: 'Tibet', location: [33, 88], metres: [4500, 5700], cover: 4 },
    { name: 'Amazon', location: [-3, -62], metres: [0, 150], cover: 0 },
    { name: 'Sahara', location: [22, -5], metres: [200, 500], cover: 3 },
    { name: 'Greenland', location: [73, -39], metres: [2700, 3400], cover: 5 },
    { name: 'North Sea', location: [56, 3], metres: [-200, 0] },
    { name: 'North Pacific', location: [35, -160], metres: [-6500, -5000] },
  ];
  for (const {
    name,
    location,
    metres: [min, max],
    cover,
  } of locations) {
    const level = sampleLayer(elevation, ...location);
    const metres = level ** 2 * (level > 0 ? 25 : -150);
    assert.ok(metres >= min && metres <= max, `${name} is at ${metres} m`);
    if (cover !== undefined) assert.equal(sampleLayer(landCover, ...location), cover, name);
  }
});
