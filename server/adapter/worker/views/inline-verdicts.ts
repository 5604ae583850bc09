import { hex } from '../../../../core/heap/address';
import type { Variable } from '../../../../core/language/bytecode';
import type { Span } from '../../../../core/language/diagnostic';
import { Frame, type Value } from '../../../../core/machine/frames';
import { readGlobal } from '../../../../core/machine/roots';
import { fromScript } from '../../../../core/query/values';
import type { InlineVerdict } from '../../../../protocol/adapter';
import type { Stop } from '../stop';
import { isCleared, targetOf, verdictOf } from './targets';

export function inlineVerdicts(stop: Stop, chosen: Frame): InlineVerdict[] {
  const { program, memory } = stop.machine;
  const locals = framesToShow(stop, chosen).flatMap((frame) =>
    frame.fn.variables.map((variable, slot) => {
      const { line } = program.code[frame.pc].span;
      // The assignment on the frame's own line has yet to happen.
      const assignment = variable.assignments.findLast((span) => span.line < line);
      return verdictFor(stop, variable, frame.read(slot), assignment ?? variable.span);
    }),
  );
  const globals = program.globals.map((global, index) =>
    verdictFor(stop, global, readGlobal(program, memory, index), global.span),
  );
  return [...locals, ...globals].filter((verdict) => verdict !== undefined);
}

/** One frame for each function that is active: `chosen`, else the innermost, with `chosen`'s thread first. */
function framesToShow(stop: Stop, chosen: Frame): Frame[] {
  const { program, scheduler } = stop.machine;
  const frames = new Map([[program.code[chosen.pc].owner, chosen]]);
  for (const thread of new Set([chosen.thread, ...scheduler.scriptThreads.members])) {
    for (const start of stop.frameStarts(thread)) {
      const { owner } = program.code[thread.stack.items[start]];
      if (!frames.has(owner)) frames.set(owner, new Frame(program, thread, start));
    }
  }
  return [...frames.values()];
}

function verdictFor(stop: Stop, { name, scope }: Variable, value: Value, at: Span): InlineVerdict | undefined {
  const target = targetOf(stop, fromScript(stop.machine, value));
  if (target === undefined) return undefined;
  const { cell, object, freedId } = target;
  const freed = freedId !== undefined;
  if (cell === undefined && !freed) return undefined;
  const { live, brief } = verdictOf(stop, target);
  const isOwnCell = cell !== undefined && !(freed && stop.inspector.objectAt(cell.address));
  return {
    path: stop.path,
    variable: name,
    line: at.line,
    column: at.column,
    scope: { firstLine: scope.line, lastLine: scope.endLine },
    cell: hex(cell?.address ?? target.address),
    block: hex(cell?.block.address ?? target.address),
    state: isOwnCell ? cell.block.cellState(cell.index) : 'free',
    live,
    object: freed ? `#${freedId}` : (object?.label ?? hex(target.address)),
    brief,
    ...(freed && { freed }),
    ...(isCleared(target) && { cleared: true }),
  };
}
