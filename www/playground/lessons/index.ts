import type { SphereOptions } from 'lowpoly-sphere';
import type { ExerciseName } from '../exercises/messages.ts';
import type { MountFigure } from '../figure/figure.ts';
import { BEACH_BALL, CORAL, GOLD, GREEN, OUTLINED, SIDES, VIOLET } from '../sphere-styles.ts';

export interface Lesson {
  /** The lesson's URL fragment, and the base name of its files. */
  slug: string;
  title: string;
  summary: string;
  thumbnail: SphereOptions;
  /** The names of its exercises, in the order of its `::exercise` directives. */
  exercises: ExerciseName[];
  load(): Promise<{ html: string; figures: Record<string, MountFigure> }>;
}

export const lessons: Lesson[] = [
  {
    slug: 'corners',
    title: 'The icosahedron',
    summary: 'Three golden rectangles give twelve vertices and twenty faces.',
    thumbnail: { ...OUTLINED, frequency: 1, scaffold: true, opacity: 0.2, edgeColor: '#7c8ba3' },
    exercises: ['createIcosahedronVertices'],
    load: () => import('./corners.ts'),
  },
  {
    slug: 'subdivide',
    title: 'Subdivision',
    summary: 'Split the faces, then project them onto the sphere.',
    thumbnail: { ...OUTLINED, frequency: 4, roundness: 0 },
    exercises: ['subdivideTriangle'],
    load: () => import('./subdivide.ts'),
  },
  {
    slug: 'frequency',
    title: 'Any frequency',
    summary: 'Unfold the polyhedron, and every vertex index is a formula.',
    thumbnail: { ...OUTLINED, shape: 'octasphere', frequency: 5, color: GREEN },
    exercises: ['normalize'],
    load: () => import('./frequency.ts'),
  },
  {
    slug: 'spacing',
    title: 'Even spacing',
    summary: 'Why triangles differ in size, and how slerp evens them out.',
    thumbnail: { ...OUTLINED, frequency: 6, method: 'projected', color: CORAL },
    exercises: ['slerp'],
    load: () => import('./spacing.ts'),
  },
  {
    slug: 'shapes',
    title: 'Other spheres',
    summary: 'The cube sphere, the UV sphere and the Goldberg polyhedron.',
    thumbnail: { ...OUTLINED, shape: 'hexsphere', frequency: 3, color: GOLD },
    exercises: ['sphericalToCartesian'],
    load: () => import('./shapes.ts'),
  },
  {
    slug: 'camera',
    title: 'The camera',
    summary: 'Rotation matrices and perspective projection.',
    thumbnail: { ...SIDES, shape: 'box', yaw: -32, pitch: 24, cameraDistance: 2.5 },
    exercises: ['rotatePoint', 'projectPoint'],
    load: () => import('./camera.ts'),
  },
  {
    slug: 'painter',
    title: 'Hidden surfaces',
    summary: 'Normals, back-face culling and the painter’s algorithm.',
    thumbnail: { ...OUTLINED, frequency: 2, opacity: 0.5, color: VIOLET, edges: 'all' },
    exercises: ['computeNormal', 'isFrontFacing', 'sortByDepth'],
    load: () => import('./painter.ts'),
  },
  {
    slug: 'light',
    title: 'Diffuse light',
    summary: 'Lambert’s law: one dot product turns a disc into a sphere.',
    thumbnail: { frequency: 3, color: GOLD, ambient: 0.35, diffuse: 0.75, lightAzimuth: 55 },
    exercises: ['computeBrightness', 'getLightPosition'],
    load: () => import('./light.ts'),
  },
  {
    slug: 'shading',
    title: 'Phong shading',
    summary: 'Per-pixel normals, specular highlights and procedural textures.',
    thumbnail: BEACH_BALL,
    exercises: ['computeHighlight'],
    load: () => import('./shading.ts'),
  },
  {
    slug: 'speed',
    title: 'Rasterisation',
    summary: 'Coverage, scanlines, caching and a Web Worker.',
    thumbnail: { frequency: 8, pattern: 'position' },
    exercises: ['resolvePixel'],
    load: () => import('./speed.ts'),
  },
  {
    slug: 'terrain',
    title: 'Terrain',
    summary: 'Fractal noise, contours, terraces and an exact drawing order.',
    thumbnail: { preset: 'terraced', frequency: 8, terraces: 5, atmosphere: 0 },
    exercises: ['findCrossing'],
    load: () => import('./terrain.ts'),
  },
  {
    slug: 'globe',
    title: 'The globe',
    summary: 'Latitude and longitude, maps, great circles and labels.',
    thumbnail: { preset: 'earth', frequency: 20, atmosphere: 0, yaw: -15 },
    exercises: ['locationToDirection'],
    load: () => import('./globe.ts'),
  },
];

export const EXERCISE_NAMES = lessons.flatMap(({ exercises }) => exercises);
