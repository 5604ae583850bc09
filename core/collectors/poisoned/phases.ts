import type { Phase } from '../../../protocol/heap';
import { mmtk } from './upstream';

export const PHASES = {
  prepare: {
    name: 'prepare',
    summary:
      'The script is stopped. Next, any sweeping still owed is done, and the mark state advances, which unmarks every object at once.',
    upstream: mmtk('plan/Simple.java', 'PREPARE'),
  },
  roots: {
    name: 'roots',
    summary: 'Next, the roots are traced. Stack slots hold plain addresses; globals, in the boot image, are poisoned.',
    upstream: mmtk('plan/Simple.java', 'ROOTS'),
  },
  closure: {
    name: 'closure',
    summary:
      'Next, each marked object is scanned: every slot is loaded without its poison bit, traced, and stored back with it.',
    upstream: mmtk('plan/Simple.java', 'CLOSURE'),
  },
  references: {
    name: 'references',
    summary:
      'All that is strongly reachable is marked. Next come ephemerons, soft and weak references, finalizers and phantom references.',
    upstream: mmtk('plan/Simple.java', 'refTypeClosurePhase'),
  },
  release: {
    name: 'release',
    summary:
      'Next, blocks in which nothing was marked are given back. The rest are swept later, as allocation needs them.',
    upstream: mmtk('plan/Simple.java', 'RELEASE'),
  },
} satisfies Record<string, Phase>;
