import { describe, expect, it } from 'vitest';
import { Inspector } from '../../../core/inspect/inspector';
import { seeds } from '../../programs/settings';
import { watch } from './watch';

/** Two threads each count in every cell of a table, and swap its slots for themselves, while cycles come and go. */
const contest = (disturbance: string) => `
  object table;
  void work(int me) {
    int round = 0;
    while (round < 6) {
      int before = addressOf(table);
      gcConcurrent();
      int pass = 0;
      while (pass < 4) {
        int i = 0;
        while (i < 4) {
          object cell = table.object[i];
          cell.int[me] = cell.int[me] + 1;
          assert(hash(cell) == cell.int[2], "hash");
          assert(cas(table, i + 4, cell, cell), "cas");
          assert(!cas(table, 4 + (i + 1) % 4, cell, null), "cas of another object");
          ${disturbance}
          i = i + 1;
        }
        pass = pass + 1;
      }
      // Garbage beside the survivors, so that their region is evacuated again.
      table.object[8] = alloc(0, 2);
      round = round + 1;
    }
    barrierWait("done", 2);
  }
  void main() {
    table = alloc(9, 0);
    int i = 0;
    while (i < 4) {
      object cell = alloc(0, 3 + (i / 2) * 70);
      cell.int[2] = hash(cell);
      table.object[i] = cell;
      table.object[i + 4] = cell;
      i = i + 1;
    }
    litter(2);
    spawn(work, 1);
    work(0);
    while (i > 0) { i = i - 1; object c = table.object[i]; print(c.int[0] + c.int[1]); }
  }`;

const DISTURBANCES = [
  '',
  // The table is a root, so it moves as evacuation begins.
  'if (addressOf(table) != before) { before = addressOf(table); failEvacuation(); }',
  'litter(random(0, 240));',
  'if (random(0, 20) == 0) { failEvacuation(); } pin(cell); if (random(0, 3) > 0) { gcWait(); } unpin(cell);',
];

const settingsFor = (seed: number) => ({
  seed,
  heap: '12K',
  regionSize: '1K',
  heuristics: 'aggressive',
  grain: 'atomic',
  quantum: [1, 1, 3, 20, 200][seed % 5],
});

const BRANCHES = [
  'forward by script',
  'lost-race by script',
  'lost-race by collector',
  'rollback',
  'fill-copy',
  'heal',
  'cas-retry',
  'evacuation-failure by script',
  'evacuation-failure by collector',
  'degenerate at outside the cycle',
  'degenerate at mark',
  'degenerate at evacuation',
  'degenerate at update-refs',
  'full-gc',
];

describe('at atomic grain', () => {
  it.each([
    [true, false, 1],
    [true, true, 4],
    [false, true, 1],
    [false, false, 4],
  ])('takes every racing branch and loses no write (compact %s, poison %s, %i workers)', (compact, poison, workers) => {
    const taken = new Set<string>();
    for (const seed of seeds(60)) {
      const settings = { ...settingsFor(seed), compactHeaders: compact, poison, gcThreads: workers };
      const { run, output, seen } = watch(contest(DISTURBANCES[seed % 4]), settings);
      expect(run(), `seed ${seed}`).toBeUndefined();
      expect(output).toEqual(['48', '48', '48', '48']);
      for (const name of seen) taken.add(name);
      if (seed >= 20 && !process.env.TRICOLOR_SEEDS && BRANCHES.every((branch) => taken.has(branch))) break;
    }
    expect(BRANCHES.filter((branch) => !taken.has(branch))).toEqual([]);
  });

  it('makes a thread that found no room wait for the others, in an outer scope or an inner one', () => {
    const waits = new Set<string>();
    for (const seed of seeds(30)) {
      const { machine, heap } = watch(contest(DISTURBANCES[1]), { ...settingsFor(seed), quantum: 1, gcThreads: 2 });
      while (machine.outcome === undefined) {
        machine.runSlice();
        const step = machine.scheduler.running?.nextStep?.step;
        if (step?.access === 'spin' && heap.oom.count > 0) waits.add('wait');
        if (step?.text.includes('if it is set, leave the count')) waits.add('withdraw');
      }
      expect(machine.outcome.failure).toBeUndefined();
    }
    expect([...waits].sort()).toEqual(['wait', 'withdraw']);
  });

  it('shows a truthful heap at events and between steps', () => {
    const briefs = new Set<string>();
    for (const seed of seeds(8)) {
      let stops = 0;
      const look = (every: number) => {
        if (++stops % every !== 0) return;
        const inspector = new Inspector(machine, 'a.gcs');
        const blocks = inspector.overview().spaces.flatMap(({ id }) => inspector.blocks(id, 0, 99));
        for (const { id, object, state } of blocks.flatMap(({ id }) => inspector.block(Number(id)).cells)) {
          const { verdict, reachable } = inspector.liveness(Number(id));
          inspector.cell(Number(id), 0, 3);
          briefs.add(verdict.brief.replace(/0x\w+/, '…'));
          if (verdict.provisional) continue;
          const drawnLive = state !== 'free' && state !== 'dead';
          if (verdict.live ? object === undefined || !drawnLive : reachable || drawnLive)
            throw new Error(`seed ${seed}: ${id} is drawn ${state}, and ${verdict.reason}`);
        }
      };
      const settings = { ...settingsFor(seed), compactHeaders: seed < 4 };
      const { machine } = watch(contest(DISTURBANCES[seed % 4]), settings, () => look(5));
      for (; machine.outcome === undefined; look(97)) machine.runSlice();
      expect(machine.outcome.failure).toBeUndefined();
    }
    expect([...briefs]).toEqual(
      expect.arrayContaining(['forwarded to …', 'stale copy', 'unpublished copy', 'filler', 'dead: not marked']),
    );
  });
});
