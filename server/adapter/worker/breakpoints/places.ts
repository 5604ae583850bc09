// Finds the statements at which line and function breakpoints stop.
import type { Program, ScriptFunction } from '../../../../core/language/bytecode';
import type { Span } from '../../../../core/language/diagnostic';

interface Place {
  readonly pc: number;
  readonly span: Span;
}

export function statementsOf({ code }: Program, { entry, end }: ScriptFunction): number[] {
  return Array.from({ length: end - entry }, (_, index) => entry + index).filter((pc) => code[pc].statement);
}

/** In text order. */
export function placesOf({ code }: Program): Place[] {
  return code
    .flatMap(({ statement }, pc) => (statement ? [{ pc, span: statement }] : []))
    .sort((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
}

/** The statement that the column of the line is in or before; failing that, the first on a later line. */
export function placeAt(program: Program, line: number, column = 0): Place | undefined {
  const places = placesOf(program);
  const onLine = places.filter(({ span }) => span.line === line);
  return onLine.findLast(({ span }) => span.column <= column) ?? places.find(({ span }) => span.line >= line);
}
