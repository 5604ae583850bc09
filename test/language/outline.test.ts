import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../core/language/checker/checker';
import { compile } from '../../core/language/compile';
import { Outline } from '../../core/language/outline/outline';
import { planRename, RenameRefusal } from '../../core/language/outline/rename';
import { Reporter } from '../../core/language/reporter';
import { parse } from '../../core/language/syntax/parser';
import { generateProgram } from '../../core/check/programs/generate';

const filesIn = (folder: string) => {
  const url = new URL(`../../${folder}/`, import.meta.url);
  const names = fs.readdirSync(url).filter((name) => /\.(gcs|script)$/.test(name));
  return names.map((name) => fs.readFileSync(new URL(name, url), 'utf8'));
};

/** One name in every namespace at once, and each rule by which one hides another. */
const TANGLE = `int n = 1;
type Early { Late n; int Early; }
void reseed(int n) intrinsic class "org.mmtk.harness.lang.Intrinsics" method "setRandomSeed" signature ("int");
int sweep(Early track) { return track.Early + n; }
void n(object n) { }
void main() {
  int Late = n;
  int Early = 2;
  if (true) { Early
    n = alloc((Early)); n.
    Early = hash(alloc(Late, Early)); addFinalizer(n, n); spawn(n, n); n(n); print(sweep(n)); }
  else { word n = ambiguous(Late); }
  reseed(n); expect(OutOfMemory);
}
destructible type Late { int n; }
type tracker { tracker n; }`;

const SCRIPTS = [
  TANGLE,
  ...filesIn('examples'),
  ...filesIn('bench/workloads'),
  ...Array.from({ length: 12 }, (_, seed) => generateProgram(seed).text),
];
const placeOf = ({ span }) => `${span.line}:${span.column}`;

test('every name stands for what the checker says it does', () => {
  for (const text of SCRIPTS) {
    const reporter = new Reporter();
    const { symbols } = check(parse(text, reporter), reporter);
    expect(reporter.inTextOrder().filter(({ severity }) => severity === 'error')).toEqual([]);
    const found = new Map([...new Outline(text).mentions].map(([token, { target }]) => [placeOf(token), target]));
    const declaration = (symbol) =>
      symbol.symbol === 'type'
        ? symbol.record?.definition.name
        : (symbol.definition?.name ?? symbol.declaredAs ?? symbol.name);
    const pairs = (look) => [...symbols].map(([name, symbol]) => [placeOf(name), look(name, symbol)]);
    expect(pairs((name) => found.get(placeOf(name))?.name.span)).toEqual(
      pairs((_, symbol) => declaration(symbol)?.span),
    );
  }
});

test('a rename that is allowed leaves the same bytecode', () => {
  const outline = new Outline(TANGLE);
  const codeOf = (text) =>
    compile(text).program?.code.map((instruction) => ({ ...instruction, span: 0, statement: 0 }));
  const names = [
    'fresh',
    'n',
    'Early',
    'Late',
    'track',
    'sweep',
    'gc',
    'word',
    'ambiguous',
    'addFinalizer',
    'main',
    'int',
  ];
  const outcomes = { allowed: 0, refused: 0 };
  for (const declared of outline.definitions.flatMap((definition) => [definition, ...definition.children])) {
    for (const name of declared.name.image === 'main' ? [] : names) {
      try {
        const renamed = planRename(outline, declared, name).reduceRight(
          (text, { token: { startOffset: at, image } }) => text.slice(0, at) + name + text.slice(at + image.length),
          TANGLE,
        );
        expect(codeOf(renamed), renamed).toEqual(codeOf(TANGLE));
        outcomes.allowed++;
      } catch (error) {
        if (!(error instanceof RenameRefusal) || name === 'fresh') throw error;
        outcomes.refused++;
      }
    }
  }
  expect(Math.min(outcomes.allowed, outcomes.refused)).toBeGreaterThan(30);
});

test('whatever is cut out of a script, each declaration still encloses its name and its children', () => {
  const cut = fc.tuple(fc.constantFrom(...SCRIPTS.slice(0, 20)), fc.nat(), fc.nat(200));
  const property = fc.property(cut, ([text, at, length]) => {
    const start = at % text.length;
    for (const definition of new Outline(text.slice(0, start) + text.slice(start + length)).definitions) {
      for (const { name, start, end } of [definition, ...definition.children]) {
        const places = [
          definition.start,
          start,
          name.startOffset,
          name.startOffset + name.image.length,
          end,
          definition.end,
        ];
        expect(places).toEqual(places.toSorted((a, b) => a - b));
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});
