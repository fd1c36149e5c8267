/**
 * Returns the centroid of the brightest 10% of the image's central disc, in pixels from the image
 * centre. Excludes the corners, where pages draw text.
 */
export function findHighlight({ width, height, data }) {
  const radius = 0.4 * Math.min(width, height);
  const samples = [];
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      const sample = { x: x - width / 2, y: y - height / 2, level: data[4 * (y * width + x) + 2] };
      if (Math.hypot(sample.x, sample.y) < radius) samples.push(sample);
    }
  }
  const brightest = samples.sort((a, b) => b.level - a.level).slice(0, samples.length / 10);
  const mean = (axis) =>
    brightest.reduce((sum, sample) => sum + sample[axis], 0) / brightest.length;
  return { x: mean('x'), y: mean('y') };
}
