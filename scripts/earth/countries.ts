// The region raster and the country table, from Natural Earth's 1:50m countries and ISO 3166-1.
import { geoArea, geoEquirectangular, geoPath } from 'd3-geo';
import type { Feature, FeatureCollection, MultiPolygon, Polygon } from 'geojson';
import { iso31661 } from 'iso-3166';
import polylabel from 'polylabel';
import { feature } from 'topojson-client';
import { readJson } from '../lib/files.ts';
import { createGrid, findMode, getBlock, type Grid } from './grid.ts';

export interface Country {
  alpha2: string;
  alpha3: string;
  latitude: number;
  longitude: number;
}

type CountryFeature = Feature<Polygon | MultiPolygon, { name: string }>;
type Ring = [number, number][];

export const SEA = 0;
const UNASSIGNED_LAND = 1;
/** The region value of the first country in the table. */
const FIRST_COUNTRY = 2;

const GRID_WIDTH = 1080;
/** Samples per cell along each axis. The result matches Blue Marble's 5400 columns. */
const SUPERSAMPLING = 5;

/** The user-assigned codes that the European Commission and the World Bank use. */
const KOSOVO = { alpha2: 'XK', alpha3: 'XKX' };

/** Features that Natural Earth gives no ISO code, by name. */
const CODES_BY_NAME: Record<string, string> = { Kosovo: 'XK', Somaliland: 'SO', 'N. Cyprus': 'CY' };

/** Latitude and longitude of ISO territories that have no feature of their own at 1:50m. */
const TERRITORY_LOCATIONS: Record<string, [number, number]> = {
  BQ: [12.18, -68.25],
  BV: [-54.42, 3.36],
  CC: [-12.17, 96.84],
  CX: [-10.49, 105.63],
  GF: [3.93, -53.13],
  GI: [36.14, -5.35],
  GP: [16.2, -61.65],
  MQ: [14.65, -61.01],
  RE: [-21.12, 55.53],
  SJ: [78.6, 16.3],
  TK: [-9.2, -171.85],
  TV: [-8.52, 179.2],
  UM: [19.29, 166.63],
  YT: [-12.83, 45.15],
};

/** Returns the country table, the region raster, and that raster before downsampling. */
export function buildCountries() {
  const topology = readJson('node_modules/world-atlas/countries-50m.json');
  const collection = feature(topology, topology.objects.countries) as unknown as FeatureCollection;
  const features = collection.features as CountryFeature[];
  const getAlpha2 = ({ id, properties }: CountryFeature) =>
    iso31661.find(({ numeric }) => numeric === id)?.alpha2 ?? CODES_BY_NAME[properties.name];

  const countries = [...iso31661, KOSOVO]
    .toSorted((a, b) => a.alpha2.localeCompare(b.alpha2))
    .map(({ alpha2, alpha3 }): Country => {
      const [latitude, longitude] =
        TERRITORY_LOCATIONS[alpha2] ??
        findInteriorLocation(features.filter((candidate) => getAlpha2(candidate) === alpha2));
      return { alpha2, alpha3, latitude, longitude };
    });

  const fineRegions = createGrid(GRID_WIDTH * SUPERSAMPLING, () => SEA);
  for (const country of features) {
    const index = countries.findIndex(({ alpha2 }) => alpha2 === getAlpha2(country));
    const region = index < 0 ? UNASSIGNED_LAND : FIRST_COUNTRY + index;
    fillRings(fineRegions, projectRings(country.geometry, fineRegions.width), region);
  }
  const regions = createGrid(GRID_WIDTH, (x, y) => {
    const land = getBlock(fineRegions, GRID_WIDTH, x, y).filter((region) => region !== SEA);
    return 2 * land.length > SUPERSAMPLING ** 2 ? findMode(land) : SEA;
  });
  addSmallIslands(regions, countries);
  return { countries, regions, fineRegions };
}

/** Projects `geometry` to a grid `width` wide. d3-geo cuts it at the antimeridian and the poles. */
function projectRings(geometry: Polygon | MultiPolygon, width: number) {
  const rings: Ring[] = [];
  const projection = geoEquirectangular()
    .scale(width / (2 * Math.PI))
    .translate([width / 2, width / 4]);
  geoPath(projection, {
    moveTo: (x, y) => rings.push([[x, y]]),
    lineTo: (x, y) => rings.at(-1)!.push([x, y]),
    beginPath() {},
    closePath() {},
    arc() {},
  })(geometry);
  return rings;
}

/** Sets the cells whose centres lie inside `rings` to `value`: an even-odd scanline fill. */
function fillRings({ width, values }: Grid, rings: Ring[], value: number) {
  const crossings: { row: number; x: number }[] = [];
  for (const ring of rings) {
    for (const [index, [x0, y0]] of ring.entries()) {
      const [x1, y1] = ring[(index + 1) % ring.length];
      for (let row = Math.round(Math.min(y0, y1)); row < Math.round(Math.max(y0, y1)); row++) {
        crossings.push({ row, x: x0 + ((x1 - x0) * (row + 0.5 - y0)) / (y1 - y0) });
      }
    }
  }
  crossings.sort((a, b) => a.row - b.row || a.x - b.x);
  for (let index = 0; index < crossings.length; index += 2) {
    const [{ row, x: left }, { x: right }] = [crossings[index], crossings[index + 1]];
    values.fill(value, row * width + Math.round(left), row * width + Math.round(right));
  }
}

/** Returns the pole of inaccessibility of the largest polygon, as latitude and longitude. */
function findInteriorLocation(features: CountryFeature[]) {
  const [largest] = features
    .flatMap(({ geometry }) =>
      geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates,
    )
    .map((coordinates): Polygon => ({ type: 'Polygon', coordinates }))
    .sort((a, b) => geoArea(b) - geoArea(a));
  // polylabel searches the bounds of the first ring, which must be the main part of a cut polygon.
  const rings = projectRings(largest, 360).sort((a, b) => b.length - a.length);
  const [x, y] = polylabel(rings, 0.001);
  // Rounded as the file stores it, so that `addSmallIslands` selects the cell that a reader finds.
  return [90 - y, x - 180].map((degrees) => Math.round(100 * degrees) / 100);
}

/** Gives each country that downsampling removed the cell at its location, if that cell is sea. */
function addSmallIslands({ width, values }: Grid, countries: Country[]) {
  const presentRegions = new Set(values);
  for (const [index, { latitude, longitude }] of countries.entries()) {
    const [x, y] = [longitude + 180, 90 - latitude].map((degrees) =>
      Math.floor((degrees * width) / 360),
    );
    const region = FIRST_COUNTRY + index;
    if (!presentRegions.has(region) && values[y * width + x] === SEA)
      values[y * width + x] = region;
  }
}
