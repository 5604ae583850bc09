import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';
import type { Heap } from './heap';
import { type Region, State } from './regions';

interface HumongousMove {
  readonly from: Region;
  readonly to: Region;
  readonly count: number;
  readonly bytes: number;
}

/**
 * The sliding compaction of a full collection, which needs no free space. It is one indivisible piece of work, made
 * for one use. Meanwhile the upper half of each live object's mark word holds its new address.
 */
export class Compaction {
  /** In the order in which they are to move. */
  private readonly objects = new IntList();
  private readonly savedHalves = new IntList();
  /** The regular regions afterwards. */
  private readonly newTops = new Map<Region, Address>();
  private readonly humongousMoves: HumongousMove[] = [];

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {}

  run(): void {
    this.freeTheDead();
    this.planRegular();
    this.planHumongous();
    for (const region of this.heap.regions.inState(State.Pinned))
      this.forEachLive(region, (object) => this.plan(object, object));
    this.adjustPointers();
    this.reassignRegions();
    this.move();
    this.heap.freeSet.rebuild();
    this.host.clock.tick(this.objects.length);
  }

  private freeTheDead(): void {
    const { regions, reclaimer, context, gcState } = this.heap;
    // A stale copy's size is read from its forwardee, so the stale copies must go first.
    const collectionSet = regions.inState(State.Cset, State.PinnedCset);
    for (const region of [...collectionSet, ...regions.inState(State.Regular, State.Pinned)])
      reclaimer.fillDead(region, context);
    for (const region of collectionSet)
      regions.become(region, regions.state(region) === State.Cset ? State.Regular : State.Pinned);
    gcState.bits = 0;
    reclaimer.reclaimDeadHumongous(context);
  }

  /** An object grows only if it moves, and so by at least a word: it never reaches the one that follows it. */
  private planRegular(): void {
    const { regions, forwarding } = this.heap;
    const targets = regions.inState(State.EmptyUncommitted, State.EmptyCommitted, State.Regular);
    let index = 0;
    let next = regions.bottom(targets[0]);
    const sizeAtNext = (object: Address): number =>
      next === object ? forwarding.size(object) : forwarding.copySizeGivenMark(object, forwarding.markOf(object));
    for (const region of regions.inState(State.Regular)) {
      this.forEachLive(region, (object) => {
        if (next + sizeAtNext(object) > regions.bottom(targets[index] + 1)) next = regions.bottom(targets[++index]);
        this.plan(object, next);
        next += sizeAtNext(object);
        this.newTops.set(targets[index], next);
      });
    }
  }

  /** From the end of the heap down, each goes as high as it can without passing anything that stays. */
  private planHumongous(): void {
    const { regions, forwarding } = this.heap;
    let ceiling = regions.count;
    for (let region = regions.count - 1; region >= 0; region--) {
      const state = regions.state(region);
      const object = regions.bottom(region);
      if (state === State.HumongousStart) {
        const count = regions.span(region);
        ceiling -= count;
        this.plan(object, regions.bottom(ceiling));
        const bytes = forwarding.copySizeGivenMark(object, forwarding.markOf(object));
        if (ceiling !== region) this.humongousMoves.push({ from: region, to: ceiling, count, bytes });
      } else if (state === State.PinnedHumongousStart || state === State.Pinned || this.newTops.has(region)) {
        if (state === State.PinnedHumongousStart) this.plan(object, object);
        ceiling = region;
      }
    }
  }

  private adjustPointers(): void {
    const { memory, objects } = this.host;
    const newAddress = (object: Address): Address => (object === NULL ? NULL : memory.i32[upperHalf(object)]);
    this.heap.updater.updateRoots(newAddress);
    for (const object of this.objects.view()) {
      const end = objects.referencesEnd(object);
      this.host.meter?.scanned((end - objects.referenceSlot(object, 0)) / WORD_BYTES);
      for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES)
        memory.storeReference(slot, newAddress(memory.loadReference(slot)));
    }
  }

  /** The marks are of no use at the new addresses, so TAMS goes to the bottom: all that is left is live. */
  private reassignRegions(): void {
    const { regions, reclaimer, context } = this.heap;
    for (const region of regions.inState(State.Regular)) reclaimer.vacate(region);
    for (const { from } of this.humongousMoves) reclaimer.vacate(from);
    for (const [region, top] of this.newTops) {
      regions.become(region, State.Regular);
      regions.tops[region] = top;
      regions.liveBytes[region] = regions.used(region);
    }
    for (const { to, count, bytes } of this.humongousMoves) {
      regions.makeHumongous(to, count, bytes);
      regions.liveBytes[to] = bytes;
    }
    for (const region of regions.active()) context.forget(region);
  }

  private move(): void {
    const { memory, moves } = this.host;
    const { forwarding, hashes } = this.heap;
    this.objects.view().forEach((from, index) => {
      const to = memory.i32[upperHalf(from)];
      memory.i32[upperHalf(from)] = this.savedHalves.items[index];
      if (to === from) return;
      moves.slide(from, to, forwarding.size(from));
      hashes.preserve(from, to);
    });
  }

  private plan(object: Address, to: Address): void {
    const { i32 } = this.host.memory;
    this.objects.push(object);
    this.host.meter?.scanned(0);
    this.savedHalves.push(i32[upperHalf(object)]);
    i32[upperHalf(object)] = to;
  }

  private forEachLive(region: Region, visit: (object: Address) => void): void {
    const { walker } = this.heap;
    for (const cell of walker.cellsOf(region)) if (!walker.isFiller(cell)) visit(cell);
  }
}

function upperHalf(object: Address): number {
  return (object >> 2) + 1;
}
