import type { Span } from './diagnostic';

/** The text as an editor shows it: no byte-order mark, and one kind of line break. Spans refer to this. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

export const START_OF_TEXT: Span = { line: 1, column: 1, endLine: 1, endColumn: 1 };

export function spanning(first: Span, last: Span): Span {
  return { line: first.line, column: first.column, endLine: last.endLine, endColumn: last.endColumn };
}

export function endOf(span: Span): Span {
  return { line: span.endLine, column: span.endColumn, endLine: span.endLine, endColumn: span.endColumn };
}
