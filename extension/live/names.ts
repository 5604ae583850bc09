// Finds names in JavaScript or TypeScript by their look, which is enough to place a label.
const LETTER = String.raw`[\p{ID_Continue}$]`;
const CHAIN = new RegExp(String.raw`#?${LETTER}+(?:\??\.#?${LETTER}+)*`, 'gu');
const STRING_OR_COMMENT = /(['"])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*.*?\*\/|^\s*(?:\/\*|\*).*/g;
const STATEMENT_WORDS = new Set(
  'const let var function class return if else for while do await async new throw try switch debugger'.split(' '),
);

/** The name at a column, with those before it that it is a property of: `a.b` on the `b` of `a.b.c`. */
export function nameAt(line: string, column: number): string | undefined {
  const chain = [...line.matchAll(CHAIN)].find(
    ({ index, 0: text }) => index <= column && column <= index + text.length,
  );
  if (!chain) return undefined;
  const rest = /^[^.?]*/.exec(chain[0].slice(column - chain.index))![0];
  const name = chain[0].slice(0, column - chain.index).replace(/\?$/, '') + rest;
  return STATEMENT_WORDS.has(name) ? undefined : name;
}

/** By name, the index of the line that declares it, or else of the first that mentions it. */
export function linesOfNames(lines: readonly string[]): Map<string, number> {
  const mentions = new Map<string, number>();
  const declarations = new Map<string, number>();
  lines.forEach((line, index) => {
    const code = line.replace(STRING_OR_COMMENT, ' ');
    let previous = '';
    for (const { 0: chain, index: column } of code.matchAll(CHAIN)) {
      const [name] = chain.split(/[.?]/);
      const found = /^(const|let|var|function|class)$/.test(previous) ? declarations : mentions;
      const isProperty = code[column - 1] === '.' && code[column - 2] !== '.';
      if (!isProperty && !found.has(name)) found.set(name, index);
      previous = chain;
    }
  });
  return new Map([...mentions, ...declarations]);
}
