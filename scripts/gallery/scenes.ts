// The gallery's scenes. Each is rendered to docs/images/<key>.png.
import type { SphereOptions } from 'lowpoly-sphere';

interface Section {
  title: string;
  description: string;
  scenes: Record<string, SphereOptions>;
}

const TILTED = { yaw: 20, pitch: 20 };
const OUTLINED: SphereOptions = { edges: 'visible', ...TILTED };

const PRESETS = ['planet', 'terraced', 'lava', 'ice', 'desert', 'moon', 'gem', 'orb'] as const;

export const SECTIONS: Section[] = [
  {
    title: 'Presets',
    description: 'Other options [override a preset](presets.md#overriding-a-preset).',
    scenes: {
      ...Object.fromEntries(PRESETS.map((preset) => [`preset-${preset}`, { preset }])),
      'preset-recoloured': {
        preset: 'terraced',
        seed: 'grace',
        palette: [
          '#3a1fb0',
          '#5a34d8',
          '#8a5cf6',
          '#12b8a8',
          '#5fe0c8',
          '#b8f4e4',
          '#ffe0f0',
          'white',
        ],
        atmosphereColor: '#c084fc',
      },
      'preset-horizon': {
        preset: 'planet',
        frequency: 24,
        zoom: 2.4,
        offsetX: 0.3,
        offsetY: 0.55,
        roll: 20,
      },
    },
  },
  {
    title: 'The Earth',
    description: 'These need [`lowpoly-earth.min.js`](earth.md).',
    scenes: {
      'preset-earth': { preset: 'earth' },
      'preset-earth-hex': {
        preset: 'earth-hex',
        yaw: 30,
        markers: [
          { id: 'a', lat: 51, lng: 0 },
          { id: 'b', lat: 41, lng: -74 },
          { id: 'c', lat: -23, lng: -47 },
        ],
        arcs: [
          { from: 'a', to: 'b' },
          { from: 'a', to: 'c' },
        ],
      },
      'preset-earth-hex-light': {
        preset: 'earth-hex-light',
        yaw: -100,
        countryColors: { IN: 'tomato', CN: 'orange', AU: 'seagreen', JP: 'crimson' },
      },
    },
  },
  {
    title: 'Shapes',
    description:
      '[Meshes](meshes.md) has their counts and construction. A hexsphere is a Goldberg polyhedron.',
    scenes: {
      'shape-icosphere': { frequency: 3, ...OUTLINED },
      'shape-octasphere': { shape: 'octasphere', frequency: 4, ...OUTLINED },
      'shape-cubesphere': { shape: 'cubesphere', frequency: 4, ...OUTLINED },
      'shape-uvsphere': { shape: 'uvsphere', frequency: 4, ...OUTLINED },
      'shape-hexsphere': { shape: 'hexsphere', frequency: 3, ...OUTLINED },
      'shape-box': { shape: 'box', ...OUTLINED, yaw: 32, lightAzimuth: -20 },
    },
  },
  {
    title: 'Procedural planets',
    description: 'Only the seed changes among the first five.',
    scenes: {
      ...Object.fromEntries(
        [1, 2, 3, 4, 5].map((seed) => [`planet-${seed}`, { preset: 'planet', seed }]),
      ),
      'planet-columns': {
        preset: 'planet',
        shape: 'hexsphere',
        frequency: 11,
        jitter: 0,
        relief: 0.12,
      },
      'planet-plain': { frequency: 16, relief: 0.15, pattern: 'height' },
      asteroid: { frequency: 6, relief: 0.4, seed: 5, seaLevel: 0, color: '#c9b8a6' },
    },
  },
  {
    title: 'Lighting',
    description: '[Lighting](materials.md#lighting) has the Lambert and Phong formulas.',
    scenes: {
      'light-default': {},
      'light-soft': { frequency: 3, color: 'coral', ambient: 0.2, diffuse: 0.8, wrap: 1 },
      'light-gem': { color: '#8b3dff', specular: 0.7, shininess: 6, ...TILTED },
      'light-smooth': {
        frequency: 16,
        color: 'crimson',
        shading: 'smooth',
        specular: 0.8,
        shininess: 40,
      },
      'light-crescent': {
        frequency: 6,
        color: '#cfd8ff',
        ambient: 0.18,
        diffuse: 1.6,
        lightAzimuth: 105,
      },
    },
  },
  {
    title: 'Patterns',
    description:
      '[Patterns and palettes](materials.md#patterns-and-palettes) says how each uses `palette`.',
    scenes: {
      beachball: {
        frequency: 8,
        pattern: 'beachball',
        shading: 'smooth',
        specular: 0.5,
        yaw: -30,
        pitch: -30,
      },
      'beachball-palette': {
        frequency: 16,
        pattern: 'beachball',
        palette: ['snow', '#ff4d5e', 'snow', '#ffc531', 'snow', '#1fa2ff', 'snow'],
        shading: 'smooth',
        wrap: 0.6,
        specular: 0.6,
        shininess: 30,
        yaw: -25,
        pitch: -35,
      },
      position: { frequency: 4, pattern: 'position', ambient: 0.6 },
      sides: {
        shape: 'cubesphere',
        frequency: 5,
        pattern: 'sides',
        palette: ['#ff6b6b', '#ff6b6b', '#ffd166', '#ffd166', '#2ec4b6', '#2ec4b6'],
        ambient: 0.55,
        yaw: -35,
        pitch: 28,
      },
    },
  },
  {
    title: 'Wireframes and transparency',
    description:
      'See [edges](materials.md#edges-and-wireframes), [transparency](materials.md#transparency) and [the scaffold](materials.md#scaffold).',
    scenes: {
      'wire-visible': { frequency: 4, opacity: 0, edgeColor: '#e8590c', ...OUTLINED },
      'wire-all': { opacity: 0, edges: 'all', edgeColor: '#12a5b8', ...TILTED },
      honeycomb: {
        shape: 'hexsphere',
        frequency: 4,
        color: '#ffb627',
        wrap: 0.5,
        edgeColor: '#7a3e00',
        edgeWidth: 2,
        ...OUTLINED,
      },
      glass: {
        color: '#2dd4bf',
        opacity: 0.55,
        specular: 0.6,
        edges: 'all',
        edgeColor: '#ffffff70',
        ...TILTED,
      },
      scaffold: {
        frequency: 1,
        color: 'lightsteelblue',
        opacity: 0.15,
        scaffold: true,
        edges: 'all',
        edgeColor: 'slategray',
        yaw: 50,
        pitch: 15,
      },
    },
  },
  {
    title: 'Decals',
    description:
      'An image or short text is [projected onto the shape](materials.md#decals) and lit with it.',
    scenes: {
      'decal-image': {
        frequency: 4,
        color: '#ff7a3d',
        decal: '../examples/logos/marks/fox.svg',
        ambient: 0.5,
        yaw: -10,
      },
      'decal-text': {
        frequency: 16,
        color: '#3a3580',
        decal: 'Hello',
        shading: 'smooth',
        specular: 0.4,
        shininess: 30,
        yaw: -5,
        pitch: 10,
      },
    },
  },
];

/** The strip of presets in the README. */
export const HERO_SCENES = [
  'preset-gem',
  'preset-lava',
  'preset-planet',
  'preset-earth',
  'preset-orb',
];

export const GALLERY_SCENES = Object.fromEntries(
  SECTIONS.flatMap(({ scenes }) => Object.entries(scenes)),
);
