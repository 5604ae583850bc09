import type { ClockRange, Lane } from '../../../protocol/timeline';
import type { Machine } from '../../machine/machine';
import type { Thread } from '../../machine/threads';
import { Activity } from './activity';

/** This many of the script's threads, and as many of the collector's, get a lane each. Later ones share one. */
export const OWN_LANES = 12;
const OTHERS = { script: Number.MAX_SAFE_INTEGER, gc: Number.MIN_SAFE_INTEGER };

/** When each thread ran. */
export class Lanes {
  /** By thread id. A thread gets its lane when it first takes a tick. */
  private readonly lanes = new Map<number, Activity>();
  private readonly taken = { script: 0, gc: 0 };

  constructor(private readonly machine: Machine) {}

  get tracks(): Activity[] {
    return [...this.lanes.values()];
  }

  add(thread: Thread, from: number, to: number): void {
    (this.lanes.get(thread.id) ?? this.laneFor(thread)).add(from, to);
  }

  cut(clock: number): void {
    for (const [id, lane] of this.lanes) {
      lane.cut(clock);
      if (lane.size > 0) continue;
      this.lanes.delete(id);
      if (!isShared(id)) this.taken[id < 0 ? 'gc' : 'script']--;
    }
  }

  /** The script's threads, and then the collector's. */
  read(range: ClockRange, columns: number): Lane[] {
    const { machine } = this;
    return [...this.lanes]
      .sort(([a], [b]) => Number(a < 0) - Number(b < 0) || Math.abs(a) - Math.abs(b))
      .map(([id, lane]) => ({
        name: isShared(id) ? `other ${id < 0 ? 'GC ' : ''}threads` : machine.threadName(id),
        isMutator: id >= 0 || (!isShared(id) && machine.scheduler.gcThreads[-1 - id].work.isMutator === true),
        runsScript: id >= 0,
        stretches: lane.read(range, columns),
      }));
  }

  private laneFor({ id, kind }: Thread): Activity {
    const hasRoom = this.taken[kind] < OWN_LANES;
    if (hasRoom) this.taken[kind]++;
    const key = hasRoom ? id : OTHERS[kind];
    if (!this.lanes.has(key)) this.lanes.set(key, new Activity());
    return this.lanes.get(key)!;
  }
}

function isShared(id: number): boolean {
  return id === OTHERS.script || id === OTHERS.gc;
}
