import { GraphFollower } from '../../core/figure/graph-follower';
import { EVENT_KINDS } from '../../core/machine/events';
import { boot } from '../run';

export const EVERY_EVENT = EVENT_KINDS.map(({ name }) => name);

/** Runs a script, and calls `look` at each of the events with a function that draws the graph there. */
export function watch(text: string, options: object, events: readonly string[], look) {
  const follower = new GraphFollower();
  const event = (event) => {
    const stop = {};
    look((selected?: number, tidy?: boolean) => follower.draw(machine, stop, event, selected, tidy), event, machine);
  };
  const { machine } = boot(text, options, { identities: true }, { event });
  machine.watch({ events: new Set(events), statements: new Set() });
  const { failure } = machine.run();
  if (failure) throw new Error(failure.message);
  return machine;
}
