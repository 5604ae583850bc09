// The moves of a run that need a replay.
import { BOUNDARY, type Point, START, watchAll } from '../../../core/history/points';
import { NoSuchMoment, type Replay } from '../../../core/history/replay';
import type { Machine } from '../../../core/machine/machine';
import type { Blame } from '../../../core/verify/cause/find-cause';
import { formatCount } from '../../../protocol/format';
import type { Moment } from '../../../protocol/time';
import { describeMismatch, type SavedMoment } from '../../moment-file';
import { describeOtherModel } from '../../saved-run';
import { describeDivergence, type Replay as ScheduleReplay } from '../../schedule-file';
import type { Breakpoints } from './breakpoints/breakpoints';
import type { Hit } from './breakpoints/trigger';
import type { Goal } from './goals';

/** Why a journey ends where it does. Without one, the run goes on from there. */
export interface Arrival {
  readonly reason: 'goto' | 'step' | 'entry';
  readonly hits?: readonly Hit[];
  readonly goal?: Goal;
  /** Why this is not the place that was asked for. */
  readonly remark?: string;
  /** Set if it may be that place all the same. */
  readonly isUnsure?: boolean;
  /** Set if this is the step that caused a violation. */
  readonly blame?: Blame;
}

export interface Journey {
  /** For the progress bar. */
  readonly title: string;
  /** What to say if the run does not come to the place. */
  ifLost?(machine: Machine): string | undefined;
  /** Calls `arrive` once. */
  make(replay: Replay, arrive: (point: Point, arrival?: Arrival) => void): void;
}

const goingTo = (clock: number): string => `Going to clock ${formatCount(clock)}`;

export function toClock(clock: number): Journey {
  return {
    title: goingTo(clock),
    make: (replay, arrive) => replay.goToClock(clock, (point) => arrive(point, { reason: 'goto' })),
  };
}

export function toMoment(moment: Moment): Journey {
  return {
    title: goingTo(moment.clock),
    make: (replay, arrive) => replay.goTo(moment, (point) => arrive(point, { reason: 'goto' })),
  };
}

export function toCause(blame: Blame): Journey {
  return {
    title: 'Going to the cause',
    make: (replay, arrive) => replay.goTo(blame.moment, (point) => arrive(point, { reason: 'goto', blame })),
  };
}

export function toSaved(saved: SavedMoment): Journey {
  return {
    title: 'Opening the moment',
    ifLost: (machine) => describeMismatch(saved, machine, false),
    make: (replay, arrive) =>
      replay.goTo(saved.moment, (point) =>
        arrive(point, {
          reason: 'goto',
          remark: describeMismatch(saved, replay.player.machine, true),
          isUnsure: describeOtherModel(saved) !== undefined,
        }),
      ),
  };
}

/** To the end of a schedule, where its failure should be. */
export function toFinding(finding: ScheduleReplay): Journey {
  const last = finding.schedule.turns.at(-1);
  // A deadlock or a stall comes a slice after the last turn.
  const slices = last === undefined ? 1 : last.slice + last.slices + 1;
  return {
    title: 'Replaying the schedule',
    ifLost: () => 'Under this schedule the script now runs to its end.',
    make(replay, arrive) {
      const { machine } = replay.player;
      replay.seek(slices, Infinity, slices);
      if (machine.outcome && !machine.outcome.failure) throw new NoSuchMoment();
      const remark =
        describeDivergence(finding, machine) ??
        (machine.outcome ? undefined : 'the schedule is over, and nothing has failed.');
      arrive(BOUNDARY, { reason: 'goto', remark: remark && remark[0].toUpperCase() + remark.slice(1) });
    },
  };
}

/** To the last point before the moment at which a breakpoint or the goal stops; failing that, to the run's start. */
export function backFrom(moment: Moment, breakpoints: Breakpoints, goal?: Goal): Journey {
  return {
    title: 'Going back',
    make(replay, arrive) {
      let arrival: Arrival | undefined;
      const found = replay.findLast(moment, {
        watch: watchAll(breakpoints.watchForStops, ...(goal ? [goal.watch] : [])),
        reset: () => breakpoints.reset(),
        accepts(point) {
          const hits = breakpoints.hitsAt(point);
          const endsGoal = goal?.endsAt(point) === true;
          if (hits.length > 0 || endsGoal) arrival = { reason: 'step', hits, goal: endsGoal ? goal : undefined };
          return hits.length > 0 || endsGoal;
        },
      });
      if (found) replay.goTo(found, (point) => arrive(point, arrival));
      else replay.goToClock(0, (point) => arrive(point, { reason: 'entry' }));
    },
  };
}

export const RESTART: Journey = { title: 'Restarting', make: (replay, arrive) => replay.goTo(START, arrive) };

/** Back to the same moment, from where the hits of every breakpoint can be counted. */
export function recount(moment: Moment): Journey {
  return { title: "Counting a breakpoint's hits", make: (replay, arrive) => replay.goTo(moment, arrive) };
}
