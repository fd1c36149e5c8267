// Compares the results of the reader's function with the library's output, and names the mistake.
import type { SphereOptions } from 'lowpoly-sphere';
import { formatValue } from '../editor/frame/format-value.ts';
import type { Scene } from '../renderer/pipeline.ts';
import * as solutions from '../renderer/solutions.ts';
import type { Vec3 } from '../renderer/vector.ts';
import type { CallResult, ExerciseName, ModelSpec } from './messages.ts';

type Arguments<Name extends ExerciseName> = Parameters<solutions.Stages[Name]>;
type Result<Name extends ExerciseName> = ReturnType<solutions.Stages[Name]>;

export interface TestCase<Args = unknown[], Value = unknown> {
  args: Args;
  /** Compares a well-formed result with the library. A string says what differs. */
  check(value: Value): boolean | string;
}

export interface Preview {
  model: ModelSpec;
  /** The library's options for the expected image. */
  options: SphereOptions;
  /** Overrides of the default scene, for both images. */
  scene?: Partial<Scene>;
  /** The library's positions for the dots of `model`. */
  expectedDots?: Vec3[];
  dragTarget?: 'light';
  /** Rasterises both images at this size over this background, instead of drawing paths. */
  raster?: { size: number; background: Vec3 };
}

export interface Exercise<Args = unknown[], Value = unknown> {
  name: ExerciseName;
  /** The body of the starter code. It runs, and draws something wrong. */
  starterBody: string;
  allowsModifiedArguments?: boolean;
  createPreview(): Preview | Promise<Preview>;
  createTestCases(): Promise<TestCase<Args, Value>[]>;
  /** Typical wrong implementations, by the message to show when all results match theirs. */
  mistakes?: Record<string, (args: Args) => unknown>;
}

export const defineExercise = <Name extends ExerciseName>(
  name: Name,
  spec: Omit<Exercise<Arguments<Name>, Result<Name>>, 'name'>,
) => ({ name, ...spec }) as unknown as Exercise;

export interface Verdict {
  isPassed: boolean;
  message: string;
  /** A failing call, with its actual and expected results. */
  example?: { call: string; actual: string; expected: string };
}

/** Compares numbers, booleans and nested arrays, with an absolute `tolerance`. */
export function isClose(a: unknown, b: unknown, tolerance = 1e-3): boolean {
  if (typeof a === 'number' && typeof b === 'number') {
    return Object.is(a, b) || Math.abs(a - b) <= tolerance;
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => isClose(item, b[index], tolerance));
}

const MAX_EXAMPLE_LENGTH = 160;

function formatRounded(value: unknown) {
  const text = (typeof value === 'string' ? JSON.stringify(value) : formatValue(value)).replace(
    /-?\d+(\.\d+)?e-\d+|-?\d+\.\d+/g,
    (number) => `${Number(Number(number).toFixed(3))}`,
  );
  return text.length > MAX_EXAMPLE_LENGTH ? `${text.slice(0, MAX_EXAMPLE_LENGTH)}…` : text;
}

function describeType(value: unknown): string {
  if (!Array.isArray(value)) return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
  if (typeof value[0] === 'number') return `an array of ${value.length} numbers`;
  return `an array, each item ${describeType(value[0])}`;
}

/** Returns whether `value` has the structure of `template`. Only a vector's length is compared. */
function hasSameType(value: unknown, template: unknown, isNested = false): boolean {
  if (!Array.isArray(template)) return value !== null && typeof value === typeof template;
  if (!Array.isArray(value)) return false;
  const hasFixedLength = isNested || typeof template[0] === 'number';
  if (hasFixedLength && value.length !== template.length) return false;
  return value.every((item) => hasSameType(item, template[0], true));
}

const isFiniteDeep = (value: unknown): boolean =>
  Array.isArray(value) ? value.every(isFiniteDeep) : typeof value !== 'number' || isFinite(value);

function findMalformation(value: unknown, expected: unknown) {
  if (value === undefined) return 'The function returned undefined. Is a return statement missing?';
  if (!hasSameType(value, expected)) return `The result must be ${describeType(expected)}.`;
  if (isFiniteDeep(value)) return undefined;
  return (
    'The result contains NaN or Infinity. Look for a division by zero, an undefined value, ' +
    'or an operator such as + or * applied to a whole array.'
  );
}

/** Names the coordinates that are wrong in any case, if others are right in all. */
function describeWrongCoordinates(values: unknown[], expectedValues: unknown[]) {
  const [first] = expectedValues;
  if (!Array.isArray(first) || typeof first[0] !== 'number') return undefined;
  const wrongAxes = ['x', 'y', 'z']
    .slice(0, first.length)
    .filter((_, axis) =>
      values.some((value, i) => !isClose((value as Vec3)[axis], (expectedValues[i] as Vec3)[axis])),
    );
  if (wrongAxes.length === 0 || wrongAxes.length === first.length) return undefined;
  return `Only ${wrongAxes.join(' and ')} ${wrongAxes.length > 1 ? 'are' : 'is'} wrong.`;
}

export function checkResults(
  exercise: Exercise,
  cases: TestCase[],
  results: CallResult[],
): Verdict {
  const solution = solutions[exercise.name] as (...args: unknown[]) => unknown;
  const values = results.map(({ value }) => value);
  const expectedValues = cases.map(({ args }) => solution(...args));
  function createFailure(index: number, message: string): Verdict {
    const expected = expectedValues[index];
    // A list of vertices or faces is unreadable as text, and its order is free.
    if (Array.isArray(expected) && typeof expected[0] === 'object')
      return { isPassed: false, message };
    const call = `${exercise.name}(${cases[index].args.map(formatRounded).join(', ')})`;
    const example = {
      call,
      actual: formatRounded(values[index]),
      expected: formatRounded(expected),
    };
    return { isPassed: false, message, example };
  }

  const malformations = values.map((value, i) => findMalformation(value, expectedValues[i]));
  const outcomes = cases.map((testCase, i) => malformations[i] ?? testCase.check(values[i]));
  const failedIndex = outcomes.findIndex((outcome) => outcome !== true);
  if (failedIndex < 0) {
    const index = results.findIndex(({ hasModifiedArguments }) => hasModifiedArguments);
    if (index < 0 || exercise.allowsModifiedArguments) {
      return { isPassed: true, message: 'Correct: your function matches the library.' };
    }
    const message = 'The results are right, but the function modifies its arguments.';
    return { isPassed: false, message: `${message} Faces share them, so return a new array.` };
  }

  const [mistake] =
    Object.entries(exercise.mistakes ?? {}).find(([, getWrongValue]) =>
      cases.every(({ args }, index) => isClose(values[index], getWrongValue(args))),
    ) ?? [];
  if (mistake) return createFailure(failedIndex, mistake);
  const describedIndex = outcomes.findIndex((outcome) => typeof outcome === 'string');
  if (describedIndex >= 0) return createFailure(describedIndex, `${outcomes[describedIndex]}`);

  const failedCount = outcomes.filter((outcome) => !outcome).length;
  const summary = `${failedCount} of ${cases.length} results differ from the library’s.`;
  const detail =
    exercise.name !== 'resolvePixel' && describeWrongCoordinates(values, expectedValues);
  return createFailure(failedIndex, detail ? `${summary} ${detail}` : summary);
}
