// A schedule as it is shown: a lane for each thread, with the turns that make the race picked out.
import type { Lanes, LaneStep, LaneTurn } from '../../protocol/explore';
import type { Moment } from '../../protocol/time';
import { hex } from '../heap/address';
import type { GcEvent } from '../machine/events';
import { Machine, type Run, SILENT } from '../machine/machine';
import type { Access, NextStep, Step } from '../machine/steps';
import type { Thread } from '../machine/threads';
import { Fairness } from './fairness';

/** The end of a schedule is what matters. */
const MOST_TURNS = 200;
const MOST_STEPS = 400;
const ACCESSES: readonly Access[] = ['load', 'spin', 'store', 'cas'];

interface Taken extends Omit<LaneStep, 'races'> {
  readonly next: NextStep | undefined;
  /** The collector's own events. */
  readonly own: readonly { readonly name: string; readonly step: Step }[];
  races: boolean;
}

interface Played {
  readonly thread: number;
  readonly steps: Taken[];
  count: number;
  preempted: boolean;
}

/** Plays the run's schedule on a machine of its own. */
export function lanesOf(run: Run): Lanes {
  let heard: GcEvent[] = [];
  const machine = new Machine(run, { ...SILENT, event: (event) => heard.push(event) });
  const { scheduler, schedule, clock } = machine;
  machine.watch({
    events: new Set(['phase', ...run.definition.events.map(({ name }) => name)]),
    statements: new Set(),
  });
  const now = (): Moment => ({ clock: clock.now, slice: scheduler.slices, legs: [] });
  const fairness = new Fairness();
  const turns: Played[] = [];
  const totals = { turns: 0, preemptions: 0 };
  let couldGoOn = false;

  for (let slice = 0; machine.outcome === undefined; slice++) {
    const thread = scheduler.runnable.find(({ id }) => id === schedule.threadAt(slice));
    if (thread === undefined) {
      // Past its end comes a deadlock or a stall, unless the run has gone another way.
      if (schedule.threadAt(slice) === undefined) machine.runSlice();
      break;
    }
    if (turns.at(-1)?.thread !== thread.id) {
      if (couldGoOn) turns.at(-1)!.preempted = ++totals.preemptions > 0;
      if (totals.turns++ >= MOST_TURNS) turns.shift();
      turns.push({ thread: thread.id, steps: [], count: 0, preempted: false });
    }
    const turn = turns.at(-1)!;
    const before = describe(machine, thread);
    heard = [];
    machine.runSlice();
    const own = heard.filter((event) => event.kind === 'own');
    const phases = heard.flatMap((event) => (event.kind === 'phase' ? [`phase ${event.phase.name}`] : []));
    if (turn.count++ >= MOST_STEPS) turn.steps.shift();
    turn.steps.push({
      ...before,
      moment: now(),
      events: [...own.map(({ name }) => name), ...phases],
      own,
      races: false,
    });
    if (machine.outcome !== undefined) break;
    const { eligible } = scheduler;
    fairness.ran(thread, before.next, slice, eligible);
    couldGoOn = fairness.allowed(eligible).includes(thread);
  }

  markRaces(turns);
  let acts = 0;
  const shown = turns.map(({ thread, steps, count, preempted }, index): LaneTurn => {
    const racing = steps.filter(({ races }) => races);
    const interrupts = index > 0 && turns[index - 1].preempted && turns[index + 1]?.thread === turns[index - 1].thread;
    return {
      thread: machine.threadName(thread),
      ...headlineOf(steps, racing, preempted && !interrupts),
      act: racing.length > 0 ? ++acts : undefined,
      preempted,
      omitted: count - steps.length,
      steps: steps.map(({ next: _next, own: _own, ...step }) => step),
    };
  });
  return {
    threads: [...new Set(shown.map(({ thread }) => thread))],
    omitted: totals.turns - turns.length,
    turns: shown,
    switches: Math.max(0, totals.turns - 1),
    preemptions: totals.preemptions,
    failure: machine.outcome?.failure?.message,
    end: now(),
  };
}

function describe(machine: Machine, thread: Thread): Pick<Taken, 'next' | 'protocol' | 'text' | 'line' | 'address'> {
  const next = thread.nextStep;
  const between = thread.kind === 'script' ? 'go on with the script' : 'start a packet of work';
  return {
    next,
    protocol: next?.step.protocol.name,
    text: next?.step.text.trim() ?? between,
    line: thread.kind === 'script' ? machine.program.code[thread.pc].span.line : undefined,
    address: next && next.location > 0 ? hex(next.location) : undefined,
  };
}

/**
 * Around each preemption: the steps on either side of it, against what other threads did in between. State outside the
 * heap, such as a work list, counts only if the heap shows no race.
 */
function markRaces(turns: readonly Played[]): void {
  const nexts = turns.flatMap(({ steps }) => steps.flatMap(({ next }) => next ?? []));
  const locks = new Set(nexts.filter(({ step }) => step.access === 'lock').map(({ location }) => location));
  const isAccess = ({ step, location }: NextStep): boolean => ACCESSES.includes(step.access) && !locks.has(location);
  for (const isInHeap of [true, false]) {
    const touching = (steps: readonly Taken[]): Taken[] =>
      onePerAccess(steps.filter(({ next }) => next !== undefined && isAccess(next) && next.location > 0 === isInHeap));
    turns.forEach((turn, index) => {
      if (!turn.preempted) return;
      const resumed = turns.findIndex((later, at) => at > index && later.thread === turn.thread);
      const between = turns.slice(index + 1, resumed < 0 ? undefined : resumed).flatMap(({ steps }) => touching(steps));
      for (const own of [...touching(turn.steps.toReversed()), ...touching(turns[resumed]?.steps ?? [])]) {
        for (const other of between) {
          if (own.next!.location === other.next!.location && (writes(own) || writes(other)))
            own.races = other.races = true;
        }
      }
    });
    if (turns.some(({ steps }) => steps.some(({ races }) => races))) return;
  }
}

function writes({ next }: Taken): boolean {
  return next!.step.access === 'store' || next!.step.access === 'cas';
}

/** The first read and the first write of each location. */
function onePerAccess(steps: readonly Taken[]): Taken[] {
  return [...new Map(steps.toReversed().map((step) => [`${step.next!.location} ${writes(step)}`, step])).values()];
}

/** A turn that is cut short is named for its last racing step, and any other for its first. */
function headlineOf(
  steps: readonly Taken[],
  racing: readonly Taken[],
  isCutShort: boolean,
): Pick<LaneTurn, 'headline' | 'key'> {
  const step = isCutShort ? racing.at(-1) : racing[0];
  if (step === undefined) return { headline: summaryOf(steps), key: steps.at(-1)!.moment };
  const [, label] = /^(?!if |otherwise|for )([^:,;]{1,32}):/.exec(step.text) ?? [];
  if (label !== undefined) return { headline: label, key: step.moment };
  // A protocol that raises an event goes by the name under which the debugger knows it.
  for (const { own, moment } of steps.slice(steps.indexOf(step))) {
    const event = own.find((raised) => raised.step.protocol === step.next!.step.protocol);
    if (event) return { headline: event.name, key: moment };
  }
  return { headline: step.protocol!, key: step.moment };
}

function summaryOf(steps: readonly Taken[]): string {
  const [first, last] = [steps[0].line, steps.at(-1)!.line];
  if (first !== undefined) return first === last ? `line ${first}` : `lines ${first} to ${last}`;
  const phase = steps.flatMap(({ events }) => events).findLast((event) => event.startsWith('phase '));
  return phase ? `up to ${phase}` : (steps.findLast(({ protocol }) => protocol)?.protocol ?? steps[0].text);
}
