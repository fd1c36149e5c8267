import { createMesh, createSphere } from 'lowpoly-sphere';
import { ISLANDS, TERRAINS } from './world.js';

/** @type {import('lowpoly-sphere').SphereOptions} */
const SHAPE = { shape: 'hexsphere', frequency: 7 };

const [canvas] = document.querySelectorAll('canvas');
const [terrainPicker] = document.querySelectorAll('fieldset');
const [floodButton] = document.querySelectorAll('button');
const [status] = document.querySelectorAll('output');

const terrainInputs = TERRAINS.map(({ name, color }) => {
  const input = Object.assign(document.createElement('input'), { type: 'radio', name: 'terrain' });
  input.style.background = color;
  input.checked = name === 'Forest';
  terrainPicker.appendChild(document.createElement('label')).append(input, name);
  return input;
});

const { neighbors = [] } = await createMesh({ ...SHAPE, neighbors: true });
const board = await createSphere(canvas, {
  ...SHAPE,
  relief: 0.24,
  heights: neighbors.map(() => 0),
  fit: 'radius',
  zoom: 0.88,
  cameraDistance: 12,
  edges: 'visible',
  edgeColor: '#ffffff40',
  ambient: 1,
  ambientColor: '#a8a8d8',
  diffuse: 0.42,
  diffuseColor: '#fff0a0',
  wrap: 0.3,
  lightAzimuth: -35,
  lightElevation: 35,
  pitch: 18,
  spin: 0,
  drag: 'object',
  alt: 'A board of hexagonal tiles. The arrow keys rotate it, and Enter builds on the centre tile.',
});

/** The index into TERRAINS of each tile. */
const tiles = neighbors.map(() => 0);
for (const { summit, ...location } of ISLANDS) {
  for (let ring = 0; ring < summit; ring++) {
    for (const tile of getTilesWithin(board.getFaceAt(location), ring)) {
      tiles[tile] = Math.max(tiles[tile], summit - ring);
    }
  }
}
updateBoard(0);

board.addEventListener('faceclick', ({ detail }) => {
  const brushRadius = document.querySelector('[type=checkbox]:checked') ? 1 : 0;
  const terrain = terrainInputs.findIndex(({ checked }) => checked);
  for (const tile of getTilesWithin(detail.face, brushRadius)) tiles[tile] = terrain;
  updateBoard(250);
});
floodButton.addEventListener('click', () => {
  tiles.fill(0);
  updateBoard(900);
});

/** @param {number} duration In milliseconds. */
function updateBoard(duration) {
  const terrains = tiles.map((index) => TERRAINS[index]);
  board.set({ faceLabels: terrains.map(({ label }) => label) });
  board.animateTo(
    {
      heights: terrains.map(({ height }) => height),
      faceColors: terrains.map(({ color }) => color),
    },
    { duration },
  );
  const landCount = terrains.filter(({ height }) => height > 0).length;
  status.value = `${landCount} of ${tiles.length} tiles are land.`;
}

/**
 * Returns the tiles whose graph distance from `tile` is at most `radius`.
 * @param {number} tile
 * @param {number} radius
 * @returns {number[]}
 */
function getTilesWithin(tile, radius) {
  if (radius === 0) return [tile];
  const inner = getTilesWithin(tile, radius - 1);
  return [...new Set(inner.flatMap((innerTile) => [innerTile, ...neighbors[innerTile]]))];
}
