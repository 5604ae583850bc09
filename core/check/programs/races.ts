// Threads that load, store and swap the same slots at once. What they leave is the same in every order.
import type { Thread } from './thread';

/** `arena` has a stack in slot 0, a counter in 1, a slot that all overwrite in 2, and in 3 an object with an int for each. */
export const RACE_FUNCTIONS = `
object arena;

void openArena(int threads) {
  arena = alloc(4, 0);
  arena.object[1] = alloc(0, 1);
  arena.object[3] = alloc(0, 2 * threads);
}

void race(int id, int turns, int collectAt, int litterInts) {
  while (turns > 0) {
    if (turns == collectAt) { gcConcurrent(); }
    if (turns == litterInts / 2) { failEvacuation(); }
    object cell = alloc(1, 2);
    cell.int[0] = turns + id;
    cell.int[1] = hash(cell);
    cell.object[0] = arena.object[0];
    while (!cas(arena, 0, cell.object[0], cell)) { cell.object[0] = arena.object[0]; }

    object next = alloc(0, 1);
    boolean counted = false;
    while (!counted) {
      object last = arena.object[1];
      next.int[0] = last.int[0] + 1;
      counted = cas(arena, 1, last, next);
    }

    arena.object[2] = cell;
    object seen = arena.object[2];
    assert(hash(seen) == seen.int[1], "a shared object's hash has changed");

    object scores = arena.object[3];
    scores.int[2 * id] = scores.int[2 * id] + 1;
    scores.int[(2 * id) + 1] = hash(scores);
    litter(2, 1, litterInts);
    turns = turns - 1;
  }
}

int stackSum() {
  int sum = 0;
  object cell = arena.object[0];
  while (cell != null) {
    assert(hash(cell) == cell.int[1], "a shared object's hash has changed");
    sum = sum + cell.int[0];
    cell = cell.object[0];
  }
  return sum;
}

int counter() {
  object last = arena.object[1];
  return last.int[0];
}

int score(int id) {
  object scores = arena.object[3];
  assert(scores.int[(2 * id) + 1] == hash(scores), "two threads saw different hashes");
  return scores.int[2 * id];
}`;

export function raceRound(threads: readonly Thread[]): void {
  const [main] = threads;
  const { dice } = main;
  const barrier = `barrierWait("race", ${threads.length});`;
  const turns = threads.map(() => dice.between(1, 30));
  main.emit(`openArena(${threads.length});`);
  for (const thread of threads) {
    const own = turns[thread.id];
    thread.emit(barrier, `race(${thread.id}, ${own}, ${dice.between(0, own)}, ${dice.between(0, 60)});`, barrier);
  }
  const total = (share: (count: number, id: number) => number): number =>
    turns.reduce((sum, count, id) => sum + share(count, id), 0);
  main.observe(
    'stack',
    'stackSum()',
    total((count, id) => (count * (count + 1)) / 2 + count * id),
  );
  main.observe(
    'counter',
    'counter()',
    total((count) => count),
  );
  turns.forEach((count, id) => main.observe('score', `score(${id})`, count));
}
