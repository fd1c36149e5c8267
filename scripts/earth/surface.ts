// Elevation from NOAA's ETOPO20, and land cover classified from NASA's Blue Marble.
import { readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { NetCDFReader } from 'netcdfjs';
import { SEA } from './countries.ts';
import { createGrid, findMode, getBlock, getCell, type Grid } from './grid.ts';

const ELEVATION_WIDTH = 360;
const LAND_COVER_WIDTH = 360;

/** Level `n` stands for `n²` times these metres, so precision is greatest near sea level. */
const LAND_METRES_PER_LEVEL = 25;
const SEA_METRES_PER_LEVEL = 150;

const [FOREST, GRASSLAND, STEPPE, DESERT, TUNDRA, ICE] = [0, 1, 2, 3, 4, 5];
const NO_CLASS = -1;

/** Training colours for the nearest-centroid classifier, sampled from typical regions. */
const CENTROIDS = [
  { landCover: FOREST, color: [27, 39, 12] },
  { landCover: GRASSLAND, color: [54, 62, 27] },
  { landCover: STEPPE, color: [95, 84, 52] },
  { landCover: DESERT, color: [145, 120, 86] },
  { landCover: DESERT, color: [135, 80, 45] },
  { landCover: DESERT, color: [200, 165, 122] },
  { landCover: TUNDRA, color: [185, 187, 185] },
  { landCover: ICE, color: [253, 253, 253] },
];
/** Unforested land beyond either limit is tundra or bare rock. */
const TREE_LINE = { latitude: 64, metres: 3500 };
/** Nearer the poles, patchy snow has the colour of desert. */
const MAX_DESERT_LATITUDE = 52;

/** Reads etopo20.cdf, whose 1081 columns start at 20° E and whose rows start in the south. */
export function readEtopo(path: string) {
  const metres = new NetCDFReader(readFileSync(path)).getDataVariable('ROSE') as number[];
  const [width, rowStride, firstColumn] = [1080, 1081, 3 * (180 + 20)];
  return createGrid(width, (x, y) =>
    Math.round(metres[(width / 2 - 1 - y) * rowStride + ((x - firstColumn + width) % width)]),
  );
}

/** Downsamples `etopo` to signed levels. A cell averages its land or its sea, whichever is larger. */
export function buildElevation(etopo: Grid, regions: Grid) {
  return createGrid(ELEVATION_WIDTH, (x, y) => {
    const regionBlock = getBlock(regions, ELEVATION_WIDTH, x, y);
    const { land = [], sea = [] } = Object.groupBy(
      getBlock(etopo, ELEVATION_WIDTH, x, y),
      (_, index) => (regionBlock[index] === SEA ? 'sea' : 'land'),
    );
    const toLevel = (samples: number[], metresPerLevel: number) => {
      const mean = samples.reduce((sum, sample) => sum + sample) / samples.length;
      return Math.round(Math.sqrt(Math.max(0, mean / metresPerLevel)));
    };
    return land.length >= sea.length
      ? toLevel(land, LAND_METRES_PER_LEVEL)
      : -toLevel(sea, -SEA_METRES_PER_LEVEL);
  });
}

/** Classifies the land pixels of bmng.jpg, and takes the most frequent class in each cell. */
export function buildLandCover(path: string, etopo: Grid, fineRegions: Grid) {
  const { width, data } = jpeg.decode(readFileSync(path), { maxMemoryUsageInMB: 1024 });
  const scale = etopo.width / width;
  const classes = createGrid(width, (x, y) => {
    const offset = 4 * (y * width + x);
    if (getCell(fineRegions, x, y) === SEA) return NO_CLASS;
    const landCover = classifyColor(data[offset], data[offset + 1], data[offset + 2]);
    const latitude = Math.abs(90 - (360 * y) / width);
    if (landCover === DESERT && latitude > MAX_DESERT_LATITUDE) return TUNDRA;
    const isBeyondTreeLine =
      latitude > TREE_LINE.latitude ||
      getCell(etopo, Math.floor(x * scale), Math.floor(y * scale)) > TREE_LINE.metres;
    return isBeyondTreeLine && (landCover === STEPPE || landCover === DESERT) ? TUNDRA : landCover;
  });
  const cells = createGrid(LAND_COVER_WIDTH, (x, y) => {
    const land = getBlock(classes, LAND_COVER_WIDTH, x, y).filter((value) => value !== NO_CLASS);
    return land.length > 0 ? findMode(land) : NO_CLASS;
  });
  return fillSea(applyModeFilter(cells));
}

function classifyColor(red: number, green: number, blue: number) {
  // Water inside Natural Earth's coastline: lakes, and pixels where the two coastlines differ.
  if (blue > red + 10 && red < 100) return NO_CLASS;
  const distances = CENTROIDS.map(
    ({ color }) => (color[0] - red) ** 2 + (color[1] - green) ** 2 + (color[2] - blue) ** 2,
  );
  return CENTROIDS[distances.indexOf(Math.min(...distances))].landCover;
}

/** Applies a 3 × 3 mode filter, which removes speckle and dilates the land by one cell. */
function applyModeFilter(grid: Grid) {
  return createGrid(grid.width, (x, y) => {
    const neighbors = [0, -1, 1]
      .flatMap((dy) => [0, -1, 1].map((dx) => getCell(grid, x + dx, y + dy)))
      .filter((value) => value !== NO_CLASS);
    return neighbors.length > 0 ? findMode(neighbors) : NO_CLASS;
  });
}

/** Gives each unclassified cell the class of its western neighbour, which adds no run. */
function fillSea(grid: Grid) {
  let previous = GRASSLAND;
  return createGrid(grid.width, (x, y) => {
    if (x === 0)
      previous = grid.values.subarray(y * grid.width).find((value) => value !== NO_CLASS) ?? ICE;
    if (getCell(grid, x, y) !== NO_CLASS) previous = getCell(grid, x, y);
    return previous;
  });
}
