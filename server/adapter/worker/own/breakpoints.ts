import { NOTHING } from '../../../../core/history/points';
import type { Machine } from '../../../../core/machine/machine';
import { QueryError } from '../../../../core/query/query-error';
import type { OwnFrame } from '../../../own/call-stacks';
import { supervisorOf } from '../../../own/supervisor';
import type { Occasion } from '../breakpoints/trigger';
import { compileExpression } from './expressions';
import { ownFrameAt } from './frames';

/** Undefined unless the file is a source of the run's collector. Its conditions are JavaScript. */
export function onOwnLine(machine: Machine, path: string, line: number): Occasion<OwnFrame> | undefined {
  const sources = supervisorOf(machine)?.code.sources;
  if (!sources?.files.has(path)) return undefined;
  const [statement] = sources.statements
    .filter((each) => each.file.path === path && each.startsLine && each.line >= line)
    .sort((a, b) => a.offset - b.offset);
  if (statement === undefined) throw new QueryError('No function has a statement on this line or after it.');
  const column = statement.file.lines[statement.line - 1].search(/\S/) + 1;
  return {
    watch: { ...NOTHING, events: new Set([statement.event.name]) },
    path,
    span: { line: statement.line, column },
    names: new Map(),
    compile: (text) => ({ read: compileExpression(machine, text) }),
    contextAt: (point) =>
      point.kind === 'event' && point.event === statement.event ? ownFrameAt(machine, point) : undefined,
  };
}
