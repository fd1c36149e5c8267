import type { SphereOptions } from 'lowpoly-sphere';

/** Colours with enough contrast in both the light and the dark theme. */
export const BLUE = '#5b9df0';
export const GOLD = '#ffbe3d';
export const CORAL = '#f2705d';
export const GREEN = '#4fbf8b';
export const VIOLET = '#a48af0';
export const PALE = '#cfdcee';

export const PLANET = {
  frequency: 16,
  relief: 0.12,
  seed: 4,
  ambient: 0.42,
  wrap: 0.2,
  pattern: 'height',
  pitch: 15,
} as const satisfies SphereOptions;

/** The style of diagrams: wrap lighting, with visible edges. */
export const OUTLINED = {
  color: BLUE,
  ambient: 0.62,
  diffuse: 0.44,
  wrap: 0.4,
  edges: 'visible',
  edgeColor: '#10254a99',
} as const satisfies SphereOptions;

export const SIDES = {
  ...OUTLINED,
  pattern: 'sides',
  palette: [CORAL, GREEN, BLUE, VIOLET, '#6fd3e3', GOLD],
} as const satisfies SphereOptions;

export const BEACH_BALL = {
  frequency: 12,
  pattern: 'beachball',
  shading: 'smooth',
  ambient: 0.45,
  diffuse: 0.6,
  wrap: 0.3,
  specular: 0.6,
  shininess: 30,
  palette: ['#f6f3ea', '#2fb872', '#f6f3ea', '#ef4b3f', '#f6f3ea', '#2f7fe8', '#ffc933'],
  yaw: -25,
  pitch: -25,
} as const satisfies SphereOptions;
