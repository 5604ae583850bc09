import type { Phase } from '../../../protocol/heap';
import { shenandoah } from './upstream';

function concurrent(name: string, operation: string, summary: string): Phase {
  return { name, summary, upstream: shenandoah('shenandoahConcurrentGC.cpp', `ShenandoahConcurrentGC::${operation}`) };
}

function full(name: string, operation: string, summary: string): Phase {
  return { name, summary, upstream: shenandoah('shenandoahFullGC.cpp', `ShenandoahFullGC::${operation}`) };
}

/** A degenerated cycle goes through the same phases as a concurrent one, without ever resuming the script. */
export const PHASES = {
  initMark: concurrent(
    'init-mark',
    'op_init_mark',
    "The script is stopped. Next, the bitmap is cleared, each region's top becomes its TAMS, and the roots are marked.",
  ),
  mark: concurrent(
    'mark',
    'op_mark',
    'Workers trace the snapshot. While the script runs, its barrier queues each unmarked reference that it overwrites.',
  ),
  finalMark: concurrent(
    'final-mark',
    'op_final_mark',
    'The script is stopped. Next, whatever is still queued is traced.',
  ),
  weak: {
    name: 'weak',
    summary:
      'Everything strongly reachable is marked. Next, ephemerons and finalizers may mark more, and weak references to the unmarked are cleared.',
  },
  chooseCset: concurrent(
    'choose-cset',
    'op_final_mark',
    'Regions with nothing live become trash. Next, the collection set is chosen, and the roots in it are evacuated.',
  ),
  earlyCleanup: concurrent(
    'early-cleanup',
    'op_cleanup_early',
    'Trash regions are recycled. From here on, the script evacuates any object of the collection set that it loads.',
  ),
  evacuate: concurrent(
    'evacuate',
    'op_evacuate',
    "Workers copy the marked objects out of the collection set, and the script's loads race them for each one.",
  ),
  initUpdateRefs: concurrent(
    'init-update-refs',
    'op_init_updaterefs',
    'The script is stopped. Every marked object of the collection set has a copy, but slots still hold old addresses.',
  ),
  updateRefs: concurrent(
    'update-refs',
    'op_updaterefs',
    'Workers walk each region up to its update watermark, and point every stale slot at the copy.',
  ),
  finalUpdateRefs: concurrent(
    'final-update-refs',
    'op_final_updaterefs',
    'The script is stopped. Next, the roots and weak tables are updated, and the collection set becomes trash.',
  ),
  cleanup: concurrent('cleanup', 'op_cleanup_complete', 'Trash regions are recycled, and the cycle ends.'),
  degenerated: {
    name: 'degenerated',
    summary: 'There was no room for an object or a copy. The cycle goes on from where it was, in one pause.',
    upstream: shenandoah('shenandoahDegeneratedGC.cpp', 'ShenandoahDegenGC::op_degenerated'),
  },
  fullPrepare: full(
    'full-prepare',
    'do_it',
    'The last resort, in one pause. Next, any unfinished cycle is abandoned, and the roots are updated and marked.',
  ),
  fullMark: full('full-mark', 'phase1_mark_heap', 'Workers mark the heap afresh, updating any stale slot on the way.'),
  fullCompact: full(
    'full-compact',
    'phase2_calculate_target_addresses',
    'Next, live objects slide towards the start of the heap and humongous ones towards its end. Pinned regions stay.',
  ),
} satisfies Record<string, Phase>;
