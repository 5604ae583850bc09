// Why a run has stopped, in words, and on which thread the editor should show it.
import { hex, NULL } from '../../../core/heap/address';
import { BOUNDARY, type Point } from '../../../core/history/points';
import { ObjectInfo } from '../../../core/inspect/object-info';
import { eventName, type GcEvent, type SteppedEvent, type StoreEvent } from '../../../core/machine/events';
import type { Failure } from '../../../core/machine/failure';
import type { Machine } from '../../../core/machine/machine';
import type { Step } from '../../../core/machine/steps';
import type { ScriptThread } from '../../../core/machine/threads';
import { CELL_FIELDS, RUN_FIELDS } from '../../../core/query/event-fields';
import type { Blame } from '../../../core/verify/cause/find-cause';
import { handleName } from '../../../core/weak/handles';
import { isStatementEvent } from '../../own/call-stacks';
import { describeStore, WRITTEN } from './breakpoints/things/stores';
import { reportOf } from './breakpoints/things/thing';
import type { Hit, Report } from './breakpoints/trigger';
import type { Goal } from './goals';
import type { Arrival } from './journeys';
import { ownFramesOf } from './own/frames';

export interface Cause {
  /** DAP's. Editors open a red widget for `exception`, so only a failure has that. */
  readonly reason: string;
  /** A few words, for the call stack's heading. */
  readonly description: string;
  /** A sentence, for the panels. */
  readonly sentence: string;
  readonly thread: number;
  readonly hits?: readonly Hit[];
  readonly event?: GcEvent;
  /** The step that the running thread has just taken, where no event says. */
  readonly step?: Step;
  /** Set if the stop is for something that has happened to an object, a block or an address. */
  readonly report?: Report;
  readonly failure?: Failure;
  /** The thread whose arrival at a statement this stop is. */
  readonly announced?: ScriptThread;
  /** Set if the thread is to be shown in the source of the user's own collector. */
  readonly isInOwnCode?: boolean;
}

/** The thread itself if it runs the script; else the one that started the cycle or, if that has ended, any. */
export function scriptThreadFor({ scheduler, cycles }: Machine, id: number | undefined): ScriptThread {
  const { members } = scheduler.scriptThreads;
  const find = (wanted: number | undefined): ScriptThread | undefined => members.find(({ id }) => id === wanted);
  return find(id) ?? find(cycles.startedBy) ?? members[0];
}

export function atPoint(machine: Machine, point: Point, hits: readonly Hit[], goal?: Goal): Cause {
  const cause =
    point.kind === 'event'
      ? atEvent(machine, point.event, goal, hits[0]?.reason)
      : nearStatement(machine, point, hits[0]?.reason ?? goal!.reason);
  const reports = hits.flatMap(({ report }) => report ?? []);
  return { ...cause, hits, ...(reports.length > 0 && reporting(reports)) };
}

function reporting(reports: readonly Report[]): Omit<Cause, 'thread'> {
  const sentence = [...new Set(reports.map((each) => each.sentence))].join(' ');
  return { reason: 'data breakpoint', description: `Paused on ${reports[0].heading}`, sentence, report: reports[0] };
}

export function atArrival(
  machine: Machine,
  point: Point,
  { reason, hits = [], goal, remark, isUnsure, blame }: Arrival,
): Cause {
  if (blame) return atBlame(blame);
  if (hits.length > 0 || goal) return atPoint(machine, point, hits, goal);
  const cause = point.kind === 'event' ? atEvent(machine, point.event) : nearStatement(machine, point, reason);
  if (remark)
    return { ...cause, description: `Paused ${isUnsure ? 'perhaps ' : ''}somewhere else than asked`, sentence: remark };
  if (reason === 'entry') return { ...cause, description: 'Paused at the start', sentence: 'The start of the run.' };
  return point.kind === 'event' ? cause : { ...cause, description: `Paused at clock ${machine.clock.now}` };
}

function atBlame({ sentence, thread, step, cell }: Blame): Cause {
  const heading = 'the step that caused the violation';
  const report = { heading, sentence, subject: { kind: 'cause', cell }, fields: [...CELL_FIELDS, ...RUN_FIELDS] };
  return { reason: 'cause', description: 'Paused on the cause', sentence, thread, step, report };
}

function nearStatement(machine: Machine, point: Point, reason: string): Cause {
  const description = `Paused on ${reason}`;
  if (point.kind !== 'statement') {
    const thread = scriptThreadFor(machine, machine.scheduler.running?.id).id;
    return { reason, description, sentence: `At clock ${machine.clock.now}.`, thread };
  }
  const { thread } = point;
  const { line } = machine.program.code[point.pc].statement!;
  return { reason, description, sentence: `Before line ${line}.`, thread: thread.id, announced: thread };
}

/** The focus stays in the script, unless the user has chosen to step a collector thread. */
function atEvent(machine: Machine, event: GcEvent, goal?: Goal, hit?: string): Cause {
  if (isStatementEvent(event)) return inOwnCode(machine, hit ?? goal?.reason ?? 'goto');
  const running = machine.scheduler.running?.id;
  const followsCollector = goal?.thread !== undefined && running !== undefined;
  const thread = followsCollector ? running : scriptThreadFor(machine, running).id;
  if (event.kind === 'stepped') return { ...nearStatement(machine, BOUNDARY, 'goto'), step: event.step };
  if (event.kind === 'store') return { ...reporting([reportOf(WRITTEN, describeStore(machine, event))]), thread };
  // For the reasons `step` and `breakpoint`, VS Code would focus even a subtle frame, and open its listing.
  const reason = event.kind === 'phase' || event.kind === 'exit' ? event.kind : 'event';
  const sentence = describeEvent(machine, event);
  return { reason, description: `Paused ${headingOf(machine, event)}`, sentence, thread, event };
}

function inOwnCode(machine: Machine, reason: string): Cause {
  const thread = machine.host.runningThread;
  const { line, name } = ownFramesOf(machine, thread)[0].statement!;
  const sentence = `Before line ${line} of the collector, in ${name}().`;
  return { reason, description: `Paused on ${reason}`, sentence, thread, isInOwnCode: true };
}

export function atPause(machine: Machine, wanted: number, point: Point): Cause {
  if (point.kind === 'event' && isStatementEvent(point.event)) return inOwnCode(machine, 'pause');
  const thread = scriptThreadFor(machine, wanted).id;
  const event =
    point.kind === 'event' && point.event.kind !== 'store' && point.event.kind !== 'stepped' ? point.event : undefined;
  const announced = point.kind === 'statement' ? point.thread : undefined;
  return { reason: 'pause', description: 'Paused', sentence: 'Paused on request.', thread, event, announced };
}

export function afterLoneStep(machine: Machine, id: number, hasRun: boolean): Cause {
  const thread = machine.thread(id)!;
  const name = machine.threadName(id);
  if (!hasRun) {
    const why = thread.kind === 'script' ? whyHeld(machine, thread) : 'has nothing to do yet';
    return {
      reason: 'step',
      description: `Paused: ${name} ${why}`,
      sentence: `No step was taken: ${name} ${why}.`,
      thread: id,
    };
  }
  const next = thread.nextStep ? ` Next: ${thread.nextStep.step.text.trim()}.` : '';
  return {
    reason: 'step',
    description: `Paused after a step of ${name} alone`,
    sentence: `Only ${name} has run.${next}`,
    thread: id,
  };
}

function whyHeld({ scheduler, weak }: Machine, thread: ScriptThread): string {
  const wait = scheduler.describeWait(thread);
  if (wait) return `is waiting ${wait}`;
  if (scheduler.isWorldStopping || weak.gang.isAtWork) return 'is held while the world is stopped';
  return "is waiting for another thread to leave the collector's code";
}

export function atThreadEnd(machine: Machine, ended: number): Cause {
  const name = machine.threadName(ended);
  const thread = scriptThreadFor(machine, undefined).id;
  return { reason: 'step', description: `Paused after ${name} ended`, sentence: `The step ended ${name}.`, thread };
}

export function atFailure(machine: Machine, failure: Failure, hits?: readonly Hit[]): Cause {
  const { kind, message } = failure;
  const sentence = `${message[0].toUpperCase()}${message.slice(1)}.`;
  const isInOwnCode = ownFramesOf(machine, failure.thread).length > 0;
  const thread = isInOwnCode ? failure.thread : scriptThreadFor(machine, failure.thread).id;
  const description = `Paused on ${kind === 'collector' ? 'an error in the collector' : kind}`;
  return { reason: 'exception', description, sentence, thread, hits, failure, isInOwnCode };
}

function label(machine: Machine, address: number): string {
  return ObjectInfo.at(machine, address)?.label ?? hex(address);
}

function subjectOf(machine: Machine, event: GcEvent): string | undefined {
  if ('cell' in event && event.cell !== undefined) return label(machine, event.cell);
  return 'block' in event && event.block !== undefined ? `block ${hex(event.block)}` : undefined;
}

function headingOf(machine: Machine, event: GcEvent): string {
  if (event.kind === 'phase') return `at phase ${event.phase.name}`;
  const subject = subjectOf(machine, event);
  return `on ${eventName(event)}${subject ? `: ${subject}` : ''}`;
}

const CAUSE_WORDS: Readonly<Record<Machine['cycles']['cause'], string>> = {
  heuristic: 'the collector judged it time',
  'gc-every': 'the gc-every option forced it',
  script: 'the script asked for it',
  'heap-full': 'the heap is full',
  'last-resort': 'the heap is still full',
};

function describeEvent(machine: Machine, event: Exclude<GcEvent, StoreEvent | SteppedEvent>): string {
  const { cycles, definition } = machine;
  const subject = subjectOf(machine, event);
  const scope = definition.generational ? ` (${cycles.scope})` : '';
  switch (event.kind) {
    case 'phase':
      return `Collection ${cycles.number} enters its ${event.phase.name} phase.`;
    case 'collection':
      return `Collection ${cycles.number}${scope} starts, because ${CAUSE_WORDS[cycles.cause]}.`;
    case 'collection-end':
      return `Collection ${cycles.number} has finished.`;
    case 'exit':
      return 'The script is about to end.';
    case 'allocate':
      return `${subject} has been allocated.`;
    case 'mark':
      return `${subject} has been marked, from ${event.from === NULL ? 'a root' : label(machine, event.from)}.`;
    case 'forward':
      return `${subject} has been forwarded from ${hex(event.from)} to ${hex(event.cell)}.`;
    case 'lost-race':
      return `Another thread got to forward ${subject}, and ${machine.threadName(machine.host.runningThread)} has lost the race.`;
    case 'barrier':
      return `A barrier takes its slow path for ${subject}.`;
    case 'weak-clear':
      if (event.handle !== undefined)
        return `The entry of ${handleName(event.handle)} is about to lose its referent, ${subject}.`;
      if (ObjectInfo.at(machine, event.from)?.referenceKind === 'ephemeron') {
        return `${label(machine, event.from)} is about to lose its key, ${subject}, and its value.`;
      }
      return `${label(machine, event.from)} is about to lose its referent, ${subject}.`;
    case 'finalize':
      return `The finalizer of ${subject} is about to run.`;
    case 'sweep':
      return `The sweep of ${subject} is about to start.`;
    case 'destroy':
      return `The destructor of ${subject} runs.`;
    case 'free':
      return `${subject} is about to be freed.`;
    case 'own': {
      const description = definition.events.find(({ name }) => name === event.name)?.description ?? event.name;
      return `${description}${subject ? `: ${subject}` : ''}.`;
    }
  }
}
