import type { Fault } from '../fault';

export const ISLIVE_NO_LOCK: Fault = {
  name: 'islive-no-lock',
  kind: 'race',
  wentWrong:
    "A block's first mark moves its old marks into the newly-allocated bitmap. A reader that checks newly allocated before the move, and the marks after it, finds a live cell in neither.",
  safeguard: "isLive reads both bitmaps in one critical section of the block's counting lock.",
  breaks: 'live-never-dead',
  source: {
    title: 'The comment in MarkedBlock::Handle::isLive',
    url: 'https://github.com/WebKit/WebKit/blob/safari-612-branch/Source/JavaScriptCore/heap/MarkedBlockInlines.h',
  },
};

export const JSC_FAULTS = [ISLIVE_NO_LOCK];
