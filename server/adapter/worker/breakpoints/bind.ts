// Turns what the client asked for into something to watch. Each function throws a QueryError if it cannot be.
import { NULL } from '../../../../core/heap/address';
import { NOTHING, type Point, type Sieve, type SievedWatch } from '../../../../core/history/points';
import { didYouMean } from '../../../../core/language/checker/spelling';
import { type EventKind, eventName } from '../../../../core/machine/events';
import { type Frame, topFrame } from '../../../../core/machine/frames';
import type { Machine } from '../../../../core/machine/machine';
import { fieldsOf, type Subject } from '../../../../core/query/event-fields';
import { namesAtEvent, namesInFrame } from '../../../../core/query/names';
import { QueryError } from '../../../../core/query/query-error';
import { FILTERS, VIOLATION } from '../../capabilities';
import type { Debugger } from '../debugger';
import { onOwnLine } from '../own/breakpoints';
import { canonicalPath } from '../script';
import { placeAt, statementsOf } from './places';
import { EVENT_PREFIX, ForAnotherRun, onThing, THINGS, withinRun } from './things/names';
import { type Occasion, Trigger, type TriggerOptions } from './trigger';

/** Lines and columns count from 1, and the path is canonical. */
interface WantedLine extends TriggerOptions {
  readonly path: string;
  readonly line: number;
  readonly column?: number;
}

/** A name is a function's, or an event's or a thing's after EVENT_PREFIX. */
export type Wanted = WantedLine | (TriggerOptions & { readonly name: string });

export function eventKindsOf({ definition }: Machine): EventKind[] {
  return [...FILTERS, ...definition.events];
}

export function bind(state: Debugger, wanted: Wanted): Trigger {
  const { machine, noDebug, script } = state.launched;
  if (noDebug) throw new QueryError('The script was started without debugging.');
  const occasion =
    'line' in wanted
      ? (onOwnLine(machine, wanted.path, wanted.line) ?? onLine(machine, wanted, script.path))
      : occasionNamed(machine, script.path, wanted.name);
  return new Trigger<unknown>(occasion, wanted, machine);
}

export function occasionNamed(machine: Machine, scriptPath: string, text: string): Occasion<unknown> {
  if (!text.trim().startsWith(EVENT_PREFIX)) return onFunction(machine, text.trim());
  const name = withinRun(machine, scriptPath, text.trim());
  return onThing(machine, name) ?? onEvent(machine, name);
}

export function onStatement(machine: Machine, pc: number): Occasion<Frame> {
  const { program } = machine;
  const watch = { ...NOTHING, statements: new Set([pc]) };
  return {
    watch,
    sieved: (holds) => ({ ...watch, statementSieves: new Map([[pc, (thread) => holds(topFrame(program, thread))]]) }),
    span: program.code[pc].statement,
    names: namesInFrame(machine, pc),
    contextAt: (point) => (point.kind === 'statement' && point.pc === pc ? topFrame(program, point.thread) : undefined),
  };
}

function onLine(machine: Machine, wanted: WantedLine, scriptPath: string): Occasion<Frame> {
  const place = placeAt(machine.program, wanted.line, wanted.column);
  if (wanted.path !== canonicalPath(scriptPath))
    throw new ForAnotherRun('This file is not the script that is running.');
  if (place === undefined) throw new QueryError('There is no statement on this line or after it.');
  return onStatement(machine, place.pc);
}

function onFunction(machine: Machine, name: string): Occasion<Frame> {
  const { program } = machine;
  const fn = program.functions.find((candidate) => candidate.name === name.replace(/\(\)$/, ''));
  if (fn === undefined) {
    const isEvent = eventKindsOf(machine).some((kind) => kind.name === name);
    const known = program.functions.map((candidate) => candidate.name);
    const hint = isEvent ? ` For the GC event, write ${EVENT_PREFIX}${name}.` : didYouMean(name, known);
    throw new QueryError(`The script has no function '${name}'.${hint}`);
  }
  return onStatement(machine, statementsOf(program, fn)[0]);
}

function onEvent(machine: Machine, name: string): Occasion<Subject> {
  const [, event, id] = /^\s*([^\s#]+)\s*(?:#(\d+))?$/.exec(name.slice(EVENT_PREFIX.length)) ?? [];
  if (event === undefined)
    throw new QueryError(`Write ${EVENT_PREFIX}NAME, or ${EVENT_PREFIX}NAME #42 for one object.`);
  const known = eventKindsOf(machine).map((kind) => kind.name);
  if (!known.includes(event)) {
    const choices = `Its events are ${known.join(', ')}. For one thing there are ${Object.keys(THINGS).join(', ')}.`;
    throw new QueryError(`${machine.definition.name} has no event '${event}'. ${choices}`);
  }
  if (id !== undefined && !fieldsOf(event).includes('id'))
    throw new QueryError(`'${event}' is not about an object, so it takes no #${id}.`);
  const subjectAt = (point: Point): Subject | undefined => {
    if (point.kind === 'event') return eventName(point.event) === event ? point.event : undefined;
    const failure = machine.outcome?.failure;
    return event === VIOLATION && failure?.kind === 'violation' ? failure : undefined;
  };
  const isAboutIt = ({ cell = NULL }: Subject): boolean => machine.identities!.idAt(cell) === Number(id);
  const watch = { ...NOTHING, events: new Set(event === VIOLATION ? [] : [event]) };
  const sieved = (holds: Sieve<Subject>): SievedWatch => ({ ...watch, eventSieves: new Map([[event, holds]]) });
  return {
    watch: id === undefined ? watch : sieved(isAboutIt),
    sieved,
    names: namesAtEvent(machine, event),
    contextAt(point) {
      const subject = subjectAt(point);
      return subject && (id === undefined || isAboutIt(subject)) ? subject : undefined;
    },
  };
}
