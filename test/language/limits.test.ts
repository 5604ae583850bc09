import { expect, test } from 'vitest';
import { compile } from '../../core/language/compile';
import {
  MAX_ERRORS,
  MAX_NESTING,
  MAX_OPTION_LINES,
  MAX_SCRIPT_CHARACTERS,
  MAX_TERMS,
  MAX_WARNINGS,
} from '../../core/language/limits';
import { inMain } from './marked';

const errorsOf = (text: string) =>
  compile(text)
    .diagnostics.filter(({ severity }) => severity !== 'warning')
    .map(({ message }) => message);

// The body of main is one level, and the parentheses of print another.
const NESTED: Record<string, (depth: number) => string> = {
  parentheses: (depth) => `print(${'('.repeat(depth - 2)}1${')'.repeat(depth - 2)});`,
  calls: (depth) => `print(${'random(1, '.repeat(depth - 2)}1${')'.repeat(depth - 2)});`,
  indices: (depth) => `object o; print(${'o.int['.repeat(depth - 2)}1${']'.repeat(depth - 2)});`,
  blocks: (depth) => `${'if (true) {'.repeat(depth - 1)}${'}'.repeat(depth - 1)}`,
};

test.each(Object.keys(NESTED))('%s nest up to the limit', (name) => {
  expect(errorsOf(inMain(NESTED[name](MAX_NESTING)))).toEqual([]);
  for (const depth of [MAX_NESTING + 1, 20_000]) {
    expect(errorsOf(inMain(NESTED[name](depth)))).toEqual([expect.stringContaining(`${MAX_NESTING} deep`)]);
  }
});

const LONG: Record<string, (terms: number) => string> = {
  sums: (terms) => `print(${'1 + '.repeat(terms - 1)}1);`,
  conjunctions: (terms) => `print(${'true && '.repeat(terms - 1)}true);`,
  prefixes: (terms) => `print(${'!'.repeat(terms - 1)}true);`,
  arguments: (terms) => `print(${'1, '.repeat(terms - 1)}1);`,
};

test.each(Object.keys(LONG))('%s run up to the limit, even at the deepest nesting', (name) => {
  const [open, close] = ['if (true) {', '}'].map((text) => text.repeat(MAX_NESTING - 2));
  expect(errorsOf(inMain(open + LONG[name](MAX_TERMS) + close))).toEqual([]);
  for (const terms of [MAX_TERMS + 1, 20_000]) {
    expect(errorsOf(inMain(LONG[name](terms)))).toEqual([expect.stringContaining(`at most ${MAX_TERMS}`)]);
  }
});

test('a chain of elifs has no limit', () => {
  expect(errorsOf(inMain(`if (false) {} ${'elif (false) {} '.repeat(10_000)}`))).toEqual([]);
});

test('a kind spreads along any number of copies', () => {
  const copies = Array.from({ length: 10_000 }, (_, i) => `int v${i + 1} = v${i};`).join('\n');
  const { program } = compile(inMain(`int v0 = "x"; ${copies}`));
  expect(program!.functions[0].slots[10_000]).toBe('dynamic');
});

test('a script has a largest size', () => {
  const text = inMain('').padEnd(MAX_SCRIPT_CHARACTERS);
  expect(errorsOf(text)).toEqual([]);
  expect(errorsOf(`\uFEFF${text.slice(0, -1)}\r\n`)).toEqual([]);
  expect(errorsOf(`${text} `)).toEqual([expect.stringContaining(`${MAX_SCRIPT_CHARACTERS} characters`)]);
});

test.each(['x = ;\n', 'print(missing);\n'])('errors stop at the limit, with a note: %j', (line) => {
  const errors = errorsOf(inMain(line.repeat(5000)));
  expect(errors).toHaveLength(MAX_ERRORS + 1);
  expect(errors.at(-1)).toContain('more errors');
});

test('warnings stop at the limit, with a note, and the script still compiles', () => {
  const { program, diagnostics } = compile(inMain('print(3 - 2 - 1);'.repeat(MAX_WARNINGS + 50)));
  expect(program).toBeDefined();
  expect(diagnostics.map(({ severity }) => severity)).toEqual([...Array(MAX_WARNINGS).fill('warning'), 'note']);
});

test('option lines stop at the limit', () => {
  const withLines = (count) => compile('option verify;\n'.repeat(count) + inMain(''));
  expect(withLines(MAX_OPTION_LINES).diagnostics).toEqual([]);
  expect(withLines(5000).diagnostics).toMatchObject([
    { message: expect.stringContaining(`${MAX_OPTION_LINES} option lines`), span: { line: MAX_OPTION_LINES + 1 } },
  ]);
});
