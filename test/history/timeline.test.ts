import { describe, expect, test } from 'vitest';
import { Player } from '../../core/history/player';
import { DEAF } from '../../core/history/points';
import { Replay } from '../../core/history/replay';
import { Timeline } from '../../core/history/timeline';
import { OWN_LANES } from '../../core/history/tracks/lanes';
import { digest } from '../../core/machine/digest';
import { boot, COLLECTOR_NAMES } from '../run';

const churn = (rounds) => `type Node { Node next; }
void work() {
  int round = 0;
  while (round < ${rounds}) {
    Node list = null;
    int i = 0;
    while (i < 6) { Node node = alloc(Node); node.next = list; list = node; i = i + 1; }
    object large = alloc(0, 3000);
    if (round % 2 == 0) { gcConcurrent(); } else { gc(); }
    round = round + 1;
  }
}
void main() { spawn(work); work(); }`;
const PHASES = { events: new Set(['phase']), statements: new Set<number>() };
/** More than any of these runs has ticks. */
const FINE = 1e7;

function recorded(text, options, capacity?) {
  const player = new Player(boot(text, options).machine, {
    print() {},
    log() {},
    milestone: (event) => timeline.milestone(event),
    sliceEnded: () => timeline.sliceEnded(),
  });
  const timeline = new Timeline(player, capacity);
  const finish = () => {
    while (player.machine.outcome === undefined) player.playSlice();
    expect(player.machine.outcome.failure).toBeUndefined();
    return timeline.view(FINE);
  };
  return { player, timeline, replay: new Replay(player), finish };
}

/** What a bare machine does at each tick, seen at every event and statement. */
function observed(text, options) {
  const ticks = [];
  const phases = [];
  const look = () => {
    const thread = machine.threadName(machine.scheduler.running.id);
    while (ticks.length < machine.clock.now) ticks.push({ thread, ...state });
    const { scheduler, cycles } = machine;
    state = { isPaused: scheduler.isWorldStopped, collection: cycles.isRunning ? cycles.number : 0 };
  };
  const event = (heard) => {
    look();
    if (heard.kind === 'phase')
      phases.push([machine.cycles.number, heard.phase.name, machine.clock.now, digest(machine)]);
  };
  const { machine } = boot(text, options, { identities: true }, { event, statement: look });
  let state = { isPaused: false, collection: 0 };
  const events = new Set(['phase', 'collection', 'collection-end', 'mark', 'forward', 'allocate', 'free', 'sweep']);
  machine.watch({ events, statements: 'all' });
  for (; machine.outcome === undefined; look()) machine.runSlice();
  return { ticks, phases, machine };
}

const at = (stretches, tick) => stretches.find(({ from, to }) => from <= tick && tick < to);
const total = (stretches) => stretches.reduce((sum, { ticks }) => sum + ticks, 0);

describe.each(COLLECTOR_NAMES)('on %s', (collector) => {
  describe.each([
    { grain: 'packet', quantum: 3 },
    { grain: 'atomic', quantum: 1 },
  ])('at $grain grain', (grain) => {
    const options = { collector, heap: '1M', ...grain };

    test('each tick has its thread, pause and collection, and each phase leads to its start', () => {
      const { finish, replay, player, timeline } = recorded(churn(2), options);
      const view = finish();
      const { ticks, phases, machine } = observed(churn(2), options);
      expect(view.furthest).toBe(ticks.length);
      expect(ticks.filter(({ isPaused }) => isPaused)).not.toEqual([]);
      expect(
        ticks.map((_, tick) => ({
          thread: view.lanes.flatMap(({ name, stretches }) => (at(stretches, tick) ? name : [])).join(),
          isPaused: at(view.pauses, tick) !== undefined,
          collection: at(view.collections, tick)?.first ?? 0,
        })),
      ).toEqual(ticks);
      expect(view.heap.changes.at(-1).after).toBe(2 ** 20 - machine.host.budget.freeBytes);

      const visited = view.phases.map(({ collection, kind, from, start }, index) =>
        replay.visit(start, (point) => {
          const there = timeline.view(FINE, undefined, point);
          expect(there.phases.findIndex(({ tense }) => tense === 'present')).toBe(index);
          expect(there.nearPhases).toEqual({
            previous: view.phases[index - 1]?.start,
            next: view.phases[index + 1]?.start,
          });
          return [collection, view.phaseKinds[kind].name, from, digest(player.machine)];
        }),
      );
      expect(visited).toEqual(phases);
      replay.seek(0, 0, 0);
      expect(finish()).toEqual(view);
    });

    test('after a cut anywhere, the record is that of a run that only went the new way', () => {
      const { finish, replay, player, timeline } = recorded(churn(2), options);
      finish();
      for (const share of [0.8, 0.6, 0.45, 0.3, 0.2, 0.1, 0]) {
        replay.seek(Math.floor(share * player.frontier.slice), Infinity, 0);
        const { schedule, scheduler, clock } = player.machine;
        player.branch();
        timeline.cut();
        expect(timeline.view(FINE).furthest).toBe(clock.now);
        schedule.force(player.slice, scheduler.runnable.at(-1).id);
        const straight = recorded(churn(2), options);
        straight.player.machine.schedule.turns.push(...schedule.turns);
        expect(finish()).toEqual(straight.finish());
      }
    });
  });

  test('a long run stays within its capacity, and neither that nor a narrow canvas loses a tick', () => {
    const options = { collector, heap: '1M', quantum: 3 };
    const exact = recorded(churn(150), options).finish();
    const { timeline, finish } = recorded(churn(150), options, { rows: 300, phases: 40, hits: 1 });
    const peak = ({ heap }) => Math.max(...heap.changes.map(({ high }) => high));
    const sums = (view) => [
      [...view.lanes.map(({ stretches }) => stretches), view.pauses, view.collections].map(total),
      peak(view),
    ];
    const thinned = finish();
    expect(exact.lanes[0].stretches.length + exact.phases.length).toBeGreaterThan(700);
    expect(timeline.size).toBeLessThan(360);
    expect(sums(thinned)).toEqual(sums(exact));
    expect(thinned.phases).toEqual(exact.phases.slice(-thinned.phases.length));
    expect(thinned.collections.at(-1)).toEqual(exact.collections.at(-1));

    const narrow = timeline.view(10);
    expect(sums(narrow)).toEqual(sums(exact));
    expect(narrow.phases).toEqual([]);
    expect(Math.max(...narrow.lanes.map(({ stretches }) => stretches.length))).toBeLessThanOrEqual(21);
  });

  test('a hit is marked once, by whichever way the run comes to it, and goes with the future that it was in', () => {
    const { player, timeline, replay, finish } = recorded(churn(1), { collector, heap: '1M' });
    const digests = [];
    const hitAtPhases = (isRestless) => {
      const listener = {
        watch: { ...PHASES, statements: 'all' as const },
        hear(point) {
          if (isRestless) player.follow(listener);
          if (point.kind !== 'event' || point.event.kind !== 'phase') return;
          timeline.breakpointHit(point);
          if (!isRestless) digests.push(digest(player.machine));
        },
      };
      replay.seek(0, 0, 0, DEAF);
      player.follow(listener);
      return finish().hits;
    };
    hitAtPhases(false);
    const hits = hitAtPhases(true);
    expect(hits.map(({ moment }) => replay.visit(moment, () => digest(player.machine)))).toEqual(digests);
    expect(timeline.view(12).hits).toEqual([{ ...hits[0], count: hits.length }]);
    replay.seek(hits[0].moment.slice, Infinity, 0);
    timeline.cut();
    expect(timeline.view(FINE).hits).toEqual([]);
  });
});

test('threads beyond the first few share a lane', () => {
  const text =
    'void idle() { int i = 0; while (i < 3) { i = i + 1; } } void main() { int n = 0; while (n < 200) { spawn(idle); n = n + 1; } }';
  const { lanes, furthest } = recorded(text, {}).finish();
  expect(lanes).toHaveLength(OWN_LANES + 1);
  expect([lanes[0].name, lanes.at(-1).name]).toEqual(['main', 'other threads']);
  expect(total(lanes.flatMap(({ stretches }) => stretches))).toBe(furthest);
});
