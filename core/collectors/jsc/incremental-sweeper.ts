import { type Address, NULL } from '../../heap/address';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import type { CollectorThread } from '../collector';
import { Bit } from './directory';
import { HANDLE } from './geometry';
import type { MarkedSpace } from './marked-space';
import { SWEEP_DELAY } from './options';
import type { Sweeper } from './sweep';
import { webkit } from './upstream';

const NEXT_BLOCK = protocol(
  'incremental sweep',
  webkit('IncrementalSweeper.cpp', 'IncrementalSweeper::sweepNextBlock'),
  {
    find: ['load', 'find the next unswept block, and sweep it without building a free list'],
    free: ['store', 'if it is empty, give it back to the system'],
  },
);

/** Sweeps the blocks that allocation has not needed. Upstream it is a timer on the mutator's run loop. */
export class IncrementalSweeper implements CollectorThread {
  readonly name = 'incremental sweeper';
  readonly isMutator = true;
  private readonly timer: { set: boolean; firesAt: number };

  constructor(
    private readonly host: Host,
    private readonly space: MarkedSpace,
    private readonly sweeper: Sweeper,
  ) {
    this.timer = host.store.record({ set: false, firesAt: 0 });
  }

  startSweeping(): void {
    this.timer.set = true;
    this.timer.firesAt = this.host.clock.now + this.host.option(SWEEP_DELAY);
  }

  hasWork(): boolean {
    return this.timer.set && this.host.clock.now >= this.timer.firesAt;
  }

  *packet(): Steps {
    const block = this.findBlockToSweep();
    if (block === NULL) this.timer.set = false;
    else yield* this.sweepAndFree(block);
  }

  /** Finishes the sweeping now, and gives back every empty block. */
  *sweepSynchronously(): Steps {
    for (const block of this.space.pages.allRuns()) {
      if (this.space.has(block, Bit.Unswept) || this.space.has(block, Bit.Empty)) yield* this.sweepAndFree(block);
    }
  }

  private findBlockToSweep(): Address {
    for (const directory of this.space.directories) {
      const block = directory.findBlockToSweep();
      if (block !== NULL) return block;
    }
    return NULL;
  }

  private *sweepAndFree(block: Address): Steps {
    yield* this.sweeper.sweep(block, undefined);
    yield NEXT_BLOCK.free.at(block + HANDLE);
    if (this.space.has(block, Bit.Empty)) this.space.freeBlock(block, NEXT_BLOCK.free);
  }
}
