import type { Reason } from '../view/reason';

export const VERDICTS = {
  stale: {
    live: false,
    state: 'forwarded',
    brief: 'stale copy',
    reason: 'The object has been copied, and these are its old bytes.',
  },
  dead: {
    live: false,
    state: 'dead',
    brief: 'dead: not reached',
    reason: 'Tracing is complete, and isAlive() was false for this object when it ended.',
    ifUnswept: 'Its memory is reclaimed when the collector frees it.',
  },
  reached: {
    live: true,
    state: 'marked',
    brief: 'live: reached',
    reason: 'This collection has reached the object: isAlive() is true.',
  },
  notYetReached: {
    live: true,
    state: 'allocated',
    brief: 'live: not yet reached',
    reason: 'isAlive() is false, but tracing is not complete, so the object may yet be reached.',
    ifGarbage: 'This collection should not reach it.',
  },
  allocated: {
    live: true,
    state: 'allocated',
    brief: 'live: allocated',
    reason: 'An object starts here, and no collection has found it unreachable.',
    ifGarbage: 'The next collection should not reach it.',
  },
} as const satisfies Record<string, Reason>;
