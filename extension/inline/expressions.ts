interface ExpressionSpan {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A string or comment, which holds no expression, or a name with the fields and simple indexes that follow it. */
const TOKENS = /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*.*?(?:\*\/|$)|\b\d\w*|([A-Za-z_]\w*(?:\.\w+(?:\[\w+\])?)*)/g;
const LINKS = /^\w+|\.\w+(?:\[\w+\])?/g;

/** The access path under a column, as far as the field that is pointed at: `a.b` for the `b` of `a.b.c`. */
export function expressionAt(line: string, column: number): ExpressionSpan | undefined {
  for (const { 1: chain, index: start } of line.matchAll(TOKENS)) {
    if (!chain || column < start || column > start + chain.length) continue;
    for (const link of chain.matchAll(LINKS)) {
      const length = link.index + link[0].length;
      if (column <= start + length) return { text: chain.slice(0, length), start, end: start + length };
    }
  }
  return undefined;
}
