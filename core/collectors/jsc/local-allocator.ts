import { type Address, hex, NULL } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { zap, ZAPPED_BY_STOP_ALLOCATING } from './cell';
import { Bit, type BlockDirectory } from './directory';
import { FreeList } from './free-list';
import { atomOf, HANDLE, NEWLY_ALLOCATED } from './geometry';
import type { MarkedSpace } from './marked-space';
import type { Sweeper } from './sweep';
import { webkit } from './upstream';

const DIRECTORIES = -2;

const SLOW_PATH = protocol('slow allocation', webkit('LocalAllocator.cpp', 'LocalAllocator::allocateSlowCase'), {
  consumed: ['store', "the free list is used up: under the block's lock, set its allocated bit"],
  collect: ['local', 'if enough has been allocated since the last collection, start one'],
  find: ['load', 'sweep the next block that is empty or canAllocateButNotEmpty, to a free list'],
  steal: ['store', 'if there is none, take an empty block from another directory'],
  create: ['store', 'if there is none, make a new block'],
});

const STOP = protocol('stop allocating', webkit('MarkedBlock.cpp', 'MarkedBlock::Handle::stopAllocating'), {
  set: ['store', "under the block's lock: make newlyAllocated current, with every cell's bit set"],
  clear: ['store', 'clear the bit of each cell still on the free list, zapping it if the block has destructors'],
  resume: ['load', 'to resume: check the block under its lock, and sweep it to a free list again'],
});

/** Allocates cells of one directory, from one block at a time. */
export class LocalAllocator {
  readonly freeList: FreeList;
  /** `currentBlock` is free-listed. While allocation is stopped it is NULL, and `lastActiveBlock` remembers it. */
  readonly state: { currentBlock: Address; lastActiveBlock: Address };

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
    private readonly sweeper: Sweeper,
    readonly directory: BlockDirectory,
  ) {
    this.freeList = new FreeList(host.store, host.memory, directory.cellBytes);
    this.state = host.store.record({ currentBlock: NULL, lastActiveBlock: NULL });
  }

  /** Every cell of the block now holds an object, so one directory bit can say that they are all live. */
  *didConsumeFreeList(): Steps {
    const { space } = this;
    const block = this.state.currentBlock;
    if (block === NULL) return;
    yield* space.locks.lock(block);
    yield SLOW_PATH.consumed.at(block + HANDLE);
    if (!space.isFreeListed(block))
      throw violation('a block that is allocated from is free-listed', `block ${hex(block)}`);
    space.setFreeListed(block, false);
    space.set(block, Bit.Allocated, true);
    this.freeList.clear();
    this.state.currentBlock = NULL;
    yield* space.locks.unlock(block);
  }

  /** NULL if the heap is full. */
  *allocateInAnotherBlock(): Steps<Address> {
    const { space, directory } = this;
    yield SLOW_PATH.find.at(DIRECTORIES);
    for (let block = directory.findBlockForAllocation(); block !== NULL; block = directory.findBlockForAllocation()) {
      const cell = yield* this.tryAllocateIn(block);
      if (cell !== NULL) return cell;
    }
    const block = (yield* this.stealEmptyBlock()) || space.tryCreateBlock();
    if (block === NULL) return NULL;
    space.addToDirectory(block, directory);
    return yield* this.tryAllocateIn(block);
  }

  private *stealEmptyBlock(): Steps<Address> {
    for (const directory of this.space.directories) {
      const block = directory.findEmptyBlockToSteal();
      if (block === NULL) continue;
      yield* this.sweeper.sweep(block, undefined);
      this.host.events.emit({ kind: 'own', name: 'steal', block, step: SLOW_PATH.steal });
      this.space.removeFromDirectory(block, SLOW_PATH.steal);
      return block;
    }
    return NULL;
  }

  private *tryAllocateIn(block: Address): Steps<Address> {
    const { space } = this;
    yield* this.sweeper.sweep(block, this.freeList);
    if (this.freeList.allocationWillFail) {
      // The block is full, but racing markers lost count and did not retire it.
      space.setFreeListed(block, false);
      // Not upstream. During marking the sweep may have dropped the only record of the last collection's survivors.
      if (space.state.isMarking) space.set(block, Bit.Allocated, true);
      return NULL;
    }
    this.state.currentBlock = block;
    space.set(block, Bit.Eden, true);
    return this.freeList.allocate();
  }

  /** Only the free list knows which cells of its block are in use. This puts that into the block's own bits. */
  *stopAllocating(): Steps {
    const { space, host, directory } = this;
    const block = this.state.currentBlock;
    if (block === NULL) return;
    yield* space.locks.lock(block);
    if (space.has(block, Bit.Allocated)) throw violation('a free-listed block is not allocated', `block ${hex(block)}`);

    yield STOP.set.at(block + NEWLY_ALLOCATED);
    const bits = block + NEWLY_ALLOCATED;
    space.bitmaps.clearAll(bits);
    space.setNewlyAllocatedVersion(block, space.state.newlyAllocatedVersion);
    for (let cell = block; cell < block + directory.payloadBytes; cell += directory.cellBytes)
      space.bitmaps.set(bits, atomOf(cell));
    this.freeList.forEach((cell) => {
      if (directory.needsDestruction) zap(host.memory, cell, ZAPPED_BY_STOP_ALLOCATING);
      space.bitmaps.clear(bits, atomOf(cell));
    });
    space.setFreeListed(block, false);
    this.freeList.clear();
    this.state.lastActiveBlock = block;
    this.state.currentBlock = NULL;
    yield* space.locks.unlock(block);
    host.events.emit({ kind: 'own', name: 'stop-allocating', block, step: STOP.clear });
  }

  *resumeAllocating(): Steps {
    const block = this.state.lastActiveBlock;
    if (block === NULL) return;
    yield* this.space.locks.lock(block);
    yield STOP.resume.at(block + NEWLY_ALLOCATED);
    if (
      this.space.has(block, Bit.Allocated) ||
      this.space.isFreeListed(block) ||
      !this.space.hasAnyNewlyAllocated(block)
    ) {
      throw violation('allocation resumes in a block as stopAllocating left it', `block ${hex(block)}`);
    }
    yield* this.space.locks.unlock(block);
    yield* this.sweeper.sweep(block, this.freeList);
    this.state.currentBlock = block;
    this.state.lastActiveBlock = NULL;
  }

  /** After a collection, allocation starts afresh from the directory's first block. */
  prepareForAllocation(): void {
    this.state.lastActiveBlock = NULL;
    this.directory.prepareForAllocation();
  }
}
