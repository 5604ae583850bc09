// Turns what the client asked for into something to watch. Each function throws a QueryError if it cannot be.
import { NULL } from '../../../../core/heap/address';
import { didYouMean } from '../../../../core/language/checker/spelling';
import type { Span } from '../../../../core/language/diagnostic';
import type { EventKind } from '../../../../core/machine/events';
import type { Frame } from '../../../../core/machine/frames';
import type { Machine } from '../../../../core/machine/machine';
import { fieldsOf, type Subject } from '../../../../core/query/event-fields';
import { namesAtEvent, namesInFrame } from '../../../../core/query/names';
import { QueryError } from '../../../../core/query/query-error';
import { FILTERS } from '../../capabilities';
import type { Debugger } from '../debugger';
import { canonicalPath } from '../script';
import { entranceOf, placeAt } from './places';
import { compileTrigger, type Trigger, type TriggerOptions } from './trigger';

/** Lines and columns count from 1, and the path is canonical. */
interface WantedLine extends TriggerOptions {
  readonly path: string;
  readonly line: number;
  readonly column?: number;
}

/** A name is a function's, or an event's after EVENT_PREFIX. */
export type Wanted = WantedLine | (TriggerOptions & { readonly name: string });

export type Binding =
  | { readonly statements: readonly number[]; readonly span: Span; readonly trigger: Trigger<Frame> }
  | { readonly event: string; readonly trigger: Trigger<Subject> };

export const EVENT_PREFIX = 'gc:';

export function eventKindsOf({ definition }: Machine): EventKind[] {
  return [...FILTERS, ...definition.events];
}

export function bind(state: Debugger, wanted: Wanted): Binding {
  if (state.launched.noDebug) throw new QueryError('The script was started without debugging.');
  if ('line' in wanted) return bindLine(state, wanted);
  const name = wanted.name.trim();
  return name.startsWith(EVENT_PREFIX) ? bindEvent(state, name, wanted) : bindFunction(state, name, wanted);
}

function bindLine({ launched, output }: Debugger, wanted: WantedLine): Binding {
  const { machine, script } = launched;
  const place = placeAt(machine.program, wanted.line, wanted.column);
  if (!isInScript(wanted, script.path)) throw new QueryError('This file is not the script that is running.');
  if (place === undefined) throw new QueryError('There is no statement on this line or after it.');
  const trigger = compileTrigger(wanted, machine, namesInFrame(machine, place.pc), output);
  return { statements: [place.pc], span: place.span, trigger };
}

export function isInScript({ path }: WantedLine, scriptPath: string): boolean {
  return path === canonicalPath(scriptPath);
}

function bindFunction({ launched: { machine }, output }: Debugger, name: string, options: TriggerOptions): Binding {
  const { program } = machine;
  const fn = program.functions.find((candidate) => candidate.name === name.replace(/\(\)$/, ''));
  if (fn === undefined) {
    const isEvent = eventKindsOf(machine).some((kind) => kind.name === name);
    const known = program.functions.map((candidate) => candidate.name);
    const hint = isEvent ? ` For the GC event, write ${EVENT_PREFIX}${name}.` : didYouMean(name, known);
    throw new QueryError(`The script has no function '${name}'.${hint}`);
  }
  const { statements, isEntering } = entranceOf(program, fn);
  const trigger = compileTrigger(options, machine, namesInFrame(machine, statements[0]), output);
  const span = program.code[statements[0]].statement!;
  return { statements, span, trigger: (frame: Frame) => isEntering(frame) && trigger(frame) };
}

function bindEvent({ launched: { machine }, output }: Debugger, name: string, options: TriggerOptions): Binding {
  const [, event, id] = /^\s*([^\s#]+)\s*(?:#(\d+))?$/.exec(name.slice(EVENT_PREFIX.length)) ?? [];
  if (event === undefined)
    throw new QueryError(`Write ${EVENT_PREFIX}NAME, or ${EVENT_PREFIX}NAME #42 for one object.`);
  const known = eventKindsOf(machine).map((kind) => kind.name);
  if (!known.includes(event))
    throw new QueryError(`${machine.definition.name} has no event '${event}'. Its events are ${known.join(', ')}.`);
  const trigger = compileTrigger(options, machine, namesAtEvent(machine, event), output);
  if (id === undefined) return { event, trigger };
  if (!fieldsOf(event).includes('id'))
    throw new QueryError(`'${event}' is not about an object, so it takes no #${id}.`);
  const isAbout = ({ cell = NULL }: Subject): boolean => machine.identities!.idAt(cell) === Number(id);
  return { event, trigger: (subject: Subject) => isAbout(subject) && trigger(subject) };
}
