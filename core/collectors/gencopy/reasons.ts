import type { Reason } from '../../api';

export const REASONS = {
  young: {
    live: true,
    state: 'allocated',
    brief: 'live: young',
    reason: 'It was allocated since the last collection, so none has judged it.',
    ifGarbage:
      'The next collection will free it, unless that is an eden one and an old object, live or not, leads to it.',
  },
  old: {
    live: true,
    state: 'allocated',
    brief: 'live: old',
    reason: 'It has survived a collection, and no full one has found it unreachable since.',
    ifGarbage: 'Eden collections never judge old objects: it stays until the next full one.',
  },
  oldInEden: {
    live: true,
    reached: true,
    state: 'marked',
    brief: 'live: old',
    reason: 'An eden collection takes every old object for live, whether it was old already or has just been promoted.',
    ifGarbage: 'It stays until the next full collection.',
  },
  copied: {
    live: true,
    reached: true,
    state: 'marked',
    brief: 'live: in to-space',
    reason: 'This full collection has reached the object, and copied it here.',
  },
} satisfies Record<string, Reason>;
