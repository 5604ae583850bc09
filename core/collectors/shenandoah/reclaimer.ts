import type { Host } from '../../machine/host';
import { protocol } from '../../machine/steps';
import type { MarkingContext } from './marking-context';
import { type Region, type Regions, State } from './regions';
import { shenandoah } from './upstream';
import type { Walker } from './walker';

export const RECLAIM = protocol('reclaim', shenandoah('shenandoahHeapRegion.cpp', 'ShenandoahHeapRegion::recycle'), {
  destroy: ['local', 'once marking is complete, run the destructors of the unmarked'],
  humongous: ['store', 'trash and recycle the regions of each unmarked humongous object'],
  recycle: ['store', 'recycle a trash region: its top, TAMS and watermark go back to its bottom'],
  fill: ['store', 'in a full collection, or for sweep(): overwrite each run of dead objects with a filler'],
});

/** Gives up the dead, and makes their regions empty. */
export class Reclaimer {
  constructor(
    private readonly host: Host,
    private readonly regions: Regions,
    private readonly walker: Walker,
    private readonly contexts: readonly MarkingContext[],
  ) {}

  recycle(region: Region): void {
    this.host.free(this.regions.bottom(region), this.regions.tops[region], RECLAIM.recycle);
    this.makeEmpty(region);
  }

  recycleAllTrash(): void {
    for (const region of this.regions.inState(State.Trash)) this.recycle(region);
  }

  reclaimDeadHumongous(context: MarkingContext): void {
    const { regions } = this;
    for (const first of regions.inState(State.HumongousStart)) {
      if (context.isMarked(regions.bottom(first))) continue;
      this.host.free(regions.bottom(first), regions.tops[first], RECLAIM.humongous);
      this.vacate(first);
    }
  }

  /** Makes the region empty, with any continuations, and frees nothing. */
  vacate(first: Region): void {
    for (let region = first + this.regions.span(first) - 1; region >= first; region--) {
      this.regions.become(region, State.Trash);
      this.makeEmpty(region);
    }
  }

  /** `context` must hold a complete marking, and the region no humongous object. */
  fillDead(region: Region, context: MarkingContext): void {
    const tams = context.tams[region];
    for (let dead = this.regions.bottom(region); dead < tams;) {
      const live = context.nextBit(dead, tams);
      if (dead < live) this.host.free(dead, live, RECLAIM.fill);
      this.walker.fill(dead, live);
      dead = live < tams ? this.walker.after(live) : tams;
    }
  }

  private makeEmpty(region: Region): void {
    this.regions.become(region, State.EmptyCommitted);
    for (const context of this.contexts) context.forget(region);
  }
}
