import { type Address, NULL } from '../../../heap/address';
import { plainForm, runToEnd } from '../../../machine/steps';
import type { Explanation } from '../../view';
import { Bit } from '../directory';
import { BLOCK_BYTES, blockOf } from '../geometry';
import type { Heap } from '../heap';
import { type Probe, Reason, saysLive } from '../liveness';
import { webkit } from '../upstream';
import { describeReason, describeTest, type Reading, withUnreadMark } from './wording';

/** Asks the real `isLive` on behalf of the debugger, without writing or locking. */
export class Examiner {
  private scratch: Heap | undefined = undefined;

  constructor(private readonly heap: Heap) {}

  /** A function that decides for addresses in this one block, or outside any. */
  deciderFor(block: Address): (address: Address, probe?: Probe) => Reason {
    const { space, liveness } = this.heap;
    if (!space.isBlock(block)) return plainForm(liveness, 'decide');
    if (this.isBeingAllocatedFrom(block)) return plainForm(this.stoppedCopy().liveness, 'decide');
    // Half-way through a sweep, a block can be free-listed before its allocator has the list.
    if (space.isFreeListed(block)) return plainForm(liveness, 'readBitmaps');
    if (!space.locks.isHeld(block)) return plainForm(liveness, 'decide');

    return (address, probe) => {
      const steps = liveness.decide(address, probe);
      for (let next = steps.next(); ; next = steps.next()) {
        if (next.done) return next.value;
        if (next.value.step.access === 'lock') return runToEnd(liveness.readBitmaps(address, probe));
      }
    };
  }

  explain(address: Address): Explanation {
    const { space, marker } = this.heap;
    const { isMarking, isFull } = space.state;
    const block = blockOf(address);
    const inBlock = space.isBlock(block);
    const readings: Reading[] = [];
    const reason = this.deciderFor(block)(address, (test, answer, value = 0, against = 0) => {
      readings.push({ test, answer, value, against });
    });

    const doubts = this.doubtsAbout(block);
    const copied =
      'The block is being allocated from, so only its free list knows which cells are in use. These tests ran on a scratch copy, after stopAllocating.';
    const words = describeReason(reason, readings, isMarking);
    // isLive can answer without looking at a mark that is there, and that the map shows.
    const markUnread =
      saysLive(reason) && reason !== Reason.Marked && reason !== Reason.PreciseMarked && marker.isMarked(address);
    return {
      ...(markUnread ? withUnreadMark(words) : words),
      live: saysLive(reason),
      tests: readings.map((reading) => describeTest(reading, isFull ? 'full' : 'eden')),
      provisional: doubts.length > 0,
      caveats: inBlock && this.isBeingAllocatedFrom(block) ? [...doubts, copied] : doubts,
      ifUnswept: inBlock ? this.whenReclaimed(block) : 'It is freed in the sweep that ends this collection.',
      upstream: inBlock
        ? webkit('MarkedBlockInlines.h', 'MarkedBlock::Handle::isLive')
        : webkit('PreciseAllocation.h', 'PreciseAllocation::isLive'),
    };
  }

  /** With no scratch copy: the script's own isLive asks the free list. */
  verdict(address: Address): Pick<Explanation, 'live' | 'provisional'> {
    const { heap } = this;
    const block = blockOf(address);
    const asksFreeList =
      heap.space.isBlock(block) && heap.space.isFreeListed(block) && this.isBeingAllocatedFrom(block);
    return {
      live: asksFreeList ? runToEnd(heap.isLive(address)) : saysLive(this.deciderFor(block)(address)),
      provisional: this.doubtsAbout(block).length > 0,
    };
  }

  private doubtsAbout(block: Address): string[] {
    const { space, sweeper, host } = this.heap;
    if (!space.isBlock(block)) return [];
    if (space.locks.isHeld(block)) {
      const holder = host.threadName(space.locks.holder(block));
      return [`The block's lock is held by ${holder}. The real isLive would wait; these values may be half updated.`];
    }
    if (!space.state.isMarking || sweeper.state.block !== block) return [];
    return ['The block is half-way through a sweep, which may have dropped its newly-allocated bits.'];
  }

  private whenReclaimed(block: Address): string {
    const { space, sweeper } = this.heap;
    if (sweeper.state.block === block) return 'Its block is being swept now.';
    if (space.has(block, Bit.Destructible)) {
      return 'Sweeping is lazy: its destructor runs when the allocator or the incremental sweeper gets to this block.';
    }
    if (space.has(block, Bit.Empty)) {
      return 'Nothing in the block survived, so the whole block will be reused, or given back by the incremental sweeper.';
    }
    if (space.has(block, Bit.MarkingRetired)) {
      return 'The block has enough survivors to be retired, so the allocator passes it over until a full collection finds it emptier.';
    }
    return 'Sweeping is lazy: the cell is reused when the allocator next needs this block, and sweeps it to a free list.';
  }

  private isBeingAllocatedFrom(block: Address): boolean {
    const { allocators, space } = this.heap;
    return allocators[space.directoryOf(block).id].state.currentBlock === block;
  }

  private stoppedCopy(): Heap {
    if (this.scratch === undefined) {
      const blocks = this.heap.allocators.map(({ state }) => state.currentBlock).filter((block) => block !== NULL);
      this.scratch = this.heap.host.scratchCopy(blocks.map((block) => [block, block + BLOCK_BYTES])) as Heap;
      // Whoever holds a lock has no part in the copy.
      for (const block of blocks) runToEnd(this.scratch.space.locks.unlock(block));
      runToEnd(this.scratch.stopAllocating());
    }
    return this.scratch;
  }
}
