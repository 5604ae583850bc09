import { CELL_STATES, type CellState, type Fact, type LivenessTest } from '../../../../protocol/heap';
import { type Address, formatBytes } from '../../../heap/address';
import {
  type BlockView,
  type Explanation,
  type HeapView,
  lengthFacts,
  type SpaceView,
  stackView,
  type WorkListView,
} from '../../view';
import { EVACUATION, HAS_FORWARDED, MARKING, UPDATE_REFS } from '../gc-state';
import { UPSTREAM_MIN_REGION_BYTES } from '../geometry';
import type { Heap } from '../heap';
import { Reason, saysLive } from '../liveness';
import { Mode } from '../recovery';
import { type Region, State } from '../regions';
import { Local } from '../thread-locals';
import { shenandoah } from '../upstream';
import { RegionSlice } from './region-slice';
import { CELL_STATE_OF, describeReason, describeTest } from './wording';

const SPACES: readonly [name: string, states: State[]][] = [
  ['Collection set (from-space)', [State.Cset, State.PinnedCset]],
  ['Regular regions', [State.Regular, State.Pinned]],
  ['Humongous objects', [State.HumongousStart, State.PinnedHumongousStart]],
  ['Trash', [State.Trash]],
  ['Empty regions', [State.EmptyCommitted]],
];

export class ShenandoahView implements HeapView {
  readonly states = CELL_STATES.filter((state) => state !== 'zapped');
  private readonly grey: Set<Address>;
  private readonly slices = new Map<Region, RegionSlice[]>();

  constructor(private readonly heap: Heap) {
    this.grey = new Set(heap.marker.queue.view());
  }

  facts(): Fact[] {
    const { regions, gcState, freeSet, heuristics, oom } = this.heap;
    const bits = Object.entries({ HAS_FORWARDED, MARKING, EVACUATION, UPDATE_REFS });
    const set = bits.filter(([, bit]) => (gcState.bits & bit) !== 0).map(([name]) => name);
    const small = regions.regionBytes < UPSTREAM_MIN_REGION_BYTES ? " Upstream's are never below 256 KB." : '';
    return [
      ...this.cycleFacts(),
      { name: 'GC state', value: set.join(' | ') || '0', note: 'What the barriers test. At 0 they do nothing.' },
      {
        name: 'regions',
        value: `${regions.count} × ${formatBytes(regions.regionBytes)}`,
        note: `Those that were never used are not shown.${small}`,
      },
      {
        name: 'available',
        value: formatBytes(freeSet.available),
        note: `Without the evacuation reserve. A cycle starts below ${formatBytes(Math.round(heuristics.trigger))}.`,
      },
      ...lengthFacts(this.workLists()),
      {
        name: 'evacuating threads',
        value: `${oom.count}${oom.hasFailed ? ', out of memory' : ''}`,
        note: 'After a failure, a thread may use a from-space object once this is zero.',
      },
    ];
  }

  workLists(): WorkListView[] {
    const { queue, satbQueue } = this.heap.marker;
    return [
      stackView('mark queue', 'Marked objects that wait to be scanned.', queue),
      stackView('SATB queue', 'Objects that the barriers have saved, and that wait to be marked.', satbQueue),
    ];
  }

  spaces(): SpaceView[] {
    const upstream = shenandoah('shenandoahHeapRegion.hpp', 'ShenandoahHeapRegion');
    return SPACES.map(([name, states]) => {
      const slices = this.heap.regions.inState(...states).flatMap((region) => this.slicesOf(region));
      return { name, upstream, blocks: slices.map(({ address }) => address) };
    }).filter(({ blocks }) => blocks.length > 0);
  }

  blockContaining(address: Address): BlockView | undefined {
    const { regions } = this.heap;
    if (!regions.contains(address)) return undefined;
    let region = regions.of(address);
    if (regions.state(region) === State.EmptyUncommitted) return undefined;
    while (regions.state(region) === State.HumongousContinuation) region--;
    return this.slicesOf(region).findLast((slice) => slice.address <= address);
  }

  explain(address: Address): Explanation {
    const { heap } = this;
    const tests: LivenessTest[] = [];
    const decided = heap.liveness.decide(address, (test, answer, subject) => {
      tests.push({ ...describeTest(heap, test, subject), answer });
    });
    const reason = this.unlessJustFreed(decided, address);
    const copier = heap.locals.threadWith(reason === Reason.UnpublishedCopy ? Local.Copy : Local.Original, address);
    return {
      ...describeReason(heap, reason, address),
      live: saysLive(reason),
      tests,
      provisional: reason === Reason.UnpublishedCopy,
      caveats: copier === undefined ? [] : [`${heap.host.threadName(copier)} is in the middle of an evacuation.`],
      upstream: shenandoah('shenandoahMarkingContext.inline.hpp', 'ShenandoahMarkingContext::is_marked'),
    };
  }

  private cycleFacts(): Fact[] {
    const { host, cycle, gcState } = this.heap;
    if (host.cycles.number === 0) return [];
    const { mode, point } = cycle.recovery;
    const kind = mode === Mode.Degenerated ? `degenerated (${point})` : Mode[mode].toLowerCase();
    return [{ name: host.cycles.isRunning ? 'cycle' : 'last cycle', value: gcState.cancelled ? 'cancelled' : kind }];
  }

  private slicesOf(region: Region): RegionSlice[] {
    if (!this.slices.has(region))
      this.slices.set(
        region,
        RegionSlice.cut(this.heap, region, (cell) => this.stateOf(cell)),
      );
    return this.slices.get(region)!;
  }

  private stateOf(cell: Address): CellState {
    const { liveness, locals } = this.heap;
    const reason = this.unlessJustFreed(liveness.decideCell(cell), cell);
    if (reason === Reason.Marked && this.grey.has(cell)) return 'grey';
    const isBeingCopied = reason !== Reason.Forwarded && locals.threadWith(Local.Original, cell) !== undefined;
    return isBeingCopied ? 'being-forwarded' : CELL_STATE_OF[reason];
  }

  /** At a `free` event in the middle of a region, the stale copies below it are gone, though their bytes are not. */
  private unlessJustFreed(reason: Reason, cell: Address): Reason {
    const isStale = reason === Reason.Forwarded || reason === Reason.StaleCopy;
    return isStale && !this.heap.host.holdsObject(cell) ? Reason.NotAnObject : reason;
  }
}
