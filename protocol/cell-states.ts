// The one vocabulary of cell states, for the editor and every panel. The manifest gives each colour its defaults.
import type { CellState } from './heap';

interface StateLook {
  readonly label: string;
  readonly meaning: string;
  /** A theme colour's id. */
  readonly color: string;
  /** The state's shape as a character, so that colour is never the only sign. */
  readonly glyph: string;
}

export const STATE_LOOKS: Readonly<Record<CellState, StateLook>> = {
  free: { label: 'free', meaning: 'Holds no object.', color: 'tricolor.free', glyph: '·' },
  allocated: {
    label: 'allocated',
    meaning: 'Holds an object that the collector has not reached: white.',
    color: 'tricolor.allocated',
    glyph: '○',
  },
  'newly-allocated': {
    label: 'newly allocated',
    meaning: 'Counts as live because it is new, without a mark.',
    color: 'tricolor.newlyAllocated',
    glyph: '✚',
  },
  grey: {
    label: 'grey',
    meaning: 'Reached, with its fields still to be scanned.',
    color: 'tricolor.grey',
    glyph: '◐',
  },
  marked: { label: 'marked', meaning: 'Reached and scanned: black.', color: 'tricolor.marked', glyph: '●' },
  dead: {
    label: 'dead, unswept',
    meaning: 'The collector has given the object up, and its bytes are still there.',
    color: 'tricolor.dead',
    glyph: '✕',
  },
  zapped: {
    label: 'zapped',
    meaning: 'Destroyed, with its header cleared so that it is not destroyed twice.',
    color: 'tricolor.zapped',
    glyph: '⊘',
  },
  'being-forwarded': {
    label: 'being forwarded',
    meaning: 'A thread is copying an object from this cell or into it, and has not published the copy.',
    color: 'tricolor.beingForwarded',
    glyph: '▷',
  },
  forwarded: {
    label: 'forwarded',
    meaning: 'The object has moved, and this cell says where to.',
    color: 'tricolor.forwarded',
    glyph: '▶',
  },
};
