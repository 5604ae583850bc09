// A collector that only allocates: it runs any script that fits in the heap, and never frees anything.
// `tricolor check` says what is still missing.
import { type Address, defineCollector, type Host, NULL, SimpleCollector } from 'tricolor';

class Starter extends SimpleCollector {
  /** Make this true once you call `copy` or `slide`. */
  readonly moves = false;
  // Whatever changes during a run must come from the store, so that the debugger can go back in time.
  readonly state: { top: Address };

  constructor(host: Host) {
    super(host);
    this.state = host.store.record({ top: this.heapStart });
  }

  /** NULL starts a collection, after which this is asked again. */
  takeRoom(bytes: number): Address {
    const object = this.state.top;
    if (object + bytes > this.heapEnd) return NULL;
    this.state.top += bytes;
    return object;
  }

  /** Called for each phase that is listed below, in order, with the script stopped. */
  collect(_phase: string): void {
    // 1. Call `reach` for each of `this.host.roots()`, and then `trace`.
    // 4. In a later phase, `free` each object that was not reached, and let `takeRoom` use its memory again.
  }

  /** Keeps an object alive, and gives its address from now on. */
  reach(object: Address, _from: Address): Address {
    // 2. Unless it is NULL or `isMarked`, `mark` it and push it on `this.workList`.
    return object;
  }

  /** Scans what `reach` has queued, until nothing is left. */
  trace(): void {
    // 3. Pop an object, and `reach` what `this.host.memory.loadReference` finds in each of its `strongSlots`.
  }
}

export default defineCollector({
  name: 'starter',
  description: 'Allocates, and never collects',
  // 5. Put WEAK_PHASE between tracing and freeing, and weak references and finalizers will work too.
  phases: [{ name: 'mark', summary: 'The script is stopped. Nothing is marked yet.' }],
  create: (host) => new Starter(host),
});
