import { expect } from 'vitest';
import { compile } from '../../core/language/compile';
import type { Diagnostic } from '../../core/language/diagnostic';

export function inMain(body: string, definitions = ''): string {
  return `${definitions}\nvoid main() { ${body} }`;
}

/** Checks that a script has exactly one diagnostic for each `«...»` in it: at that place, and with those words. */
export function expectDiagnostics(severity: Diagnostic['severity'], marked: string, ...words: string[]): void {
  const { program, diagnostics } = compile(marked.replace(/[«»]/g, ''));
  const placeOf = (offset: number) => {
    const lines = marked.slice(0, offset).replace(/[«»]/g, '').split('\n');
    return [lines.length, lines.at(-1)!.length + 1];
  };
  const expected = [...marked.matchAll(/«[^»]*»/g)].map((mark, index) => {
    const [[line, column], [endLine, endColumn]] = [placeOf(mark.index), placeOf(mark.index + mark[0].length)];
    return { severity, message: expect.stringContaining(words[index]), span: { line, column, endLine, endColumn } };
  });
  expect(diagnostics).toEqual(expected);
  expect(program === undefined).toBe(severity === 'error');
}

export function expectClean(text: string): void {
  expect(compile(text).diagnostics).toEqual([]);
}
