import { Player } from '../../core/history/player';
import { Replay } from '../../core/history/replay';
import type { Machine, Run } from '../../core/machine/machine';
import { findCause } from '../../core/verify/cause/find-cause';

/** Plays a run to its violation, and looks for the cause. A sabotage must keep no state, since the run is replayed. */
export function blameIn(run: Run, sabotage?: (machine: Machine) => void) {
  const player = new Player(run);
  sabotage?.(player.machine);
  while (player.machine.outcome === undefined) player.playSlice();
  const { violation } = player.machine.outcome.failure ?? {};
  const replay = new Replay(player);
  return { violation, replay, blame: findCause(player.machine, player.moment, replay) };
}
