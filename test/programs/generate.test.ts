import { expect, test } from 'vitest';
import { compile } from '../../core/language/compile';
import { assertWellFormed } from '../language/well-formed';
import { run } from '../run';
import { generateProgram } from '../../core/check/programs/generate';

const SEEDS = Array.from({ length: 30 }, (_, seed) => seed);

test('a seed decides the program', () => {
  expect(generateProgram(7)).toEqual(generateProgram(7));
  expect(new Set(SEEDS.map((seed) => generateProgram(seed).expected.join())).size).toBe(SEEDS.length);
});

test.each(SEEDS)('program %i compiles cleanly and prints what its model says', (seed) => {
  const { text, expected } = generateProgram(seed);
  const { program, diagnostics } = compile(text);
  expect(diagnostics).toEqual([]);
  assertWellFormed(program!);
  expect(run(text, { collector: 'marksweep' })).toMatchObject({ status: 0, output: expected });
});

test('a few seeds between them use every feature', () => {
  const bodies = SEEDS.map((seed) => generateProgram(seed).text.split('type Walk')[0]).join('\n');
  const calls = 'gc gcEden gcConcurrent gcWait sweep isLive interiorOf ambiguous weakRef softRef phantomRef hash';
  const weak = 'weakHandle releaseHandle tag sample crowd ephemeron chain asObject addFinalizer awaitFinalizers';
  for (const name of `${calls} ${weak} cas pin unpin race track assertLive assertDead destructorCount spawn barrierWait descend`.split(
    ' ',
  )) {
    expect(bodies).toContain(`${name}(`);
  }
  expect(bodies).toMatch(/make\(1\d{3}, /);
  expect(bodies).toMatch(/make\(2, [3-5]\d{3}, /);
});
