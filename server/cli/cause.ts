import { Player } from '../../core/history/player';
import { Replay } from '../../core/history/replay';
import type { Machine } from '../../core/machine/machine';
import { findCause } from '../../core/verify/cause/find-cause';
import { describeCause } from '../describe-failure';

/** The search replays the run at least once. Beyond this many ticks it is left to the debugger, which can cancel it. */
const MAX_CLOCK = 1_000_000;

interface CauseReport {
  /** To follow the description of the failure. */
  readonly lines: readonly string[];
  readonly cause?: {
    readonly clock: number;
    readonly thread: string;
    readonly line?: number;
    readonly sentence: string;
  };
}

/** For a machine whose run is over. It says nothing unless that was a violation with clues. */
export function reportCause(failed: Machine): CauseReport {
  if (!failed.outcome?.failure?.violation?.clues.length) return { lines: [] };
  if (failed.clock.now > MAX_CLOCK)
    return { lines: ['  cause: not sought in so long a run; debug the script, and type "goto cause" in the console'] };
  const player = new Player(failed);
  while (player.machine.outcome === undefined) player.playSlice();
  const blame = findCause(player.machine, player.moment, new Replay(player));
  const lines = [`  cause: ${describeCause(blame)}`];
  if (blame === undefined) return { lines };
  const { clock, thread, line, sentence } = blame;
  return { lines, cause: { clock, thread: failed.threadName(thread), line, sentence } };
}
