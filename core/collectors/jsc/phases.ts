import type { Phase } from '../../../protocol/heap';
import { webkit } from './upstream';

export const PHASES = {
  begin: {
    name: 'begin',
    summary:
      'The script is stopped, and the search for garbage is about to start. Each block being allocated from has noted its cells in use as newly allocated. Next, a full collection advances the marking version, which makes all marks stale at once; an eden collection keeps them.',
    upstream: webkit('Heap.cpp', 'Heap::runBeginPhase'),
  },
  fixpoint: {
    name: 'fixpoint',
    summary:
      'With the script stopped, the roots are scanned and marking follows references from them, until another scan finds nothing new. If that is soon, the next two phases are skipped.',
    upstream: webkit('Heap.cpp', 'Heap::runFixpointPhase'),
  },
  concurrent: {
    name: 'concurrent',
    summary:
      'The script runs again while marking goes on. The write barrier notes each visited object that the script stores a reference into.',
    upstream: webkit('Heap.cpp', 'Heap::runConcurrentPhase'),
  },
  reloop: {
    name: 'reloop',
    summary: 'The script is stopped again. Next, the fixpoint looks at what it changed meanwhile.',
    upstream: webkit('Heap.cpp', 'Heap::runReloopPhase'),
  },
  end: {
    name: 'end',
    summary:
      'All that the roots lead to is marked. Next, ephemerons and finalizers may mark more, weak references to unmarked cells are cleared, and the newly-allocated version advances, which leaves those cells dead.',
    upstream: webkit('Heap.cpp', 'Heap::runEndPhase'),
  },
  sweep: {
    name: 'sweep',
    summary:
      "The garbage is known. But only dead precise allocations are freed now, as the collection's last duty after its own phases. Dead cells in blocks stay until the allocator or the incremental sweeper gets to them.",
    upstream: webkit('Heap.cpp', 'Heap::sweepInFinalize'),
  },
} satisfies Record<string, Phase>;
