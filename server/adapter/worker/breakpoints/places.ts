// Finds the statements at which line and function breakpoints stop.
import { Op, type Program, type ScriptFunction } from '../../../../core/language/bytecode';
import type { Span } from '../../../../core/language/diagnostic';
import type { Frame } from '../../../../core/machine/frames';

export interface Place {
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

export interface Entrance {
  /** The first is the function's first statement. */
  readonly statements: readonly number[];
  /** Must be told of every arrival at one of them. */
  isEntering(frame: Frame): boolean;
}

/** If a function starts with a loop, each round comes back to its first statement. Watching the body tells which. */
export function entranceOf(program: Program, fn: ScriptFunction): Entrance {
  const { code } = program;
  const all = statementsOf(program, fn);
  const loop = code.findIndex(({ op, imm }) => op === Op.Loop && imm === all[0]);
  if (loop < 0) return { statements: all.slice(0, 1), isEntering: () => true };

  const statements = all.filter((pc) => pc < loop);
  const returns = new Set(
    statements.filter((pc, index) => code.slice(pc, statements[index + 1] ?? loop).some(({ op }) => op === Op.Return)),
  );
  const inBody = new Set<string>();
  return {
    statements,
    isEntering({ thread, start, pc }) {
      const activation = `${thread.id} ${start}`;
      if (pc === all[0]) return !inBody.delete(activation);
      if (returns.has(pc)) inBody.delete(activation);
      else inBody.add(activation);
      return false;
    },
  };
}
