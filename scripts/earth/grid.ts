/** An equirectangular raster. Rows run north to south, and columns east from 180° W. */
export interface Grid {
  width: number;
  height: number;
  values: Int16Array;
}

/** Creates a grid of `width` × `width / 2` cells, calling `computeValue` in row-major order. */
export function createGrid(width: number, computeValue: (x: number, y: number) => number): Grid {
  const height = width / 2;
  const values = Int16Array.from({ length: width * height }, (_, index) =>
    computeValue(index % width, Math.floor(index / width)),
  );
  return { width, height, values };
}

/** Returns the value at column `x` and row `y`, wrapping in longitude and clamping in latitude. */
export function getCell({ width, height, values }: Grid, x: number, y: number) {
  return values[Math.min(Math.max(y, 0), height - 1) * width + ((x + width) % width)];
}

/** Returns the cells of `grid` that cell (`x`, `y`) of a grid `coarseWidth` wide covers. */
export function getBlock(grid: Grid, coarseWidth: number, x: number, y: number) {
  const size = grid.width / coarseWidth;
  const [left, top] = [Math.round(x * size), Math.round(y * size)];
  const [right, bottom] = [Math.round((x + 1) * size), Math.round((y + 1) * size)];
  const block = [];
  for (let row = top; row < bottom; row++) {
    block.push(...grid.values.subarray(row * grid.width + left, row * grid.width + right));
  }
  return block;
}

/** Returns the most frequent of `values`, which must not be empty. A tie goes to the earliest. */
export function findMode(values: number[]) {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.reduce((largest, group) => (group.length > largest.length ? group : largest))[0];
}
