import type { Fault } from '../../api';

export const SPIN_REQUIRES_FORWARDED: Fault = {
  name: 'spin-requires-forwarded',
  kind: 'race',
  wentWrong:
    'A worker that lost the race to forward an object waited, and then panicked unless the bits were 11. But under Immix the winner may leave the object in place, and reset them to 00.',
  safeguard: 'A waiter that sees 00 takes the object at its old address.',
  breaks: 'loser-gets-address',
  source: { title: 'mmtk-core #579', url: 'https://github.com/mmtk/mmtk-core/issues/579' },
};

export const IMMIX_FAULTS = [SPIN_REQUIRES_FORWARDED];
