import { expect, test } from 'vitest';
import { formatDiagnostic } from '../../core/language/format-diagnostic';

function format(text: string, line: number, column: number, endColumn: number, endLine = line): string[] {
  const span = { line, column, endLine, endColumn };
  return formatDiagnostic('a.gcs', text, { severity: 'error', message: 'Wrong.', span }).split('\n');
}

test('gives the place, the line and a caret', () => {
  expect(format('one\nx = oops;\nthree', 2, 5, 9)).toEqual(['a.gcs:2:5: error: Wrong.', 'x = oops;', '    ^~~~']);
});

test.each([
  ['tabs', '\tx =\toops;', 6, '    x =    oops;', 11],
  ['CRLF and a byte-order mark', '\uFEFFx = oops;\r\nnext', 5, 'x = oops;', 4],
  ['double-width characters', '"漢字😀" oops', 8, '"漢字😀" oops', 9],
  ['combining accents', '"e\u0301" oops', 6, '"e\u0301" oops', 4],
  ['control characters', '"\u001b[2J" oops', 8, '" [2J" oops', 7],
])('lines the caret up despite %s', (_, text, column, shown, indent) => {
  expect(format(text, 1, column, column + 4).slice(1)).toEqual([shown, `${' '.repeat(indent)}^~~~`]);
});

test('shows only the neighbourhood on a wide line', () => {
  const [, shown, caret] = format(`${'a'.repeat(5000)}oops${'z'.repeat(5000)}`, 1, 5001, 5005);
  expect(shown).toMatch(/^\.\.\.a+oopsz+\.\.\.$/);
  expect(shown.length).toBeLessThan(120);
  expect(caret.indexOf('^')).toBe(shown.indexOf('oops'));
});

test('marks a span of several lines to the end of its first', () => {
  expect(format('f(1,\n2)', 1, 3, 2, 2)[2]).toBe('  ^~');
});

test('points just past the end of a line', () => {
  expect(format('x = 1', 1, 6, 6)[2]).toBe('     ^');
});
