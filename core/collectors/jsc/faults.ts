import type { Fault } from '../fault';

const bug = (number: number): Fault['source'] => ({
  title: `WebKit bug ${number}`,
  url: `https://bugs.webkit.org/show_bug.cgi?id=${number}`,
});

export const ISLIVE_NO_LOCK: Fault = {
  name: 'islive-no-lock',
  kind: 'race',
  wentWrong:
    "A block's first mark moves its old marks into the newly-allocated bitmap. A reader that checks newly allocated before the move, and the marks after it, finds a live cell in neither.",
  safeguard: "isLive reads both bitmaps in one critical section of the block's counting lock.",
  breaks: 'live-never-dead',
  source: {
    title: 'The comment in isLive',
    url: 'https://github.com/WebKit/WebKit/blob/safari-612-branch/Source/JavaScriptCore/heap/MarkedBlockInlines.h',
  },
};

export const STALE_MARKS_LIVE_IN_EDEN: Fault = {
  name: 'stale-marks-live-in-eden',
  kind: 'sequential',
  wentWrong:
    'isLive trusted marks that were one version old during any collection. In an eden one they belong to cells that the last full collection found dead, so a leftover stack word could bring such a cell back.',
  safeguard: 'marksConveyLivenessDuringMarking answers no unless the collection is a full one.',
  breaks: 'no-free-cell-traced',
  source: bug(165741),
};

export const PRECISE_FLIP_DROPS_LIVENESS: Fault = {
  name: 'precise-flip-drops-liveness',
  kind: 'race',
  wentWrong:
    "A full collection began by clearing each precise allocation's mark, so a survivor looked dead until it was marked again. Watchpoints acted on that answer.",
  safeguard: 'PreciseAllocation::flip moves the old mark into the newly-allocated flag before it clears it.',
  breaks: 'live-never-dead',
  source: bug(216717),
};

export const SCRIBBLE_ON_SWEEP_ONLY: Fault = {
  name: 'scribble-on-sweep-only',
  kind: 'sequential',
  wentWrong:
    'The sweep of an empty block scribbled over it even when it built no free list. That erased the zaps, and the next sweep ran destructors on the pattern.',
  safeguard: 'A sweep scribbles only if it builds a free list.',
  breaks: 'destructor-once',
  source: bug(175105),
};

export const BARRIER_BEFORE_STORE: Fault = {
  name: 'barrier-before-store',
  kind: 'race',
  wentWrong:
    "Some stores, such as LazyProperty's, ran the write barrier first. It does nothing for a cell that has yet to be visited, so a visit between the barrier and the store missed the new reference for good.",
  safeguard: 'The store comes first, and the barrier second.',
  breaks: 'tricolour',
  source: bug(200193),
};

export const NO_BARRIER_AFTER_SHIFT: Fault = {
  name: 'no-barrier-after-shift',
  kind: 'race',
  wentWrong:
    'shift and unshift moved references within an array with no barrier, which generations do not need. A concurrent marker can miss an element that moves to a slot that it has passed.',
  safeguard: 'A write barrier follows the move, so that the array is visited again.',
  breaks: 'tricolour',
  source: bug(167208),
};

export const IGNORE_INTERIOR_POINTERS: Fault = {
  name: 'ignore-interior-pointers',
  kind: 'sequential',
  wentWrong:
    "The conservative scan honoured a pointer into the middle of a cell only for butterflies. A compiler may keep just a field's address across a call, so a cell in use could be collected.",
  safeguard: 'The scan rounds a word down to the start of its cell, whatever the kind of cell.',
  breaks: 'tricolour',
  source: bug(213686),
};

export const JSC_FAULTS = [
  ISLIVE_NO_LOCK,
  STALE_MARKS_LIVE_IN_EDEN,
  PRECISE_FLIP_DROPS_LIVENESS,
  SCRIBBLE_ON_SWEEP_ONLY,
  BARRIER_BEFORE_STORE,
  NO_BARRIER_AFTER_SHIFT,
  IGNORE_INTERIOR_POINTERS,
];
