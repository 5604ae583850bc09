import type { Schedule } from '../machine/schedule';
import { type Burst, type Driver, TimeUp } from './driver';
import { FULL_PATIENCE, type Patience } from './stalls';

/** Enough to compare candidates by. The one that is kept must then stall under full patience too. */
const BRIEF_PATIENCE: Patience = { watchesFrom: 0, spins: 50, slices: 1000 };
const UNTIL_BLOCKED = 2 ** 30;

interface Attempt {
  readonly bursts: readonly Burst[];
  /** Lower is better, and earlier items count for more. */
  readonly cost: readonly number[];
}

/** What two failures have in common if they are the same bug. */
function symptomOf({ stall, failure }: Driver): string | undefined {
  if (stall !== undefined) return stall.message.split(':')[0];
  return failure && `${failure.kind} ${failure.violation?.statement ?? failure.span?.line}`;
}

/**
 * The driver stands at the end of a schedule that failed. Gives one that fails in the same way, and in which no turn can
 * be dropped, joined to another or resized so as to save a context switch, or failing that a preemption or a step.
 * If time runs out, it gives the best so far.
 */
export function shrink(driver: Driver): Schedule {
  const symptom = symptomOf(driver);
  const { bursts: original, stall } = driver;
  const found = driver.schedule();
  let shrunk = found;
  const attempt = (bursts: readonly Burst[]): Attempt | undefined => {
    play(driver, bursts);
    if (symptomOf(driver) !== symptom) return undefined;
    const { turns } = driver.schedule();
    const end = turns.reduce((slices, turn) => slices + turn.slices, 0);
    // After a stall has begun, the usual choices will do.
    const kept = driver.stall ? driver.bursts.slice(0, turns.length) : driver.bursts;
    return { bursts: kept, cost: [turns.length, driver.preemptions, end] };
  };

  try {
    if (stall) driver.stalls.patience = BRIEF_PATIENCE;
    let best = attempt(original);
    for (let isStuck = false; best !== undefined && !isStuck;) {
      isStuck = true;
      for (let index = best.bursts.length - 1; index >= 0; index = Math.min(index, best.bursts.length) - 1) {
        for (const bursts of edits(best.bursts, index)) {
          const next = attempt(bursts);
          if (next === undefined || !isLower(next.cost, best.cost)) continue;
          [best, isStuck] = [next, false];
          if (!stall) shrunk = driver.schedule();
          break;
        }
      }
    }
    if (stall && best) {
      driver.stalls.patience = { ...FULL_PATIENCE, watchesFrom: 0 };
      if (attempt(best.bursts)) shrunk = driver.schedule();
    }
  } catch (error) {
    if (!(error instanceof TimeUp)) throw error;
  } finally {
    driver.stalls.patience = FULL_PATIENCE;
  }
  return shrunk;
}

/** Follows the bursts as far as their threads can run, and then makes the usual choices. */
function play(driver: Driver, bursts: readonly Burst[]): void {
  driver.restart();
  for (const { thread: id, slices } of bursts) {
    for (let left = slices; left > 0 && !driver.isOver;) {
      const thread = driver.candidate(id);
      // A thread that has just been woken gets a slice whatever the schedule says.
      const cutsIn = thread === undefined && driver.machine.scheduler.runnable.some((each) => each.id === id);
      if (thread === undefined && (!cutsIn || driver.isRestricted)) break;
      driver.give(thread ?? driver.usual);
      if (thread) left--;
    }
  }
  while (!driver.isOver) driver.give(driver.usual);
}

/** Changes to one burst, the boldest first. */
function* edits(bursts: readonly Burst[], index: number): Generator<readonly Burst[]> {
  const { thread, slices } = bursts[index];
  const resized = (to: number): Burst[] => bursts.with(index, { thread, slices: to });
  yield bursts.slice(0, index);
  yield resized(0);
  yield resized(UNTIL_BLOCKED);
  const next = bursts.findIndex((later, at) => at > index && later.thread === thread);
  const moved = (count: number): Burst[] =>
    resized(slices - count).with(next, { thread, slices: bursts[next].slices + count });
  if (next >= 0) {
    yield moved(slices);
    yield moved(-bursts[next].slices);
    // Threads of a gang are alike, so one can take over the work of another.
    yield bursts.toSpliced(index + 1, next - index, { thread, slices: UNTIL_BLOCKED });
  }
  for (let cut = slices >> 1; cut > 0; cut >>= 1) {
    yield resized(slices - cut);
    if (next >= 0) yield moved(cut);
  }
}

function isLower(cost: readonly number[], than: readonly number[]): boolean {
  const differs = cost.findIndex((item, index) => item !== than[index]);
  return differs >= 0 && cost[differs] < than[differs];
}
