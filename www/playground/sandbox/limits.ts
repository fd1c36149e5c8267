// Bounds on rendering cost and network access, because options can come from an untrusted link.
import { splitColorList } from './colors.ts';
import { getImageUrl, loadImage } from './images.ts';
import { isImageOption, type OptionOverrides } from './state.ts';

const MAX_SUBDIVISION = { frequency: 64, sides: 256, segments: 128 };
/** The paths renderer makes a canvas call for each face, so its limits are lower. */
const PATHS_LIMIT_SCALE = 1 / 2;

const MAX_CONTOUR_COST = 1024;
/** Upper bounds on the values that presets supply. */
const PRESET_BOUNDS = { frequency: 16, earthFrequency: 48, levelCount: 12 };
/** Stroking costs the edge width in pixels times the total edge length, linear in frequency. */
const MAX_EDGE_WIDTH_TIMES_FREQUENCY = 512;
/** An inset multiplies the triangle count by up to 7. */
const MAX_INSET_FREQUENCY = 48;
const MAX_ITEM_COUNTS = { markers: 1000, arcs: 200, faceLabels: 1000 };
const MAX_IMAGE_PIXELS = 4096 ** 2;

/** Throws a `RangeError` if `options` exceed a subdivision limit or refer to another origin. */
export function assertWithinLimits(options: OptionOverrides) {
  const usesPaths = /paths/i.test(String(options.renderer));
  for (const [name, limit] of Object.entries(MAX_SUBDIVISION)) {
    const max = usesPaths ? limit * PATHS_LIMIT_SCALE : limit;
    // Negated, so that text which only the library can parse does not pass as NaN.
    if (name in options && !(Number(options[name]) <= max)) {
      const condition = usesPaths ? ' with renderer=paths' : '';
      throw new RangeError(`${name} must be a number up to ${max} in the sandbox${condition}`);
    }
  }
  for (const [name, value] of Object.entries(options)) {
    if (isImageOption(name) && typeof value === 'object') {
      throw new RangeError(`${name} must be a URL in the sandbox`);
    }
  }
  // The Content Security Policy blocks these requests too, but gives the user no reason.
  for (const [name, url] of getImageUrls(options)) {
    if (url.protocol !== 'data:' && url.origin !== location.origin) {
      throw new RangeError(`${name} cannot load from another origin in the sandbox; choose a file`);
    }
  }
}

/** Returns why rendering `options` may be slow, or `undefined` if their cost is bounded. */
export async function findCostWarning(options: OptionOverrides): Promise<string | undefined> {
  const frequency = estimateFrequency(options);
  // Negated comparisons, so that text which only the library can parse does not pass as NaN.
  if (!(estimateContourCost(options, frequency) <= MAX_CONTOUR_COST)) {
    return 'its terrain has many contour lines';
  }
  if (!(Number(options.edgeWidth ?? 0) * frequency <= MAX_EDGE_WIDTH_TIMES_FREQUENCY)) {
    return 'edgeWidth is large for its frequency';
  }
  if (options.faceInset && frequency > MAX_INSET_FREQUENCY) return 'it insets many faces';
  for (const [name, maxCount] of Object.entries(MAX_ITEM_COUNTS)) {
    const value = options[name] ?? [];
    // The length of JSON text is an upper bound on its item count.
    const count = Array.isArray(value) ? value.length : JSON.stringify(value).length;
    if (count > maxCount) return `it has more than ${maxCount} ${name}`;
  }
  for (const [name, url] of getImageUrls(options)) {
    if (url.protocol !== 'data:') continue;
    // SVG filters and nested references have no cost bound. Raster headers state their size.
    if (!/^image\/(png|jpeg|webp|gif)[;,]/.test(url.pathname))
      return `${name} is not a PNG, JPEG, WebP or GIF image`;
    const { width = 0, height = 0 } = (await loadImage(url.href).catch(() => undefined)) ?? {};
    if (width * height > MAX_IMAGE_PIXELS) return `${name} is ${width} × ${height} pixels`;
  }
}

function estimateFrequency({ preset, frequency, sides, segments }: OptionOverrides) {
  const isEarth = /earth/i.test(String(preset));
  const presetFrequency = isEarth ? PRESET_BOUNDS.earthFrequency : PRESET_BOUNDS.frequency;
  return Math.max(
    Number(frequency ?? (preset ? presetFrequency : 2)),
    Number(sides ?? 0) / 4,
    Number(segments ?? 0) / 2,
  );
}

/**
 * Estimates the number of faces that contour lines cross, up to a constant factor. It is linear in
 * the level count, the frequency and the terrain's roughness, which the mesh's resolution limits.
 */
function estimateContourCost(options: OptionOverrides, frequency: number) {
  const { preset, contours, terraces, palette, heights, heightMap, noiseScale } = options;
  const bandCount = Math.max(splitColorList(palette).length, PRESET_BOUNDS.levelCount);
  const levelCount = Math.max(Number(terraces ?? 0), preset || contours ? bandCount : 0);
  const roughness = heights || heightMap ? Infinity : 1 / Number(noiseScale ?? 1);
  return levelCount * frequency * Math.max(1, Math.min(roughness, frequency / 4));
}

function getImageUrls(options: OptionOverrides) {
  return Object.entries(options).flatMap(([name, value]) => {
    const url = isImageOption(name) && getImageUrl(name, value);
    return url ? [[name, url] as const] : [];
  });
}
