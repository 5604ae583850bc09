import type { Reason } from '../../api';
import { mmtk } from './upstream';

const upstream = mmtk('policy/immix/immixspace.rs', 'ImmixSpace::is_live');

export const REASONS = {
  allocated: {
    live: true,
    state: 'allocated',
    brief: 'live: allocated',
    reason: 'The object is new or survived the last collection, and none is tracing now.',
    ifGarbage: 'The next collection will not mark it. Its lines are reused once no survivor shares them.',
    upstream,
  },
  marked: {
    live: true,
    reached: true,
    state: 'marked',
    brief: 'live: marked',
    reason: 'This collection has reached the object, or copied it here: its mark bit is set.',
    upstream,
  },
  notYetMarked: {
    live: true,
    state: 'allocated',
    brief: 'live: not yet marked',
    reason: 'It is neither marked nor forwarded, but tracing is not complete, so it may yet be reached.',
    ifGarbage: 'This collection will not mark it. Its lines are reused once no survivor shares them.',
    upstream,
  },
  notMarked: {
    live: false,
    state: 'dead',
    brief: 'dead: not marked',
    reason: 'Tracing is complete and never reached this object: it is neither marked nor forwarded.',
    ifUnswept: 'It is given up in Release, later in this pause, but only a line with no survivor in it can be reused.',
    upstream,
  },
} satisfies Record<string, Reason>;
