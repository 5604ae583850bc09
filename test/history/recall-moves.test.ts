import { expect, test } from 'vitest';
import { Player } from '../../core/history/player';
import { NOTHING } from '../../core/history/points';
import { recallMoves } from '../../core/history/recall-moves';
import { finish } from '../../core/work';
import { readSettings } from '../../core/options/table';
import { prepare } from '../../core/prepare';

const OBJECTS = 4000;
const SCRIPT = `void main() {
  object list = null;
  int i = 0;
  while (i < ${OBJECTS}) { object node = alloc(1, 0); node.object[0] = list; list = node; i = i + 1; }
  while (true) { gc(); }
}`;

class Enough {}

/** Some objects' moves at each of the given counts of moves, with a checkpoint after every collection. */
function logsAt(counts, isLazy) {
  const player = new Player(prepare(SCRIPT, readSettings({ collector: 'semispace', heap: '1M', gcThreads: 1 })).run);
  const { moveLog, cycles } = player.machine;
  moveLog.isLazy = isLazy;
  const [logs, gaps] = [[], []];
  let moves = 0;
  const hear = ({ event }) => {
    if (event?.kind !== 'forward' || !counts.includes(++moves)) return;
    gaps.push(moveLog.hasGap);
    finish(recallMoves(player));
    logs.push([1, 1234, OBJECTS].map((id) => moveLog.entriesFor(id)));
    if (logs.length === counts.length) throw new Enough();
  };
  player.follow({ watch: { ...NOTHING, events: new Set(['forward']) }, hear });
  expect(() => {
    while (!player.machine.outcome) {
      player.playSlice();
      if (!cycles.isRunning) player.keepCheckpointWithin(0);
    }
  }).toThrow(Enough);
  return { logs, gaps };
}

test.each([
  ['before the log is full', [9000, 30_001, 41_000]],
  ['after it has dropped entries', [9000, 170_001, 180_000]],
])('a lazy log is filled with what an eager one holds, %s', (_, counts) => {
  const [lazy, eager] = [logsAt(counts, true), logsAt(counts, false)];
  expect(lazy.gaps).toEqual([false, true, false]);
  expect(eager.logs[0][0].length).toBeGreaterThanOrEqual(2);
  expect(lazy.logs).toEqual(eager.logs);
});
