import { describe, expect, it } from 'vitest';
import { Player } from '../../core/history/player';
import { NOTHING } from '../../core/history/points';
import { Replay } from '../../core/history/replay';
import { digest } from '../../core/machine/digest';
import { EVENT_KINDS, eventName } from '../../core/machine/events';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';
import { Dice } from '../../core/check/programs/dice';
import { generateProgram } from '../../core/check/programs/generate';
import { randomSettings, seedsOf } from '../programs/settings';
import { boot, COLLECTOR_NAMES, run } from '../run';

class Leave {}

function playerFor(text, options) {
  const output = [];
  const audience = { print: (line) => output.push(line), log() {}, milestone() {}, sliceEnded() {} };
  const player = new Player(prepare(text, readSettings(options)).run, audience);
  return { player, replay: new Replay(player), output };
}

function untilLeft(play) {
  try {
    play();
  } catch (error) {
    if (!(error instanceof Leave)) throw error;
  }
}

/** By a machine that only ever goes forwards: the digest at the first point at which the clock has reached each value. */
function digestsAt(text, options, clocks) {
  const digests = new Map();
  const look = () => {
    for (const clock of clocks)
      if (machine.clock.now >= clock && !digests.has(clock)) digests.set(clock, digest(machine));
  };
  const { machine } = boot(text, options, {}, { event: look, statement: look });
  const events = new Set([...EVENT_KINDS, ...machine.definition.events].map(({ name }) => name));
  machine.watch({ events, statements: 'all' });
  for (; digests.size < new Set(clocks).size; look()) machine.runSlice();
  return digests;
}

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  it.each(seedsOf(collector, 2, 4))(
    'random moves through program %i always find the same state, and print nothing twice',
    (seed) => {
      const { text, expected } = generateProgram(seed);
      const dice = new Dice(seed);
      const options = { ...randomSettings(seed, collector), history: dice.pick(['0', '2M', '512M']) };
      const end = run(text, options).machine.clock.now;
      const clocks = Array.from({ length: 3 }, () => dice.between(1, end - 1));
      const digests = digestsAt(text, options, clocks);
      const { player, replay, output } = playerFor(text, options);
      const { machine } = player;
      const visited = [];
      const randomWatch = () => ({
        events: new Set([dice.pick(EVENT_KINDS).name, dice.pick(EVENT_KINDS).name]),
        statements: dice.pick([
          'all',
          new Set(),
          new Set([...machine.program.code.keys()].filter((pc) => pc % 7 === seed % 7)),
        ]),
      });
      const leave = () => {
        visited.push([player.moment, digest(machine)]);
        throw new Leave();
      };
      // Goes on a little, changing what it watches at every point, as a user who steps and sets breakpoints does.
      const wander = (points) => {
        if (points === 0 || machine.outcome) leave();
        player.follow({ watch: randomWatch(), hear: () => wander(points - 1) });
      };

      for (const clock of [...clocks, ...clocks]) {
        replay.seek(Infinity, dice.between(0, clock), 0);
        player.keepCheckpointWithin(0);
        untilLeft(() => {
          replay.goToClock(clock, () => {
            expect(digest(machine)).toBe(digests.get(clock));
            wander(dice.between(0, 6));
          });
          for (;;) player.playSlice();
        });
        const [moment, then] = dice.pick(visited);
        expect(replay.visit(moment, () => digest(machine))).toBe(then);
        expect(player.checkpoints.waypoints.length === 1 || player.checkpoints.bytes <= player.checkpoints.budget).toBe(
          true,
        );
      }
      replay.goToClock(Infinity, () => player.follow({ watch: NOTHING, hear() {} }));
      expect(output).toEqual(expected);
    },
  );

  it('finds each earlier event in turn, across checkpoints', () => {
    const text = `void main() {
      object kept = alloc(1, 0); int i = 0;
      while (i < 200000) { if (i % 30000 == 0) { kept.object[0] = alloc(0, 1); gc(); } i = i + 1; }
    }`;
    const options = { collector, heap: '1M' };
    const watch = { ...NOTHING, events: new Set(['allocate', 'collection-end']) };
    const forwards = [];
    const { machine } = boot(
      text,
      options,
      {},
      { event: (event) => forwards.push([eventName(event), machine.clock.now]) },
    );
    machine.watch(watch);
    machine.run();

    const { player, replay } = playerFor(text, options);
    const hear = ({ kind }) => kind === 'boundary' && player.keepCheckpointWithin(40_000);
    replay.seek(Infinity, Infinity, 0, { watch: NOTHING, hear });
    expect(player.checkpoints.waypoints.length).toBeGreaterThan(3);
    const search = { watch, accepts: ({ event }) => watch.events.has(event?.kind) };
    const backwards = [];
    for (let at = replay.findLast(player.moment, search); at; at = replay.findLast(at, search))
      backwards.unshift(replay.visit(at, ({ event }) => [event.kind, player.machine.clock.now]));
    expect(forwards).toHaveLength(15);
    expect(backwards).toEqual(forwards);
  });
});

it('thins its checkpoints evenly to stay within the budget, however long the run', () => {
  const text =
    'void main() { object o = alloc(0, 20000); int i = 0; while (i < 3000000) { o.int[i % 20000] = i; i = i + 1; } }';
  const { player, replay } = playerFor(text, { collector: 'marksweep', heap: '1M', history: '1M' });
  const hear = () => {
    player.keepCheckpointWithin(20_000);
    expect(player.checkpoints.bytes).toBeLessThanOrEqual(2 ** 20);
  };
  replay.seek(Infinity, Infinity, 0, { watch: NOTHING, hear });
  const clocks = player.checkpoints.waypoints.map(({ clock }) => clock);
  // Each holds the object's 80 KB.
  expect(clocks.length).toBeGreaterThan(6);
  expect(clocks.length).toBeLessThan(15);
  const gaps = clocks.slice(1).map((clock, index) => clock - clocks[index]);
  expect(Math.max(...gaps)).toBeLessThan((3 * 3_000_000) / gaps.length);
});
