// Finds where in a run a tour's stops are. It plays the second machine, so no breakpoint hears of it.
import * as v from 'valibot';
import type { Player } from '../../../../core/history/player';
import { watchAll } from '../../../../core/history/points';
import { Replay } from '../../../../core/history/replay';
import type { Machine } from '../../../../core/machine/machine';
import type { Moment } from '../../../../protocol/time';
import type { Landmark } from '../../../../protocol/tour';
import { RequestError } from '../../arguments';
import { occasionNamed, onStatement } from '../breakpoints/bind';
import { placeAt } from '../breakpoints/places';
import { EVENT_PREFIX } from '../breakpoints/things/names';
import { Trigger } from '../breakpoints/trigger';
import type { Job } from '../jobs';
import type { Script } from '../script';
import { handler, type Handlers } from './handler';

const MAX_LANDMARKS = 100;
const LANDMARK = v.union([
  v.object({ event: v.string(), when: v.optional(v.string()) }),
  v.object({ before: v.string() }),
]);

export const LANDMARK_REQUESTS: Handlers = {
  'tricolor/locate': handler(
    { landmarks: v.pipe(v.array(LANDMARK), v.maxLength(MAX_LANDMARKS)) },
    ({ unfinished: { scout, script }, jobs }, { landmarks }) => {
      const triggers = landmarks.map((landmark) => triggerFor(landmark, scout.machine, script));
      const moments = jobs.run("Finding the tour's stops", undefined, (job) => locate(scout, triggers, job));
      const missed = landmarks.at(moments.length);
      if (missed) throw new RequestError(`The run never comes to ${JSON.stringify(missed)}.`);
      return { moments };
    },
  ),
};

function triggerFor(landmark: Landmark, machine: Machine, { path, text }: Script): Trigger {
  if ('event' in landmark)
    return new Trigger(
      occasionNamed(machine, path, EVENT_PREFIX + landmark.event),
      { condition: landmark.when },
      machine,
    );
  const line = text.split('\n').findIndex((each) => each.trimStart().startsWith(landmark.before)) + 1;
  const place = line > 0 ? placeAt(machine.program, line) : undefined;
  if (place === undefined) throw new RequestError(`No statement of the script starts with '${landmark.before}'.`);
  return new Trigger<unknown>(onStatement(machine, place.pc), {}, machine);
}

function locate(scout: Player, triggers: readonly Trigger[], job: Job): Moment[] {
  const moments: Moment[] = [];
  new Replay(scout).seek(0, Infinity, 0);
  scout.follow({
    watch: watchAll(...triggers.map(({ watch }) => watch)),
    hear: (point) => void (triggers.at(moments.length)?.counts(point) && moments.push(scout.moment)),
  });
  while (moments.length < triggers.length && scout.machine.outcome === undefined) {
    job.proceed(moments.length / triggers.length);
    scout.playSlice();
  }
  return moments;
}
