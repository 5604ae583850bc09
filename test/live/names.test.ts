import { expect, test } from 'vitest';
import { linesOfNames, nameAt } from '../../extension/live/names';

test.each([
  ['use(a.b|b.c)', 'a.bb'],
  ['use(|a.b.c)', 'a'],
  ['use(a.b.c|)', 'a.b.c'],
  ['this.#c|ache?.größe', 'this.#cache'],
  ['this.#cache?.grö|ße', 'this.#cache?.größe'],
  ['|const x', undefined],
  ['a = | b', undefined],
])('the name in %s', (marked, name) => expect(nameAt(marked.replace('|', ''), marked.indexOf('|'))).toBe(name));

test('a label goes on the declaration, not on a comment, a string or a property', () => {
  const lines = linesOfNames([
    '// the cache, and its size',
    "log('size', other().size, () => cache);",
    'const cache = new Map();',
    'function grow(size, ...rest) {',
  ]);
  expect(['cache', 'size', 'rest', 'grow'].map((name) => lines.get(name))).toEqual([2, 3, 3, 3]);
});
