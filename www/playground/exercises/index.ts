import solutions from 'functions:../renderer/solutions.ts';
import type { Exercise } from './check.ts';
import { GEOMETRY_EXERCISES } from './geometry.ts';
import { PLANET_EXERCISES } from './planet.ts';
import { SHADING_EXERCISES } from './shading.ts';
import { VIEW_EXERCISES } from './view.ts';

export const EXERCISES = [
  ...GEOMETRY_EXERCISES,
  ...VIEW_EXERCISES,
  ...SHADING_EXERCISES,
  ...PLANET_EXERCISES,
];

export function getExercise(name: string | undefined) {
  const exercise = EXERCISES.find((candidate) => candidate.name === name);
  if (!exercise) throw new Error(`Unknown exercise: ${name}`);
  return exercise;
}

/** Returns the solution's doc comment and signature around the exercise's starter body. */
export function getStarterCode({ name, starterBody }: Exercise) {
  const [header] = solutions[name].split(/(?<=\) \{\n)/);
  return `${header}${starterBody.replace(/^/gm, '  ')}\n}\n`;
}
