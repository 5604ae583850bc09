// Words for what `isLive` found. Which of them applies is decided there, never here.
import type { LivenessTest } from '../../../../protocol/heap';
import { hex } from '../../../heap/address';
import type { Explanation } from '../../view';
import { ATOM_BYTES, BLOCK_BYTES } from '../geometry';
import { Reason, type Test } from '../liveness';
import { NULL_VERSION, type Version } from '../versions';

export interface Reading {
  readonly test: Test;
  readonly answer: boolean;
  readonly value: number;
  readonly against: number;
}

export function formatVersion(version: Version): string {
  if (version === NULL_VERSION) return '0 (null)';
  return version < 0 ? hex(version) : `${version}`;
}

/** `collection` is `full` or `eden` during marking. */
export function describeTest({ test, answer, value, against }: Reading, collection: string | undefined): LivenessTest {
  const versions = `block ${formatVersion(value)}, heap ${formatVersion(against)}`;
  const bit = Number(answer);
  const offset = value % BLOCK_BYTES;
  const [question, values] = {
    atom: ['Does a cell start here?', `offset ${offset} (atom ${offset / ATOM_BYTES}), cells of ${against} bytes`],
    allocated: ['Has the block been filled since the last collection?', `directory bit allocated = ${bit}`],
    lock: ["Is the block's lock free, for an optimistic read?", `lock word = ${value}`],
    newlyAllocatedVersion: ['Are its newly-allocated bits current?', `version: ${versions}`],
    newlyAllocatedBit: ["Is the cell's newly-allocated bit set?", `bit ${value} = ${bit}`],
    markingVersion: ['Are its marks current?', `version: ${versions}`],
    isMarking: ['Is a collection marking now?', `isMarking = ${answer}`],
    conveys: ['Is it a full collection, with marks one version old or null?', `${collection} collection; ${versions}`],
    markBit: ["Is the cell's mark bit set?", `bit ${value} = ${bit}`],
    preciseMarked: ['Is the precise allocation marked?', `isMarked = ${answer}`],
    preciseNewlyAllocated: ['Is it newly allocated?', `isNewlyAllocated = ${answer}`],
  }[test];
  return { question, values, answer };
}

type Words = Pick<Explanation, 'brief' | 'reason' | 'ifGarbage'>;

const UNTIL_FULL = 'A mark, once set, stays through every eden collection: it takes a new full collection to drop it.';

export function withUnreadMark({ brief, reason }: Words): Words {
  return {
    brief: `${brief}; marked too`,
    reason: `${reason} The cell is marked as well, which is what will keep it live once marking ends.`,
    ifGarbage: UNTIL_FULL,
  };
}

export function describeReason(reason: Reason, readings: readonly Reading[], isMarking: boolean): Words {
  const bit = `bit ${readings.at(-1)?.value}`;
  const age =
    readings.find(({ test }) => test === 'conveys')?.value === NULL_VERSION
      ? 'have the null version'
      : 'are one version old';
  const untilMarkingEnds = isMarking
    ? 'It counts as live until this marking ends, and after that only if it has been marked.'
    : 'It counts as live until the next collection has finished marking, and after that only if it has been marked.';

  switch (reason) {
    case Reason.NotInHeap:
      return { brief: 'not a cell', reason: 'The address is in no marked block and no precise allocation.' };
    case Reason.NotACell:
      return { brief: 'not a cell', reason: 'No cell starts at this address.' };
    case Reason.BlockAllocated:
      return {
        brief: 'live: block is full',
        reason: 'The allocator has used up this block since the last collection, so every cell in it counts as live.',
        ifGarbage: untilMarkingEnds,
      };
    case Reason.NewlyAllocated:
      return {
        brief: 'live: newly-allocated bit',
        reason: `The newly-allocated bits are current, so they alone decide: ${bit} is set. They cover the last collection's survivors as well as new cells.`,
        ifGarbage: untilMarkingEnds,
      };
    case Reason.NotNewlyAllocated:
      return {
        brief: 'dead: no newly-allocated bit',
        reason: `The newly-allocated bits are current, so they alone decide: ${bit} is clear.`,
      };
    case Reason.Marked:
      return { brief: 'live: marked', reason: `The block's marks are current: ${bit} is set.`, ifGarbage: UNTIL_FULL };
    case Reason.NotMarked:
      return { brief: 'dead: not marked', reason: `The block's marks are current: ${bit} is clear.` };
    case Reason.MarkedLastTime:
      return {
        brief: 'live: marked last time',
        reason: `The marks ${age}, and a full collection is marking, so they still count: ${bit} is set.`,
        ifGarbage: untilMarkingEnds,
      };
    case Reason.NotMarkedLastTime:
      return {
        brief: 'dead: not marked last time',
        reason: `The marks ${age}, and a full collection is marking, so they still count: ${bit} is clear.`,
      };
    case Reason.StaleMarks:
      return {
        brief: 'dead: marks are stale',
        reason: 'Both bitmaps are stale, and no collection is marking: nothing in this block survived.',
      };
    case Reason.StaleMarksWhileMarking:
      return {
        brief: 'dead: marks are stale',
        reason:
          'Both bitmaps are stale. Stale marks count only in a full collection, and only if one version old or null.',
      };
    case Reason.PreciseMarked:
      return { brief: 'live: marked', reason: "The precise allocation's marked flag is set.", ifGarbage: UNTIL_FULL };
    case Reason.PreciseNewlyAllocated:
      return {
        brief: 'live: newly-allocated flag',
        reason:
          "The precise allocation's newly-allocated flag is set: it is new, or was marked before this full collection began.",
        ifGarbage: untilMarkingEnds,
      };
    case Reason.PreciseDead:
      return { brief: 'dead: not marked', reason: 'The precise allocation is neither marked nor newly allocated.' };
  }
}
