import { type Address, NULL, WORD_BYTES } from '../../heap/address';
import type { ArrayCopy } from '../../machine/array-copy';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { GC_THREADS } from '../../options/common';
import type { Census, Collector, CollectorThread, Tracer } from '../collector';
import type { HeapView } from '../view';
import { AllocationLimits } from './allocation-limits';
import { CellIterators, IterationStatus } from './cell-iterators';
import { Cycle, HelperMarker } from './cycle';
import { ATOM_BYTES, BLOCK_BYTES, blockOf, isPrecise, LARGEST_CELL } from './geometry';
import { IncrementalSweeper } from './incremental-sweeper';
import { Liveness, saysLive } from './liveness';
import { LocalAllocator } from './local-allocator';
import { MarkedSpace } from './marked-space';
import { Marker } from './marking';
import { PreciseSpace } from './precise-space';
import { Sweeper } from './sweep';
import { JscView } from './view/heap-view';
import { WriteBarrier } from './write-barrier';

const READ = protocol('reference load', undefined, { load: ['load', 'load the slot: there is no read barrier'] });

const SIZE_STEPS = LARGEST_CELL / ATOM_BYTES + 1;

/** JavaScriptCore's heap: its parts, and the script's way in to them. */
export class Heap implements Collector {
  readonly space: MarkedSpace;
  readonly precise: PreciseSpace;
  readonly liveness: Liveness;
  readonly iterators: CellIterators;
  readonly marker: Marker;
  readonly tracer: Tracer;
  readonly barrier: WriteBarrier;
  readonly sweeper: Sweeper;
  readonly incrementalSweeper: IncrementalSweeper;
  readonly limits: AllocationLimits;
  /** One for each directory, in the same order. Script threads share them, as threads that share a VM do. */
  readonly allocators: readonly LocalAllocator[];
  readonly threads: readonly CollectorThread[];
  /** By size in atoms: without destructors, then with. */
  private readonly allocatorBySize: readonly LocalAllocator[];

  constructor(readonly host: Host) {
    const blocksEnd = host.heapStart + Math.floor(host.heapBytes / BLOCK_BYTES) * BLOCK_BYTES;
    const space = (this.space = new MarkedSpace(host, blocksEnd));
    this.precise = new PreciseSpace(host, blocksEnd);
    this.liveness = new Liveness(host, space, this.precise);
    this.iterators = new CellIterators(space, this.liveness);
    this.tracer = this.marker = new Marker(host, space, this.precise, this.liveness);
    this.barrier = new WriteBarrier(host, space, this.marker);
    this.sweeper = new Sweeper(host, space);
    this.incrementalSweeper = new IncrementalSweeper(host, space, this.sweeper);
    this.limits = new AllocationLimits(host.store, host.heapBytes);
    this.allocators = space.directories.map((directory) => new LocalAllocator(host, space, this.sweeper, directory));
    this.allocatorBySize = [false, true].flatMap((destructible) => {
      const allocators = this.allocators.filter(({ directory }) => directory.needsDestruction === destructible);
      const smallestFor = (atoms: number): LocalAllocator =>
        allocators.find(({ directory }) => directory.cellBytes >= atoms * ATOM_BYTES)!;
      return Array.from({ length: SIZE_STEPS }, (_, atoms) => smallestFor(atoms));
    });

    const cycle = new Cycle(host, this);
    const helpers = Array.from(
      { length: host.option(GC_THREADS) - 1 },
      (_, n) => new HelperMarker(`marker ${n + 2}`, cycle),
    );
    this.threads = [cycle, ...helpers, this.incrementalSweeper];
  }

  allocatorFor(bytes: number, destructible: boolean): LocalAllocator {
    return this.allocatorBySize[((bytes + ATOM_BYTES - 1) >> 4) + (destructible ? SIZE_STEPS : 0)];
  }

  tryAllocate(bytes: number, destructible: boolean): Address {
    return bytes > LARGEST_CELL ? NULL : this.allocatorFor(bytes, destructible).freeList.allocate();
  }

  *allocate(bytes: number, destructible: boolean): Steps<Address> {
    if (bytes > LARGEST_CELL) return yield* this.allocatePrecisely(bytes, destructible);
    const allocator = this.allocatorFor(bytes, destructible);
    this.limits.didAllocate(allocator.freeList.state.originalBytes);
    yield* allocator.didConsumeFreeList();
    return this.collectIfNecessary() ? NULL : yield* allocator.allocateInAnotherBlock();
  }

  private *allocatePrecisely(bytes: number, destructible: boolean): Steps<Address> {
    if (this.collectIfNecessary()) return NULL;
    let cell = this.precise.tryAllocate(bytes, destructible);
    if (cell === NULL) {
      yield* this.incrementalSweeper.sweepSynchronously();
      cell = this.precise.tryAllocate(bytes, destructible);
    }
    if (cell !== NULL) this.limits.didAllocate(bytes);
    return cell;
  }

  /** True if the script thread has been parked. */
  private collectIfNecessary(): boolean {
    const { cycles } = this.host;
    if (cycles.isRunning ? !this.limits.isOutOfHeadroom : !this.limits.shouldCollect) return false;
    if (cycles.isRunning) cycles.demandEnd();
    else cycles.request({ scope: 'any', cause: 'heuristic', concurrent: true });
    return true;
  }

  *stopAllocating(): Steps {
    for (const allocator of this.allocators) yield* allocator.stopAllocating();
  }

  *resumeAllocating(): Steps {
    for (const allocator of this.allocators) yield* allocator.resumeAllocating();
  }

  *readReference(_owner: Address, slot: Address): Steps<Address> {
    yield READ.load.at(slot);
    return this.host.memory.loadReference(slot);
  }

  *writeReference(owner: Address, slot: Address, target: Address): Steps {
    yield* this.barrier.write(owner, slot, target);
  }

  *compareAndSwapReference(owner: Address, slot: Address, expected: Address, target: Address): Steps<boolean> {
    return yield* this.barrier.compareAndSwap(owner, slot, expected, target);
  }

  *copyReferences(copy: ArrayCopy): Steps {
    yield* this.barrier.copy(copy);
  }

  /** Cells never move, so the address will do. */
  *hash(object: Address): Steps<number> {
    return object / WORD_BYTES;
  }

  /** As HeapCell::isLive: in a block that is being allocated from, whatever is not on the free list is live. */
  *isLive(address: Address): Steps<boolean> {
    const { space, liveness } = this;
    const block = blockOf(address);
    if (!space.isBlock(block) || !space.isFreeListed(block)) return saysLive(yield* liveness.decide(address));
    return liveness.isAtom(address) && !this.allocators[space.directoryOf(block).id].freeList.contains(address);
  }

  *sweep(object: Address): Steps {
    if (object === NULL) yield* this.incrementalSweeper.sweepSynchronously();
    else if (!isPrecise(object)) yield* this.sweeper.sweep(blockOf(object), undefined);
  }

  /** As under a HeapIterationScope, which stops allocation so that every block can be asked. */
  *census(): Steps<Census> {
    const census = { live: 0, marked: 0, notLive: 0 };
    const count = (kind: keyof Census) => (): IterationStatus => {
      census[kind]++;
      return IterationStatus.Continue;
    };
    yield* this.stopAllocating();
    for (const block of this.space.pages.allRuns()) {
      yield* this.iterators.forEachLiveCell(block, count('live'));
      yield* this.iterators.forEachMarkedCell(block, count('marked'));
      yield* this.iterators.forEachDeadCell(block, count('notLive'));
      this.host.clock.tick(this.space.directoryOf(block).cellCount);
    }
    yield* this.resumeAllocating();
    for (const cell of this.precise.cells()) {
      census[saysLive(yield* this.liveness.decide(cell)) ? 'live' : 'notLive']++;
      if (this.precise.isMarked(cell)) census.marked++;
    }
    return census;
  }

  view(): HeapView {
    return new JscView(this);
  }
}
