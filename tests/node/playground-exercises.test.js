// Every solution passes its check, and typical wrong answers fail with the message that names them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { readFunctions } from '../../scripts/playground/readable-source.ts';
import { importPlayground } from '../support/playground.js';

const { EXERCISES, getStarterCode } = await importPlayground('exercises/index.ts');
const { checkResults } = await importPlayground('exercises/check.ts');
const { executeRequest } = await importPlayground('exercises/execute.ts');
const { lessons } = await importPlayground('lessons/index.ts');
const globals = {
  ...(await importPlayground('renderer/vector.ts')),
  ...(await importPlayground('renderer/solutions.ts')),
};
const SOLUTIONS = await readFunctions('www/playground/renderer/solutions.ts');

/**
 * Edits of each solution, as `[search, replacement, expected]`. `expected` matches the message of
 * a wrong answer, and is `true` for another right one.
 */
const EDITS = {
  createIcosahedronVertices: [
    ['(1 + Math.sqrt(5)) / 2', '1.5', /aspect ratio is 1\.500/],
    ['(1 + Math.sqrt(5)) / 2', '1 + Math.sqrt(5) / 2', /aspect ratio is 2\.118/],
    ['vertices.push([long, 0, short]);', '', /You returned 8/],
    ['[long, 0, short]', '[short, 0, long]', /do not interlock/],
    ['[phi, -phi]', '[phi, phi]', /Two vertices are the same/],
    ['[long, 0, short]', '[long, 1, short]', /equally far/],
    ['return vertices', 'return vertices.flat()', /each item an array of 3 numbers/],
    ['return vertices', 'return vertices.map(([x, y, z]) => [y, x, z]).map(normalize)', true],
    ['(1 + Math.sqrt(5)) / 2', '1.618', true],
  ],
  subdivideTriangle: [
    ['[ab, bc, ca]', '[ab, ca, bc]', /winding of triangle 3 is reversed/],
    ['[ab, bc, ca],', '', /middle triangle/],
    [/, 0\.5\)/g, ', 1)', /half of the sum/],
    [/scale\((add\(., .\)), 0\.5\)/g, 'normalize($1)', /are normalised/],
    ['scale(add(a, b), 0.5)', 'lerp(a, b, 0.3)', /not the midpoint/],
    ['scale(add(a, b), 0.5)', '(a + b) / 2', /must be an array/],
    ['[a, ab, ca]', '[a, ab, bc]', /leave a gap/],
    ['[a, ab, ca]', '[ca, a, ab]', true],
  ],
  normalize: [
    ['length(vector)', 'dot(vector, vector)', /squared length/],
    ['1 / length(vector)', 'length(vector)', /multiplies by the length/],
    ['length(vector)', 'vector.length', /direction is right, but the length is 0\.\d+/],
    ['length(vector)', 'Math.hypot(vector)', /NaN/],
    ['return scale', 'scale', /return statement/],
    [/return .*/, 'return Object.assign(vector, scale(vector, 1 / length(vector)))', /modifies/],
    [/return (.*);/, 'return Float32Array.from($1)', true],
  ],
  slerp: [
    [/return .*/, 'return lerp(a, b, t)', /on the chord/],
    [/return .*/, 'return normalize(lerp(a, b, t))', /nlerp/],
    ['Math.acos(dot(a, b))', 'dot(a, b)', /Apply Math\.acos/],
    [/ \/ Math\.sin\(angle\)/g, '', /Divide by sin/],
    ['scale(a, weightA), scale(b, weightB)', 'scale(b, weightA), scale(a, weightB)', /b to a/],
  ],
  sphericalToCartesian: [
    ['[x, Math.cos(theta), z]', '[z, Math.cos(theta), x]', /x and z are swapped/],
    ['[x, Math.cos(theta), z]', '[z, x, Math.cos(theta)]', /z up/],
    ['= Math.sin(theta)', '= 1', /Every ring has radius 1/],
    ['Math.cos(theta)', '-Math.cos(theta)', /Only y is wrong/],
    ['[x, Math.cos(theta), z]', '{ x, y: Math.cos(theta), z }', /an array of 3 numbers/],
  ],
  rotatePoint: [
    ['[x1, y2, z2]', '[x1, y, z1]', /Now apply pitch/],
    [/sin\(yaw\)/g, 'sin(-yaw)', /Yaw is reversed/],
    [/sin\(pitch\)/g, 'sin(-pitch)', /Pitch is reversed/],
    [/z1 \*/g, 'z *', /original z/],
    ['- x *', '- x1 *', /new x/],
    [/\((yaw|pitch)\)/g, '(($1 * Math.PI) / 180)', /already in radians/],
  ],
  projectPoint: [
    ['- s * y', '+ s * y', /upside down/],
    ['(distance - z)', 'distance', /orthographic/],
    ['distance - z', 'distance + z', /Near points shrink/],
    ['distance - z', 'z - distance', /rotated by 180/],
    ['height / 2', 'width / 2', /Only y is wrong/],
  ],
  computeNormal: [
    ['subtract(b, a), subtract(c, a)', 'subtract(c, a), subtract(b, a)', /winding were reversed/],
    ['normalize(cross', '(cross', /length is not 1/],
    ['subtract(b, a), subtract(c, a)', 'a, b', /two positions/],
    [/cross\(.*\)\)/, 'add(a, add(b, c)))', /direction from the origin/],
    ['subtract(c, a)', 'subtract(c, b)', true],
  ],
  isFrontFacing: [
    ['> 0', '< 0', /keeps the back faces/],
    ['subtract(eye, point)', 'eye', /orthographic/],
    [' > 0', '', /must be a boolean/],
  ],
  sortByDepth: [
    ['a.center[2] - b.center[2]', 'b.center[2] - a.center[2]', /order is reversed/],
    ['a.center[2] - b.center[2]', 'a.center[2] > b.center[2]', /not a boolean/],
    [/\[2\]/g, '[1]', /\d+% of the pixels/],
    ['faces.toSorted', 'faces.slice(1).toSorted', /each exactly once/],
    [/(.)\.center\[2\]/g, 'Math.sign($1.center[2])', /\d+% of the pixels/],
    ['toSorted', 'sort', true],
    [/(.)\.center\[2\]/g, '(-length(subtract($1.center, [0, 0, 6])))', true],
  ],
  computeBrightness: [
    ['Math.max(0, ', '(', /Clamp N · L at 0\.$/],
    ['Math.min(1, ', '(', /exceeds 1/],
    ['Math.max(0, ', 'Math.abs(', /far side is lit/],
    ['ambient + ', '', /ambient term is missing/],
  ],
  getLightPosition: [
    ['distance * Math.cos(elevation)', 'distance', /drifts off its sphere/],
    [/distance \* /g, '', /multiply by the distance/],
    [/\[x, (.*), z\]/, '[z, $1, x]', /x and z are swapped/],
    ['distance * Math.sin', '-distance * Math.sin', /Only y is wrong/],
  ],
  computeHighlight: [
    ['Math.max(0, ', '(', /even power/],
    [' ** shininess', '', /too wide/],
    ['** shininess', '^ shininess', /exclusive or/],
    ['subtract(along, toLight)', 'subtract(toLight, along)', /into the surface/],
    ['2 * dot', 'dot', /factor 2/],
    ['reflected, toEye', 'normal, normalize(add(toLight, toEye))', /Blinn/],
  ],
  resolvePixel: [
    [/return .*/, 'return sum', /background is missing/],
    ['1 - totalCoverage', '1', /whole background/],
    [
      /return .*/,
      'return fragments.reduce((pixel, f) => lerp(pixel, f.color, f.coverage), background)',
      /source-over/,
    ],
  ],
  findCrossing: [
    ['lerp(a, b, t)', 'lerp(b, a, t)', /measures t from b/],
    ['level - heightA', 'heightA - level', /wrong sign/],
    ['level - heightA', '-heightA', /Use level/],
    ['level - heightA', 'level', /start from heightA/],
    ['lerp(a, b, t)', 'lerp(a, b, 0.5)', /midpoint/],
  ],
  locationToDirection: [
    [/ \* Math\.PI\) \/ 180/g, ')', /in degrees/],
    ['[x, Math', '[-x, Math', /mirrored/],
    [/\[x, (.*), z\]/, '[z, $1, x]', /x and z are swapped/],
    ['(latitude *', '((90 - latitude) *', /polar angle/],
  ],
};

test('the lessons have every exercise in the order of the solutions', () => {
  for (const { slug, exercises } of lessons) {
    const markdown = readFileSync(`www/playground/lessons/${slug}.md`, 'utf8');
    const names = [...markdown.matchAll(/^::exercise (\w+) \S/gm)].map(([, name]) => name);
    assert.deepEqual(names, exercises, slug);
  }
  assert.deepEqual(
    lessons.flatMap(({ exercises }) => exercises),
    EXERCISES.map(({ name }) => name),
  );
  assert.deepEqual(
    Object.keys(SOLUTIONS),
    EXERCISES.map(({ name }) => name),
  );
});

for (const exercise of EXERCISES) {
  const { name } = exercise;
  describe(name, async () => {
    const cases = await exercise.createTestCases();
    function checkCode(code) {
      const evaluate = new Function(...Object.keys(globals), `{${code}\nreturn ${name}}`);
      const request = { kind: 'call', argumentLists: cases.map(({ args }) => args) };
      const results = executeRequest(name, evaluate(...Object.values(globals)), request);
      return checkResults(exercise, cases, results);
    }

    test('the solution passes and the starter code fails', () => {
      const verdict = checkCode(SOLUTIONS[name]);
      assert.ok(verdict.isPassed, JSON.stringify(verdict));
      assert.equal(checkCode(getStarterCode(exercise)).isPassed, false);
    });

    test('wrong answers get the message that names the mistake', () => {
      for (const [search, replacement, expected] of EDITS[name]) {
        const bodyStart = SOLUTIONS[name].indexOf(') {\n');
        const body = SOLUTIONS[name].slice(bodyStart).replace(search, replacement);
        const code = SOLUTIONS[name].slice(0, bodyStart) + body;
        assert.notEqual(code, SOLUTIONS[name], `${search} is not in the solution`);
        const { isPassed, message } = checkCode(code);
        assert.equal(isPassed, expected === true, `${replacement}: ${message}`);
        if (!isPassed) assert.match(message, expected, replacement);
      }
    });
  });
}
