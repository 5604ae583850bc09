import type { Work } from '../work';
import { Player } from './player';
import { Replay } from './replay';

/** Fills the gap in a paused player's log of moves, by a replay on a second machine. The player logs from then on. */
export function* recallMoves({ machine, checkpoints, moment }: Player): Work {
  const log = machine.moveLog!;
  if (!log.hasGap) return;
  const start = checkpoints.latest(({ slice, movesFrom }) => slice <= moment.slice && movesFrom <= log.firstWanted);
  const second = new Player(machine, undefined, checkpoints);
  second.rewind(start);
  while (second.slice < moment.slice) {
    second.playSlice();
    yield (second.machine.clock.now - start.clock) / (moment.clock - start.clock + 1);
  }
  new Replay(second).visit(moment, () => log.adopt(second.machine.moveLog!));
}
