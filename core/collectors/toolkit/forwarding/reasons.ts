import { type Address, hex } from '../../../heap/address';
import type { Reason } from '../view/reason';
import { mmtk } from './upstream';

const upstream = mmtk('policy/copyspace.rs', 'CopySpace::is_live');
const CLAIMED = { live: true, reached: true, state: 'being-forwarded', upstream } as const;

const forwardedTo = (copy: string): Reason => ({
  ...CLAIMED,
  state: 'forwarded',
  brief: `stale copy: forwarded to ${copy}`,
  reason: `The forwarding bits are 11: the object lives on at ${copy}, and this is the copy that it left behind.`,
});
const FORWARDED = forwardedTo('a new address');

export const claimedReason = {
  /** Without `copy`, no text is built. */
  forwarded: (copy: Address | undefined): Reason => (copy === undefined ? FORWARDED : forwardedTo(hex(copy))),
  busy: {
    ...CLAIMED,
    brief: 'being forwarded',
    reason: 'A worker has claimed the object, to copy it: its forwarding bits are 10.',
  },
  /** A fault can leave 01, which the predicates take for a claim. */
  invalid: {
    ...CLAIMED,
    brief: 'invalid forwarding bits',
    reason: 'The forwarding bits are 01, which is no state of the protocol.',
  },
};

export const FROM_SPACE = {
  waiting: {
    live: true,
    state: 'allocated',
    brief: 'live: not yet forwarded',
    reason: 'It is in from-space with forwarding bits 00, but tracing is not complete, so it may yet be reached.',
    ifGarbage: 'This collection will not copy it, and will free it with from-space.',
    upstream,
  },
  missed: {
    live: false,
    state: 'dead',
    brief: 'dead: not forwarded',
    reason: 'Tracing is complete and never reached this object: it is in from-space, with forwarding bits 00.',
    ifUnswept: 'It goes with the whole of from-space in Release, later in this pause.',
    upstream,
  },
} satisfies Record<string, Reason>;
