import type { Phase } from '../../../protocol/heap';
import { protocol } from '../../machine/steps';

export const PHASES = {
  roots: {
    name: 'roots',
    summary: 'The script is stopped. Next, each object that a variable points to is marked and put on the work list.',
  },
  mark: {
    name: 'mark',
    summary: 'Grey objects are marked but not yet scanned. Next, they are scanned until nothing grey is left.',
  },
  weak: {
    name: 'weak',
    summary:
      'All that the roots lead to is marked. Next, ephemerons and finalizers may mark more, and weak references to the unmarked are cleared.',
  },
  sweep: {
    name: 'sweep',
    summary:
      'Whatever is unmarked is dead. Next, each block is swept: dead cells go on a free list, and the survivors lose their marks.',
  },
} satisfies Record<string, Phase>;

export const COLLECT = protocol('collect', undefined, {
  stop: ['local', 'stop the world'],
  mark: ['store', 'mark each unmarked root, and push it on the work list'],
  scan: ['load', 'while the work list has an object: pop it, and load each of its references'],
  markChild: ['store', '    if the target is unmarked, mark it and push it'],
  weak: ['store', 'mark what ephemerons and finalizers keep, and clear the weak references to unmarked objects'],
  sweep: ['store', 'for each cell of each block: if it is marked, clear the mark'],
  destroy: ['local', '    otherwise run its destructor, if it has one'],
  free: ['store', '    and put it on the free list of its size'],
  resume: ['local', 'resume the world'],
});

export const ACCESS = protocol('reference access', undefined, {
  load: ['load', 'load the slot: there is no read barrier'],
  store: ['store', 'store to the slot: there is no write barrier'],
  swap: ['cas', 'compare and swap the slot'],
});
