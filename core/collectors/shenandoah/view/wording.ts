import type { CellState, LivenessTest } from '../../../../protocol/heap';
import { type Address, hex } from '../../../heap/address';
import type { Explanation } from '../../view';
import type { Heap } from '../heap';
import { Reason, type Test } from '../liveness';
import { State } from '../regions';

export const STATE_NAMES: Record<State, string> = {
  [State.EmptyUncommitted]: 'empty, uncommitted',
  [State.EmptyCommitted]: 'empty, committed',
  [State.Regular]: 'regular',
  [State.HumongousStart]: 'humongous start',
  [State.HumongousContinuation]: 'humongous continuation',
  [State.Cset]: 'collection set',
  [State.Pinned]: 'pinned',
  [State.Trash]: 'trash',
  [State.PinnedCset]: 'pinned collection set',
  [State.PinnedHumongousStart]: 'pinned humongous start',
};

export const CELL_STATE_OF: Record<Reason, CellState> = {
  [Reason.Unallocated]: 'free',
  [Reason.NotAnObject]: 'free',
  [Reason.Filler]: 'free',
  [Reason.UnpublishedCopy]: 'being-forwarded',
  [Reason.Unmarked]: 'dead',
  [Reason.MissedEarlier]: 'dead',
  [Reason.Forwarded]: 'forwarded',
  [Reason.StaleCopy]: 'forwarded',
  [Reason.AboveTams]: 'newly-allocated',
  [Reason.Marked]: 'marked',
  [Reason.NotYetMarked]: 'allocated',
};

type Texts = Pick<Explanation, 'brief' | 'reason' | 'ifGarbage' | 'ifUnswept'>;

const ifUnswept = 'Shenandoah does not sweep: the bytes stay until the whole region is recycled or compacted.';
const ifGarbage = 'The next marking to start will miss it.';

const TEXTS: Record<Exclude<Reason, Reason.Forwarded | Reason.StaleCopy>, Texts> = {
  [Reason.Unallocated]: { brief: 'free', reason: "The address is not below any region's top." },
  [Reason.NotAnObject]: { brief: 'not an object', reason: 'No object starts at this address.' },
  [Reason.Filler]: {
    brief: 'filler',
    reason: 'A filler keeps the region walkable here: over unused GC buffer, a discarded copy or dead objects.',
  },
  [Reason.UnpublishedCopy]: {
    brief: 'unpublished copy',
    reason: "This copy is nobody's: it becomes the object only if its thread's CAS installs it as the forwardee.",
  },
  [Reason.Unmarked]: {
    brief: 'dead: not marked',
    reason: 'The object is below TAMS, and marking ended without setting its bit.',
    ifUnswept,
  },
  [Reason.MissedEarlier]: {
    brief: 'dead: missed by the last marking',
    reason: 'The marking before this one ended without reaching the object.',
    ifUnswept,
  },
  [Reason.AboveTams]: {
    brief: 'live: above TAMS',
    reason:
      'The object counts as marked, with no bit: no marking has begun since it was allocated, copied or compacted.',
    ifGarbage,
  },
  [Reason.Marked]: { brief: 'live: marked', reason: "The object's bit is set in the marking bitmap.", ifGarbage },
  [Reason.NotYetMarked]: {
    brief: 'live: not yet marked',
    reason:
      'Its bit is clear, but the bitmap is not taken as complete until marking and weak processing are both over.',
    ifGarbage: 'This marking will miss it, unless it was still reachable when the marking began.',
  },
};

export function describeReason({ forwarding }: Heap, reason: Reason, address: Address): Texts {
  if (reason !== Reason.Forwarded && reason !== Reason.StaleCopy) return TEXTS[reason];
  const forwardee = hex(forwarding.getForwardeeRawUnchecked(address));
  if (reason === Reason.Forwarded)
    return { brief: `forwarded to ${forwardee}`, reason: `The mark word points to the object's copy at ${forwardee}.` };
  return {
    brief: 'stale copy',
    reason: `The object lives on at ${forwardee}. Every reference has been updated, and this region is trash.`,
  };
}

export function describeTest(heap: Heap, test: Test, address: Address): Omit<LivenessTest, 'answer'> {
  const { regions, context, host, oom } = heap;
  const region = regions.of(address);
  switch (test) {
    case 'allocated': {
      const values = regions.contains(address) ? `region ${region}, top ${hex(regions.tops[region])}` : 'in no region';
      return { question: "Is it below its region's top?", values };
    }
    case 'start':
      return { question: 'Does an object or a filler start here?', values: hex(address) };
    case 'unpublished':
      return { question: 'Is it a copy that a thread is still racing with?', values: `${oom.count} evacuating` };
    case 'filler':
    case 'forwarded': {
      const question = test === 'filler' ? 'Is it a filler?' : 'Is it forwarded, so that its copy decides?';
      return { question, values: `first word 0x${host.memory.word(address).toString(16)}` };
    }
    case 'trash':
      return { question: 'Is its region trash?', values: STATE_NAMES[regions.state(region)] };
    case 'tams':
      return { question: 'Is it at or above TAMS?', values: `${hex(address)}, TAMS ${hex(context.tams[region])}` };
    case 'bit':
      return { question: 'Is its mark bit set?', values: `bitmap word at ${hex(context.wordOf(address))}` };
    case 'complete':
      return { question: 'Is marking complete?', values: `phase: ${host.cycles.phase?.name ?? 'not collecting'}` };
    case 'earlier': {
      const values = `TAMS was ${hex(heap.previousContext.tams[region])}`;
      return { question: 'Did it count as marked after the marking before?', values };
    }
  }
}
