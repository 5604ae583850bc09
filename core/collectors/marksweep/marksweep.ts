import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { IntList } from '../../heap/int-list';
import type { Host } from '../../machine/host';
import type { Step, Steps } from '../../machine/steps';
import type { Census, Collector, CollectorThread, Tracer } from '../collector';
import { Reason, saysLive } from '../toolkit/mark-sweep-reasons';
import type { HeapView } from '../view';
import { FreeListSpace, MARK_OFFSET } from './free-list-space';
import { decide } from './liveness';
import { ACCESS, COLLECT, PHASES } from './phases';
import { MarkSweepView } from './view';

/** Allocates until the heap is full, then stops the world, marks what the roots reach and frees the rest. */
export class MarkSweep implements Collector, CollectorThread, Tracer {
  readonly name = 'collector';
  readonly threads = [this];
  readonly tracer = this;
  readonly space: FreeListSpace;
  /** The grey objects: marked, with references that are still to be followed. */
  readonly workList: IntList;
  /** The object that has been taken off the work list, and is grey until its last reference has been followed. */
  readonly marker: { scanning: Address };
  /** The blocks up to this one have been swept. */
  readonly sweeper: { sweptTo: Address };

  constructor(readonly host: Host) {
    this.space = new FreeListSpace(host);
    this.workList = host.store.list();
    this.marker = host.store.record({ scanning: NULL });
    this.sweeper = host.store.record({ sweptTo: NULL });
  }

  tryAllocate(bytes: number): Address {
    return this.space.takeFree(bytes);
  }

  *allocate(bytes: number): Steps<Address> {
    return this.space.takeFromNewBlock(bytes);
  }

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    yield ACCESS.load.at(slot);
    return this.host.memory.loadReference(slot);
  }

  *writeReference(_owner: Address, slot: Address, target: Address): Steps {
    yield ACCESS.store.at(slot);
    this.host.memory.storeReference(slot, target);
  }

  *compareAndSwapReference(_owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    yield ACCESS.swap.at(slot);
    return this.host.memory.compareAndSwapReference(slot, expected, target);
  }

  hasWork(): boolean {
    return this.host.cycles.isRequested || this.host.cycles.isRunning;
  }

  /** Does a little of the current phase, and enters the next when that is done. */
  *packet(): Steps {
    const { host } = this;
    switch (host.cycles.phase) {
      case undefined:
        if (!host.stopTheWorld()) return;
        host.cycles.begin('full');
        return host.cycles.enter(PHASES.roots);
      case PHASES.roots:
        for (const { object } of host.roots()) this.mark(object, NULL, COLLECT.mark);
        return host.cycles.enter(PHASES.mark);
      case PHASES.mark:
        if (this.workList.length > 0) return this.scanSome();
        return host.cycles.enter(PHASES.weak);
      case PHASES.weak:
        if (this.workList.length > 0) return this.scanSome();
        if (!(yield* host.weak.advance())) return;
        this.space.forgetFreeLists();
        return host.cycles.enter(PHASES.sweep);
      case PHASES.sweep: {
        const block = this.space.pages.runAfter(this.sweeper.sweptTo);
        if (block !== NULL) return this.sweepBlock(block);
        this.sweeper.sweptTo = NULL;
        host.cycles.end();
        return host.resumeTheWorld();
      }
    }
  }

  isMarked(object: Address): boolean {
    return this.host.memory.u8[object + MARK_OFFSET] !== 0;
  }

  isAlive(object: Address): boolean {
    return this.isMarked(object);
  }

  *keepAlive(object: Address): Steps<Address> {
    this.mark(object, NULL, COLLECT.weak);
    return object;
  }

  private mark(object: Address, from: Address, step: Step): void {
    if (object === NULL || this.isMarked(object)) return;
    this.host.memory.u8[object + MARK_OFFSET] = 1;
    this.workList.push(object);
    this.host.marked(object, from, step);
  }

  private scanSome(): void {
    for (let left = this.host.packetObjects; left > 0 && this.workList.length > 0; left--)
      this.scan(this.workList.pop());
  }

  private scan(object: Address): void {
    const { objects, memory, clock } = this.host;
    const end = objects.tracedEnd(object);
    this.marker.scanning = object;
    this.host.meter?.scanned((end - objects.referenceSlot(object, 0)) / WORD_BYTES);
    for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) {
      this.mark(memory.loadReference(slot), object, COLLECT.markChild);
    }
    this.marker.scanning = NULL;
    clock.tick(1);
  }

  /** Goes from the last cell to the first, so that the free list runs upwards. */
  private sweepBlock(block: Address): void {
    const { host, space } = this;
    host.events.emit({ kind: 'sweep', block, step: COLLECT.sweep });
    const cellBytes = space.cellBytes(block);
    const firstFree = space.firstFree(cellBytes);
    host.meter?.swept(space.cellCount(block) * cellBytes, space.cellCount(block));
    const survivors: Address[] = [];
    for (let cell = block + (space.cellCount(block) - 1) * cellBytes; cell >= block; cell -= cellBytes) {
      if (this.isMarked(cell)) {
        survivors.push(cell);
        continue;
      }
      if (host.objects.shapes.isDestructible(host.objects.shapeOf(cell))) host.destroy(cell, COLLECT.destroy);
      host.free(cell, cell + cellBytes, COLLECT.free);
      space.giveBack(cell, cellBytes);
    }
    // The marks go last, so that at any event above they still tell the live from the dead.
    for (const cell of survivors) host.memory.u8[cell + MARK_OFFSET] = 0;
    if (survivors.length === 0) space.release(block, firstFree);
    this.sweeper.sweptTo = block;
  }

  *isLive(address: Address): Steps<boolean> {
    return saysLive(decide(this, address));
  }

  /** Objects never move, so the address will do. */
  *hash(object: Address): Steps<number> {
    return object / WORD_BYTES;
  }

  /** Nothing is ever owed: the sweep is part of the pause. */
  *sweep(): Steps {}

  *census(): Steps<Census> {
    const { space } = this;
    const census = { live: 0, marked: 0, notLive: 0 };
    for (const block of space.pages.allRuns()) {
      for (let index = 0; index < space.cellCount(block); index++) {
        const reason = decide(this, block + index * space.cellBytes(block));
        census[saysLive(reason) ? 'live' : 'notLive']++;
        if (reason === Reason.Marked) census.marked++;
      }
      this.host.clock.tick(space.cellCount(block));
    }
    return census;
  }

  view(): HeapView {
    return new MarkSweepView(this);
  }
}
