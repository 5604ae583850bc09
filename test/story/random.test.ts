// Stories against a record that is made the slow way: one run, with everything watched and a full trace at each point.
import { describe, expect, it } from 'vitest';
import { watchAll } from '../../core/history/points';
import { Replay } from '../../core/history/replay';
import { ObjectInfo } from '../../core/inspect/object-info';
import { watchEvents } from '../../core/story/scouting';
import { reachableIds } from '../history/reachable-ids';
import { Dice } from '../../core/check/programs/dice';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seeds } from '../programs/settings';
import { VARIED } from '../run';
import { finish, playerOf, scoutOf, tell } from './tell';

const KINDS = {
  allocate: 'allocated',
  mark: 'marked',
  forward: 'moved',
  'weak-clear': 'cleared',
  finalize: 'finalized',
  destroy: 'destroyed',
  free: 'freed',
};
/** Reachability is traced at every point up to this many, which keeps the test quick. */
const TRACED_POINTS = 400;

/** By id, what happened as `kind@clock`; and the slice up to which that includes reachability. */
function record(player) {
  const { machine } = player;
  const lives = new Map<number, string[]>();
  const note = (id, kind) => lives.set(id, [...(lives.get(id) ?? []), `${kind}@${machine.clock.now}`]);
  const flips = new Map<number, string[]>();
  const tenants = new Map<number, number>();
  const reused = new Set<number>();
  let [points, tracedUntil, reachable] = [0, 0, new Set<number>()];
  const hear = (point) => {
    const { event } = point;
    if (event && event.kind in KINDS) {
      const object = ObjectInfo.at(machine, event.cell);
      note(object.id, KINDS[event.kind]);
      if (event.kind === 'weak-clear' && event.from) note(machine.identities.idAt(event.from), 'cleared');
      if (event.kind === 'allocate') reachable.add(object.id);
      for (let word = event.cell; word < event.cell + object.bytes; word += 8) {
        if (event.kind === 'free') tenants.set(word, object.id);
        if ((event.kind === 'allocate' || event.kind === 'forward') && tenants.has(word)) reused.add(tenants.get(word));
      }
    }
    if (points > TRACED_POINTS || point.kind === 'output' || (event && event.kind in KINDS)) return;
    if (point.kind === 'boundary') tracedUntil = player.slice;
    points++;
    const now = reachableIds(machine);
    const flip = (id, kind) =>
      flips.set(id, [...(flips.get(id) ?? []), `${kind} ${player.slice - Number(point.kind === 'boundary')}`]);
    for (const id of reachable) if (!now.has(id)) flip(id, 'unreachable');
    for (const id of now) if (!reachable.has(id) && lives.has(id)) flip(id, 'resurrected');
    reachable = now;
    // The slice in progress is traced to its end.
    if (point.kind !== 'boundary') points = Math.min(points, TRACED_POINTS);
  };
  player.follow({
    watch: watchAll(watchEvents(...Object.keys(KINDS)), { events: new Set(), statements: 'all' }),
    hear,
  });
  finish(player);
  return { lives, flips, reused, tracedUntil };
}

describe.each(VARIED)('on %s', (collector) => {
  it.each(seeds(1))('tells what a fully watched run sees, for seed %i', (seed) => {
    const player = playerOf(generateProgram(seed).text, randomSettings(seed, collector));
    const { lives, flips, reused, tracedUntil } = record(player);
    const dice = new Dice(seed);
    const scout = scoutOf(player);
    const having = (kind) => [...lives.keys()].filter((id) => `${lives.get(id)} ${flips.get(id)}`.includes(kind));
    const chosen = [...Object.values(KINDS), 'unreachable', 'resurrected'].map(having).filter((ids) => ids.length > 0);
    expect(chosen.length).toBeGreaterThan(3);

    for (const id of chosen.map((ids) => dice.pick(ids))) {
      const { entries } = tell(player, id, scout);
      const told = entries
        .filter(({ kind, text }) => Object.values(KINDS).includes(kind) && !text.includes('sliding'))
        .map(({ kind, moment }) => `${kind}@${moment.clock}`);
      if (entries.some(({ kind }) => kind === 'omitted')) expect(lives.get(id)).toEqual(expect.arrayContaining(told));
      else expect(told, `#${id}`).toEqual(lives.get(id));
      if (reused.has(id)) expect(entries.at(-1).kind).toBe('reused');

      const changes = entries.filter(({ kind }) => kind === 'unreachable' || kind === 'resurrected');
      // A change is told at the point before it, unless the collector made it.
      const sliceOf = ({ moment, span }) => moment.slice - Number(!span && moment.legs.length === 0);
      const early = changes.filter((entry) => sliceOf(entry) < tracedUntil);
      expect(
        early.map((entry) => `${entry.kind} ${sliceOf(entry)}`),
        `#${id}`,
      ).toEqual(flips.get(id) ?? []);
      if (told.at(-1).startsWith('freed')) expect(changes.at(-1).kind).toBe('unreachable');

      const loss = changes.findLast(({ kind }) => kind === 'unreachable');
      if (loss) expect(new Replay(scout).visit(loss.moment, () => reachableIds(scout.machine).has(id))).toBe(true);
    }
  });
});
