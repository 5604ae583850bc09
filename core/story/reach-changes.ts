import type { Moment } from '../../protocol/time';
import { BOUNDARY, type Point } from '../history/points';
import type { ReachWatch } from '../history/reach-watch';
import { collectionName } from '../inspect/inspector';
import type { Frame } from '../machine/frames';
import type { Watch } from '../machine/machine';
import type { Thread } from '../machine/threads';
import { type Entry, entryAt } from './entries';
import { describeLoss, describeReturn, topFrames } from './reach-causes';
import type { Scouting } from './scouting';

const WATCH: Watch = { events: new Set(['allocate']), statements: 'all' };

/** A pass asks at every point until it has done this much work, and then spreads as much again over the rest. */
const PASS_WORK = 2_000_000;
/** About the most points that a slice has. */
const SLICE_POINTS = 65_536;

interface Changes {
  readonly entries: Entry[];
  /** At the slice's end. */
  isReachable: boolean;
  /** False if some points were passed over, at which the object may have come and gone. */
  isComplete: boolean;
}

/**
 * Each change in an object's reachability within one slice. Where asking is dear, as at the far end of a long list, it
 * asks now and then, and plays the slice again to look closer where the answer changed.
 */
export function findChanges(scouting: Scouting, watch: ReachWatch, slice: number, clock: number): Changes {
  const { scout } = scouting;
  const { machine } = scout;
  const { scheduler, identities, program } = machine;
  const changes: Changes = { entries: [], isReachable: false, isComplete: true };
  /** The last point at which the answer is known, and how many from there the next change is thought to lie within. */
  let [known, width] = [0, SLICE_POINTS];
  let before: { moment: Moment; frames: Map<Thread | undefined, Frame[]> };
  let isDone = false;

  while (!isDone) {
    let [index, next, workBefore] = [0, Infinity, 0];
    const settle = (point: Point): void => {
      const threads = point.kind === 'statement' ? [point.thread] : scheduler.scriptThreads.members;
      before = { moment: scout.moment, frames: new Map(threads.map((each) => [each, topFrames(program, each)])) };
      known = index;
    };
    const begin = (point: Point): void => {
      changes.isReachable = watch.isReachable();
      [next, workBefore] = [index + 1, watch.work];
      settle(point);
    };
    scouting.goTo(slice, clock);
    watch.reset();
    if (known === 0) begin(BOUNDARY);

    scouting.look(WATCH, (point) => {
      const born = point.kind === 'event' && point.event.kind === 'allocate' ? point.event.cell : undefined;
      const isBirth = born !== undefined;
      if (point.kind === 'output' || (isBirth && identities!.idAt(born) !== watch.id)) return false;
      isDone = point === BOUNDARY;
      const isUnborn = machine.counts.allocations < watch.id;
      if (++index === known || isUnborn || isBirth) {
        if (index >= known) begin(point);
        return false;
      }
      if (index < next && !isDone) return false;
      const work = watch.work;
      if (watch.isReachable() !== changes.isReachable) {
        if (index > known + 1) {
          [width, isDone] = [index - known, false];
          return true;
        }
        changes.isReachable = !changes.isReachable;
        changes.entries.push(describe());
        width = SLICE_POINTS;
      } else if (index > known + 1) changes.isComplete = false;
      settle(point);
      const stride = Math.min(Math.floor(((watch.work - work) * width) / PASS_WORK), width >> 2);
      next = index + (watch.work - workBefore < PASS_WORK ? 1 : Math.max(stride, 1));
      return (isDone ||= watch.isGone);
    });
  }
  return changes;

  function describe(): Entry {
    const frames = before.frames.get(scheduler.running) ?? [];
    const { link, broken, id } = watch;
    const entry = entryAt(
      scout,
      link ? describeReturn(machine, link, frames) : describeLoss(machine, broken!, id, frames),
    );
    if (frames.length > 0) return { ...entry, moment: before.moment };
    // What a collector does is seen only after its packet, which may have gone on into another phase.
    return { ...entry, during: entry.during && collectionName(machine) };
  }
}
