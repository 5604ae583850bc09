import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { GC_THREADS } from '../../options/common';
import type { Census, Collector, CollectorThread } from '../collector';
import { Reason, saysLive } from '../toolkit/mark-sweep-reasons';
import type { HeapView } from '../view';
import { BootImageCheck } from './boot-image-check';
import { NO_POISONED_NULL_INIT } from './faults';
import { decide } from './liveness';
import { MarkSweepSpace } from './mark-sweep-space';
import { PHASES } from './phases';
import { Trace } from './trace';
import { mmtk } from './upstream';
import { PoisonedView } from './view';

const BARRIERS = protocol('barriers', mmtk('plan/poisoned/PoisonedMutator.java', 'PoisonedMutator'), {
  read: ['load', 'objectReferenceRead: load the slot, and clear the low bit'],
  write: ['store', 'objectReferenceWrite: store the reference with the low bit set'],
  swap: ['cas', 'objectReferenceTryCompareAndSwap: set the low bit in both values, and CAS'],
});

/** MMTk's mark-sweep plan. The poisoning itself is in the machine's reference codec, so that every collector can have it. */
export class Poisoned implements Collector, CollectorThread {
  readonly name = 'collector';
  readonly threads: readonly CollectorThread[];
  readonly space: MarkSweepSpace;
  readonly tracer: Trace;
  private readonly rootCheck: BootImageCheck;

  constructor(readonly host: Host) {
    if (host.hasFault(NO_POISONED_NULL_INIT)) host.objects.poisonsNulls = false;
    this.space = new MarkSweepSpace(host);
    this.tracer = new Trace(host, this.space);
    this.rootCheck = new BootImageCheck(host, this.space);
    const helpers = Array.from(
      { length: host.option(GC_THREADS) - 1 },
      (_, n) => new Helper(`collector ${n + 2}`, this.tracer),
    );
    this.threads = [this, ...helpers];
  }

  tryAllocate(bytes: number, destructible: boolean): Address {
    return this.space.takeFree(bytes, destructible);
  }

  *allocate(bytes: number, destructible: boolean): Steps<Address> {
    return this.space.takeFromAnotherBlock(bytes, destructible);
  }

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    yield BARRIERS.read.at(slot);
    return this.host.memory.loadReference(slot);
  }

  *writeReference(_owner: Address, slot: Address, target: Address): Steps {
    yield BARRIERS.write.at(slot);
    this.host.memory.storeReference(slot, target);
  }

  *compareAndSwapReference(_owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    yield BARRIERS.swap.at(slot);
    return this.host.memory.compareAndSwapReference(slot, expected, target);
  }

  hasWork(): boolean {
    const { cycles } = this.host;
    return cycles.isRunning ? this.tracer.queue.length > 0 || this.tracer.isComplete : cycles.isRequested;
  }

  *packet(): Steps {
    const { host, space, tracer } = this;
    const { cycles } = host;
    if (cycles.phase !== PHASES.roots && !tracer.isComplete) return yield* tracer.scanSome();
    switch (cycles.phase) {
      case undefined:
        if (!host.stopTheWorld()) return;
        cycles.begin('full');
        return cycles.enter(PHASES.prepare);
      case PHASES.prepare:
        space.prepare();
        return cycles.enter(PHASES.roots);
      case PHASES.roots:
        for (const root of host.roots()) {
          yield* this.rootCheck.check(root);
          yield* tracer.keepAlive(root.object);
        }
        return cycles.enter(PHASES.closure);
      case PHASES.closure:
        return cycles.enter(PHASES.references);
      case PHASES.references:
        if (yield* host.weak.advance()) cycles.enter(PHASES.release);
        return;
      case PHASES.release:
        space.release();
        cycles.end();
        return host.resumeTheWorld();
    }
  }

  /** Objects never move, so the address will do. */
  *hash(object: Address): Steps<number> {
    return object / WORD_BYTES;
  }

  *isLive(address: Address): Steps<boolean> {
    return saysLive(decide(this.host, this.space, address));
  }

  *sweep(object: Address): Steps {
    const { pages } = this.space;
    for (const block of object === NULL ? pages.allRuns() : [pages.runContaining(object)]) this.space.sweep(block);
  }

  *census(): Steps<Census> {
    const { host, space } = this;
    const reasons = new Array<number>(Reason.Allocated + 1).fill(0);
    for (const block of space.pages.allRuns()) {
      const end = block + space.pages.bytesOf(block);
      for (let cell = space.firstCell(block); cell < end; cell += space.cellBytes(block)) {
        reasons[decide(host, space, cell)]++;
        host.clock.tick(1);
      }
    }
    const marked = reasons[Reason.Marked];
    return {
      marked,
      live: marked + reasons[Reason.Allocated],
      notLive: reasons[Reason.Free] + reasons[Reason.Unmarked],
    };
  }

  view(): HeapView {
    return new PoisonedView(this);
  }
}

class Helper implements CollectorThread {
  constructor(
    readonly name: string,
    private readonly trace: Trace,
  ) {}

  hasWork(): boolean {
    return this.trace.queue.length > 0;
  }

  *packet(): Steps {
    yield* this.trace.scanSome();
  }
}
