import type { Store } from '../heap/store';
import { protocol, type Steps } from '../machine/steps';
import { hotspot } from './phases';

export const CLAIM_PHASE = protocol(
  'claim a serial phase',
  hotspot('gc/shared/workgroup.cpp', 'SubTasksDone::try_claim_task'),
  {
    load: ['load', "load the phase's flag; if it is set, another worker has the phase"],
    swap: ['cas', 'swap the flag from 0 to 1; whoever succeeds does the whole phase'],
  },
);
export const CLAIM_BLOCKS = protocol(
  'claim a segment of blocks',
  hotspot('gc/shared/oopStorage.cpp', 'OopStorage::BasicParState::claim_next_segment'),
  {
    load: ['load', 'load the number of the next block; stop if none is left, else choose a step from what remains'],
    add: ['cas', 'add the step atomically; the segment starts at the old value, and is cut off at the last block'],
  },
);
const MAX_STEP = 10;
const FLAG_LOCATION = -0x1000;
const NEXT_BLOCK_LOCATION = -0x1100;

/** How workers share out the weak phases, with no lock. */
export class Claims {
  /** By serial index. */
  private readonly flags: Int32Array;
  /** By OopStorage index. It may overshoot the number of blocks. */
  readonly nextBlock: Int32Array;

  constructor(store: Store, serialPhases: number, storages: number) {
    this.flags = store.table(serialPhases);
    this.nextBlock = store.table(storages);
  }

  reset(): void {
    this.flags.fill(0);
    this.nextBlock.fill(0);
  }

  *claimPhase(serialIndex: number): Steps<boolean> {
    yield CLAIM_PHASE.load.at(FLAG_LOCATION - serialIndex);
    if (this.flags[serialIndex] !== 0) return false;
    yield CLAIM_PHASE.swap.at(FLAG_LOCATION - serialIndex);
    const won = this.flags[serialIndex] === 0;
    this.flags[serialIndex] = 1;
    return won;
  }

  /** Undefined once every block has been claimed. */
  *claimSegment(storage: number, blocks: number, workers: number): Steps<{ start: number; end: number } | undefined> {
    yield CLAIM_BLOCKS.load.at(NEXT_BLOCK_LOCATION - storage);
    const remaining = blocks - this.nextBlock[storage];
    if (remaining <= 0) return undefined;
    const step = Math.min(MAX_STEP, 1 + Math.floor(remaining / workers));
    yield CLAIM_BLOCKS.add.at(NEXT_BLOCK_LOCATION - storage);
    const start = this.nextBlock[storage];
    this.nextBlock[storage] += step;
    return start < blocks ? { start, end: Math.min(start + step, blocks) } : undefined;
  }
}
