import type { Fault } from '../fault';

const COMMITS = 'https://github.com/JikesRVM/JikesRVM/commit';

export const NO_POISONED_NULL_INIT: Fault = {
  name: 'no-poisoned-null-init',
  kind: 'sequential',
  wentWrong:
    "A new object's reference slots were left as zeros, but a poisoned null is 1. They loaded as null, yet a CAS that expected null never matched, and a lock-free queue retried for ever.",
  safeguard: 'Right after allocation, null is stored in every reference slot through the write barrier.',
  breaks: 'poison-bit',
  source: { title: 'Jikes RVM, RVM-1147', url: `${COMMITS}/d75ab79795195f0b29be4afee74833935e91cc10` },
};

export const ROOT_CHECK_RAW_LOAD: Fault = {
  name: 'root-check-raw-load',
  kind: 'sequential',
  wentWrong:
    'The check of each root in the boot image read the slot with no barrier, and so looked for a header one byte past a healthy object. Tracing itself was right: this is a false alarm.',
  safeguard: "The check loads the slot through the collector's own reference load, which takes the poison bit off.",
  breaks: 'poison-not-used',
  source: { title: 'Jikes RVM, RVM-599', url: `${COMMITS}/012061fe161f6c80002ce766a2b02d42a9a0edab` },
};

export const POISONED_FAULTS = [NO_POISONED_NULL_INIT, ROOT_CHECK_RAW_LOAD];
