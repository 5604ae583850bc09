import type { Address } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { blockNumber, LOCK } from './geometry';

const HELD = 1;
const PARKED = 2;
const FLAGS = HELD | PARKED;
const COUNT_UNIT = 4;

/** What an optimistic read gets while the lock is held. */
export const NO_COUNT = 0;

const LOCKING = protocol(
  'block lock',
  { file: 'Source/WTF/wtf/CountingLock.h', symbol: 'CountingLock::lock' },
  {
    acquire: ['lock', "if the block's lock is free: set its held bit, and add 4 to its count"],
    wait: ['spin', 'otherwise wait for the holder, and try again'],
    release: ['unlock', 'to unlock: clear the held bit, leaving the count'],
  },
);

/** The lock in each block's footer. It counts acquisitions, so that a reader can tell afterwards if it was disturbed. */
export class BlockLocks {
  private readonly i32: Int32Array;
  /** Who holds each block's lock; the real lock does not record this. */
  private readonly holders: Int32Array;

  constructor(
    private readonly host: Host,
    blocks: number,
  ) {
    this.i32 = host.memory.i32;
    this.holders = host.store.table(blocks);
  }

  word(block: Address): number {
    return this.i32[(block + LOCK) >> 2];
  }

  isHeld(block: Address): boolean {
    return (this.word(block) & HELD) !== 0;
  }

  holder(block: Address): number {
    return this.holders[blockNumber(block)];
  }

  tryOptimisticRead(block: Address): number {
    return this.isHeld(block) ? NO_COUNT : this.word(block) | FLAGS;
  }

  /** Whether nobody has taken the lock since `count` was read. */
  validate(block: Address, count: number): boolean {
    return (this.word(block) | FLAGS) === count;
  }

  *lock(block: Address): Steps {
    yield LOCKING.acquire.at(block + LOCK);
    while (this.isHeld(block)) {
      if (!this.host.isMidProtocol(this.holder(block))) {
        throw violation('a block lock is released', `${this.host.threadName(this.holder(block))} never will`);
      }
      yield LOCKING.wait.at(block + LOCK);
    }
    this.i32[(block + LOCK) >> 2] = (this.word(block) + COUNT_UNIT) | HELD;
    this.holders[blockNumber(block)] = this.host.runningThread;
  }

  *unlock(block: Address): Steps {
    yield LOCKING.release.at(block + LOCK);
    this.i32[(block + LOCK) >> 2] &= ~FLAGS;
  }
}
