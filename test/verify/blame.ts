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

/** Replaces a protocol in both its forms. */
export function replaceProtocol(owner, name: string, body: (...args) => unknown) {
  owner[`${name}$plain`] = body;
  owner[name] = function* (...args) {
    return body(...args);
  };
}

/** Runs `then` after each call of a plain method, with its arguments. */
export function after(owner, name: string, then: (...args) => void) {
  const original = owner[name].bind(owner);
  owner[name] = (...args) => {
    const result = original(...args);
    then(...args);
    return result;
  };
}
