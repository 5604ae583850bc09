import type { Host } from '../../machine/host';
import { EVACUATION_RESERVE, type FreeSet } from './free-set';
import { HEURISTICS } from './options';
import { type Region, type Regions, State } from './regions';

// Upstream's flags of these names, with the prefix Shenandoah, as fractions.
const EVAC_WASTE = 1.2;
const GARBAGE_THRESHOLD = 0.25;
const IMMEDIATE_THRESHOLD = 0.9;
const INIT_FREE_THRESHOLD = 0.7;
const MIN_FREE_THRESHOLD = 0.1;
const ALLOC_SPIKE_FACTOR = 0.05;
const CRITICAL_FREE_THRESHOLD = 0.01;
const FULL_GC_THRESHOLD = 3;

interface Candidate {
  readonly region: Region;
  readonly live: number;
  readonly garbage: number;
}

/** At most `maxCset` live bytes are copied. Until `minGarbage` is reached, even a nearly full region is worth it. */
export function chooseAdaptively(
  candidates: readonly Candidate[],
  regionBytes: number,
  maxCset: number,
  minGarbage: number,
): Candidate[] {
  const chosen: Candidate[] = [];
  let [live, garbage] = [0, 0];
  for (const candidate of candidates.toSorted((a, b) => b.garbage - a.garbage)) {
    if (live + candidate.live > maxCset) break;
    if (garbage + candidate.garbage >= minGarbage && candidate.garbage <= GARBAGE_THRESHOLD * regionBytes) continue;
    chosen.push(candidate);
    live += candidate.live;
    garbage += candidate.garbage;
  }
  return chosen;
}

/** When to start a cycle, what to evacuate, and when to give up on degenerated cycles. */
export class Heuristics {
  /** The first two are readings of `takenBytes`. `runway` is what the script is expected to allocate during a cycle. */
  private readonly state: { takenAtStart: number; takenAtEnd: number; runway: number; degeneratedInARow: number };

  constructor(
    private readonly host: Host,
    private readonly regions: Regions,
    private readonly freeSet: FreeSet,
  ) {
    this.state = host.store.record({ takenAtStart: 0, takenAtEnd: 0, runway: 0, degeneratedInARow: 0 });
  }

  /** A cycle starts when less than this is available. */
  get trigger(): number {
    const { capacity } = this.regions;
    if (this.host.cycles.completed === 0) return INIT_FREE_THRESHOLD * capacity;
    return Math.max(MIN_FREE_THRESHOLD * capacity, ALLOC_SPIKE_FACTOR * capacity + this.state.runway);
  }

  /** The script gets at least a region between cycles, or a full heap would collect for ever. */
  get shouldStartCycle(): boolean {
    return this.freeSet.takenBytes > this.state.takenAtEnd && this.freeSet.available < this.trigger;
  }

  get shouldDegenerate(): boolean {
    return this.state.degeneratedInARow <= FULL_GC_THRESHOLD;
  }

  isGoodProgress(usedBefore: number): boolean {
    const { capacity, usedBytes, regionBytes } = this.regions;
    return this.freeSet.available >= CRITICAL_FREE_THRESHOLD * capacity && usedBefore - usedBytes >= regionBytes;
  }

  recordStart(): void {
    this.state.takenAtStart = this.freeSet.takenBytes;
  }

  /** The margin on the runway is wider after a cycle that the script outran. */
  recordEnd(degenerated: boolean): void {
    const { state } = this;
    state.takenAtEnd = this.freeSet.takenBytes;
    state.runway = Math.max(state.runway / 2, (state.takenAtEnd - state.takenAtStart) * (degenerated ? 2 : 1.25));
    state.degeneratedInARow = degenerated ? state.degeneratedInARow + 1 : 0;
  }

  /** Trashes the regular regions in which nothing is live, and puts the best of the others in the collection set. */
  chooseCollectionSet(humongousGarbage: number): Region[] {
    const { regions } = this;
    const candidates: Candidate[] = [];
    let [immediate, total] = [humongousGarbage, humongousGarbage];
    for (const region of regions.inState(State.Regular)) {
      const live = regions.liveBytes[region];
      const garbage = regions.used(region) - live;
      total += garbage;
      if (live > 0) {
        candidates.push({ region, live, garbage });
      } else {
        immediate += garbage;
        regions.become(region, State.Trash);
      }
    }
    const chosen = this.choose(candidates, immediate > IMMEDIATE_THRESHOLD * total).map(({ region }) => region);
    for (const region of chosen) regions.become(region, State.Cset);
    return chosen;
  }

  private choose(candidates: readonly Candidate[], mostGarbageIsImmediate: boolean): Candidate[] {
    if (this.host.option(HEURISTICS) === 'aggressive') return candidates.filter(({ garbage }) => garbage > 0);
    if (mostGarbageIsImmediate) return [];
    const { capacity, regionBytes } = this.regions;
    const free = capacity - this.regions.active().length * regionBytes;
    const maxCset = (EVACUATION_RESERVE * capacity) / EVAC_WASTE;
    const minGarbage = Math.max(0, MIN_FREE_THRESHOLD * capacity + maxCset - free);
    return chooseAdaptively(candidates, regionBytes, maxCset, minGarbage);
  }
}
