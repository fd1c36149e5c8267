// The starting points, as a strip of thumbnails.
import { renderPixels, type SphereOptions } from 'lowpoly-sphere';
import { createButton, h, observeVisibility } from '../dom.ts';
import { BEACH_BALL, GOLD } from '../sphere-styles.ts';
import { isJsonEqual, OPTION_SPECS, type OptionOverrides } from './state.ts';

const LIBRARY_PRESETS = OPTION_SPECS.get('preset')?.choices ?? [];

const formatTitle = (name: string) => name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');

const PRESETS: Record<string, OptionOverrides> = {
  Default: {},
  ...Object.fromEntries(LIBRARY_PRESETS.map((preset) => [formatTitle(preset), { preset }])),
  'Hex world': { preset: 'planet', shape: 'hexsphere', frequency: 10, jitter: 0, terraces: 6 },
  'Beach ball': { ...BEACH_BALL, palette: [...BEACH_BALL.palette] },
  Scaffold: {
    frequency: 1,
    scaffold: true,
    opacity: 0.25,
    edges: 'all',
    edgeColor: '#7c8ba3',
    yaw: 25,
    pitch: 15,
    drag: 'object',
  },
  Wireframe: {
    shape: 'uvsphere',
    frequency: 6,
    opacity: 0,
    edges: 'visible',
    edgeColor: '#3d8f7a',
    edgeWidth: 1.5,
    pitch: 23,
  },
  'Logo ball': { frequency: 3, color: GOLD, decal: 'Hi', ambient: 0.5, spin: 0, drag: 'object' },
};

/** In device pixels: twice the CSS size. */
const THUMBNAIL_SIZE = 128;
const THUMBNAIL_EARTH_FREQUENCY = 16;

const thumbnailCache = new Map<string, Promise<ImageData>>();
let renderQueue: Promise<unknown> = Promise.resolve();

/** Renders one thumbnail per task, so that input is handled between them. */
function getThumbnail(name: string): Promise<ImageData> {
  const thumbnail =
    thumbnailCache.get(name) ??
    renderQueue.then(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      // The Earth's faces would be smaller than a pixel.
      const detail = name.startsWith('Earth') && { frequency: THUMBNAIL_EARTH_FREQUENCY };
      const options = { ...PRESETS[name], ...detail } as SphereOptions;
      const { data, width } = await renderPixels({ ...options, width: THUMBNAIL_SIZE });
      return new ImageData(data, width);
    });
  thumbnailCache.set(name, thumbnail);
  renderQueue = thumbnail;
  return thumbnail;
}

export function createPresetStrip(
  signal: AbortSignal,
  onSelect: (options: OptionOverrides) => unknown,
) {
  const buttons = Object.entries(PRESETS).map(([name, options]) => {
    const canvas = h('canvas', { width: THUMBNAIL_SIZE, height: THUMBNAIL_SIZE });
    const button = createButton(name, () => onSelect(options));
    button.prepend(canvas);
    observeVisibility(canvas, signal, async (isVisible) => {
      if (isVisible) canvas.getContext('2d')!.putImageData(await getThumbnail(name), 0, 0);
    });
    return { button, options };
  });
  const attributes = { class: 'presets', role: 'group', 'aria-label': 'Presets' };
  return {
    element: h('div', attributes, ...buttons.map(({ button }) => button)),
    /** Highlights the preset whose options equal `current`. */
    update(current: OptionOverrides) {
      for (const { button, options } of buttons) {
        const names = Object.keys({ ...options, ...current });
        const isCurrent = names.every((name) => isJsonEqual(options[name], current[name]));
        button.ariaCurrent = isCurrent ? 'true' : null;
      }
    },
  };
}
