import { WEAK_SCAN_BEFORE_CLOSURE } from '../../weak/faults';
import type { Fault } from '../fault';
import { FORWARDED_STATE_BEFORE_POINTER } from '../toolkit/forwarding/faults';

export const KEEP_SIDE_FORWARDING_BITS: Fault = {
  name: 'keep-side-forwarding-bits',
  kind: 'sequential',
  wentWrong:
    'Forwarding bits in a side table outlived the collection that set them. A later object at the same address passed for forwarded, and its header for a forwarding pointer.',
  safeguard: 'A copy space zeroes its part of the table when it prepares for a collection.',
  breaks: 'unforwarded-at-start',
  source: { title: 'mmtk-core #373', url: 'https://github.com/mmtk/mmtk-core/pull/373' },
};

export const SEMISPACE_FAULTS = [FORWARDED_STATE_BEFORE_POINTER, KEEP_SIDE_FORWARDING_BITS, WEAK_SCAN_BEFORE_CLOSURE];
