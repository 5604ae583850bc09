// Looks back from a violation for the step that did the damage. It knows only the clues that the failed check gave.
import type { Moment } from '../../../protocol/time';
import type { Clue } from '../../collectors/invariant';
import type { Address } from '../../heap/address';
import { type Point, watchAll } from '../../history/points';
import type { Replay } from '../../history/replay';
import type { Machine } from '../../machine/machine';
import type { Step } from '../../machine/steps';
import type { Deed, Detector } from './detector';
import { eventDetector } from './event-detectors';
import { stateDetector } from './state-detectors';

export interface Blame {
  /** Just after the step, with its thread still at the same instruction. */
  readonly moment: Moment;
  readonly clock: number;
  readonly thread: number;
  /** Set for a script thread. */
  readonly line: number | undefined;
  readonly step: Step | undefined;
  readonly cell: Address | undefined;
  /** Who did what, and where. */
  readonly sentence: string;
  /** Whether the step that did the damage is also the one that found it. */
  readonly isViolation: boolean;
}

/**
 * `failed` stands at the violation, whose moment is `at`. `replay` may move that machine or a second one. Undefined if
 * no step fits a clue.
 */
export function findCause(failed: Machine, at: Moment, replay: Replay): Blame | undefined {
  const { machine } = replay.player;
  const clues = failed.outcome?.failure?.violation?.clues ?? [];
  const detectorOf = (clue: Clue): Detector =>
    stateDetector(machine, clue, failed) ?? eventDetector(machine, clue, failed)!;
  const rounds = [false, true].map((isFallback) =>
    clues.filter((clue) => (clue.isFallback ?? false) === isFallback).map(detectorOf),
  );
  for (const detectors of rounds) {
    const blame = detectors.length > 0 ? findLastDeed(detectors, at, replay) : undefined;
    if (blame) return blame;
  }
  return undefined;
}

function findLastDeed(detectors: readonly Detector[], at: Moment, replay: Replay): Blame | undefined {
  const { player } = replay;
  let blame: Omit<Blame, 'moment'> | undefined;
  // One slice further, so that the failing step itself is looked at, which never comes to its end.
  const moment = replay.findLast(
    { ...at, slice: at.slice + 1 },
    {
      watch: watchAll(...detectors.map(({ watch }) => watch)),
      reset: () => detectors.forEach((detector) => detector.reset?.()),
      accepts(point) {
        let deed: Deed | undefined;
        for (const detector of detectors) deed = detector.deedAt(point) ?? deed;
        if (deed) blame = blameFor(player.machine, point, deed);
        return deed !== undefined;
      },
    },
  );
  return moment && { ...blame!, moment };
}

function blameFor(machine: Machine, point: Point, { action, cell }: Deed): Omit<Blame, 'moment'> {
  const { clock, cycles, program, scheduler } = machine;
  const thread = scheduler.running!;
  const step = point.kind === 'event' && 'step' in point.event ? point.event.step : undefined;
  const line = thread.kind === 'script' ? program.code[thread.pc].span.line : undefined;
  const name = machine.threadName(thread.id);
  const phase = cycles.phase ? ` in the ${cycles.phase.name} phase of collection ${cycles.number}` : '';
  const who = line === undefined ? `the ${name} thread${phase}` : `${name} on line ${line}`;
  const how = step ? ` (${step.protocol.name}: "${step.text.trim()}")` : '';
  return {
    clock: clock.now,
    thread: thread.id,
    line,
    step,
    cell,
    sentence: `At clock ${clock.now}, ${who} ${action}${how}.`,
    isViolation: machine.outcome !== undefined,
  };
}
