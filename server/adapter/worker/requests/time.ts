// Where the run stands, and how to save that place or go to another.
import * as v from 'valibot';
import { MOMENT_EXTENSION } from '../../../../protocol/time';
import { isMomentFile, MOMENT, saveMoment } from '../../../moment-file';
import { natural, RequestError } from '../../arguments';
import { toClock, toMoment } from '../journeys';
import { handler, type Handlers } from './handler';
import { announceResumption } from './stepping';

export const TIME_REQUESTS: Handlers = {
  'tricolor/position': handler({}, ({ stop: { moment, machine }, launched }) => ({
    moment,
    furthest: Math.max(moment.clock, launched.player.frontier.clock),
    isAtomic: machine.scheduler.atomic,
  })),

  'tricolor/saveMoment': handler({ path: v.string() }, ({ stop, launched, client }, { path }) => {
    const file = client.readPath(path);
    if (!isMomentFile(file)) throw new RequestError(`The name of a saved moment must end in ${MOMENT_EXTENSION}.`);
    saveMoment(file, launched.script, stop.machine, stop.moment);
    return {};
  }),

  'tricolor/jump': handler({ clock: v.optional(natural), moment: v.optional(MOMENT) }, (state, { clock, moment }) => {
    const { unfinished } = state;
    if ((clock === undefined) === (moment === undefined)) throw new RequestError('A jump needs a clock or a moment.');
    announceResumption(state);
    unfinished.resume(undefined, moment ? toMoment(moment) : toClock(clock!));
    return {};
  }),
};
