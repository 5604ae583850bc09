import { lanesOf } from '../../../../core/explore/lanes';
import type { Turn } from '../../../../core/machine/schedule';
import type { Lanes } from '../../../../protocol/explore';
import type { Execution } from '../execution';
import { handler, type Handlers } from './handler';

/** Stepping a thread by hand changes the schedule, and replaces its last turn. */
const known = new WeakMap<Execution, { readonly last: Turn | undefined; readonly lanes: Lanes }>();

function lanesFor(execution: Execution): Lanes {
  const last = execution.machine.schedule.turns.at(-1);
  if (!known.has(execution) || known.get(execution)!.last !== last)
    known.set(execution, { last, lanes: lanesOf(execution.machine) });
  return known.get(execution)!.lanes;
}

export const LANE_REQUESTS: Handlers = {
  'tricolor/lanes': handler({}, ({ launched, stop: { moment } }) => ({
    lanes: launched.script.replay && lanesFor(launched),
    slice: moment.slice + Number(moment.legs.length > 0),
  })),
};
