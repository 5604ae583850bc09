import type { LivenessTest } from '../../../../protocol/heap';
import { type Address, hex } from '../../../heap/address';
import type { Explanation } from '../../view';
import { stateBits } from '../../toolkit/forwarding/forwarding-state';
import { isLiveReason, Reason, type Test } from '../liveness';
import type { SemiSpace } from '../semispace';
import { mmtk } from '../../toolkit/forwarding/upstream';

type Wording = Pick<Explanation, 'brief' | 'reason' | 'ifGarbage' | 'ifUnswept'>;

const WORDING: Record<Exclude<Reason, Reason.Forwarded>, Wording> = {
  [Reason.NoObject]: { brief: 'free', reason: 'No object starts at this address.' },
  [Reason.NotForwarded]: {
    brief: 'dead: not forwarded',
    reason: 'Tracing is complete and never reached this object: it is in from-space, with forwarding bits 00.',
    ifUnswept: 'It goes with the whole of from-space in Release, later in this pause.',
  },
  [Reason.NotMarked]: {
    brief: 'dead: not marked',
    reason: 'Tracing is complete and never reached this large object: its mark bit is clear.',
    ifUnswept: 'Its pages are given back in Release, later in this pause.',
  },
  [Reason.NotForwardedYet]: {
    brief: 'live: not yet forwarded',
    reason: 'It is in from-space with forwarding bits 00, but tracing is not complete, so it may yet be reached.',
    ifGarbage: 'This collection will not copy it, and will free it with from-space.',
  },
  [Reason.NotMarkedYet]: {
    brief: 'live: not yet marked',
    reason: 'The mark bit of this large object is clear, but tracing is not complete, so it may yet be reached.',
    ifGarbage: 'This collection will not mark it, and will free it.',
  },
  [Reason.LargeAllocated]: {
    brief: 'live: large object',
    reason: 'The large-object space holds it, and no collection has found it unreachable.',
    ifGarbage: 'The next trace will not mark it, and it will be freed.',
  },
  [Reason.InToSpace]: {
    brief: 'live: in to-space',
    reason: 'Every object in to-space counts as live.',
    ifGarbage: 'The next trace will leave it behind in from-space.',
  },
  [Reason.BeingForwarded]: {
    brief: 'being forwarded',
    reason: 'A worker has claimed the object and is copying it: its forwarding bits are 10.',
  },
  [Reason.Marked]: { brief: 'live: marked', reason: 'This collection has reached the large object, and marked it.' },
};

const QUESTIONS: Record<Test, string> = {
  object: 'Does an object start here?',
  large: 'Is it in the large-object space?',
  marked: 'Is its mark bit set?',
  'from-space': 'Is it in from-space?',
  claimed: 'Is it forwarded or being forwarded?',
  forwarded: 'Is it forwarded?',
  traced: 'Is tracing complete?',
};

/** Whether a worker has taken this room in to-space for a copy that no other thread can know of yet. */
export function isUnpublishedCopy({ host }: SemiSpace, address: Address, reason: Reason): boolean {
  return reason === Reason.InToSpace && !host.holdsObject(address);
}

export function explain(plan: SemiSpace, address: Address): Explanation {
  const tests: LivenessTest[] = [];
  const reason = plan.liveness.decide(address, (test, answer) => {
    tests.push({ question: QUESTIONS[test], values: valuesRead(plan, test, address), answer });
  });
  const caveats = isUnpublishedCopy(plan, address, reason)
    ? ['A worker is making a copy here, and has yet to publish it.']
    : [];
  const upstream = plan.spaces.isLarge(address)
    ? mmtk('policy/largeobjectspace.rs', 'LargeObjectSpace::is_live')
    : mmtk('policy/copyspace.rs', 'CopySpace::is_live');
  const live = isLiveReason(reason);
  return { ...wordingFor(plan, address, reason), live, tests, provisional: caveats.length > 0, caveats, upstream };
}

function wordingFor(plan: SemiSpace, address: Address, reason: Reason): Wording {
  if (reason === Reason.Forwarded) {
    const copy = hex(plan.forwarding.forwardingPointer(address));
    return {
      brief: `stale copy: forwarded to ${copy}`,
      reason: `The forwarding bits are 11: the object lives on at ${copy}, and this is the copy that it left behind.`,
    };
  }
  if (isUnpublishedCopy(plan, address, reason)) return { ...WORDING[reason], brief: 'copy in progress' };
  // A fault can leave 01, which the predicates take for a claim.
  if (reason === Reason.BeingForwarded && stateBits(plan.gcByte.read(address)) === '01')
    return {
      brief: 'invalid forwarding bits',
      reason: 'The forwarding bits are 01, which is no state of the protocol.',
    };
  return WORDING[reason];
}

function valuesRead({ spaces, gcByte, host }: SemiSpace, test: Test, address: Address): string {
  const { fromSpace, geometry } = spaces;
  switch (test) {
    case 'object':
      return hex(address);
    case 'large':
      return `that space starts at ${hex(geometry.largeStart)}`;
    case 'marked':
      return `mark bit ${Number(spaces.large.isMarked(address))}`;
    case 'from-space':
      return fromSpace.blockCount === 0 ? 'from-space is empty' : `${hex(fromSpace.start)} to ${hex(fromSpace.cursor)}`;
    case 'claimed':
    case 'forwarded':
      return `forwarding bits ${stateBits(gcByte.read(address))}`;
    case 'traced':
      return `phase: ${host.cycles.phase?.name ?? 'not collecting'}`;
  }
}
