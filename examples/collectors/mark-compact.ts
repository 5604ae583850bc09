// Sliding mark-compact. Objects are allocated side by side. A collection marks those that the roots lead to, and slides
// them down over the rest, in the same order.
import { type Address, defineCollector, type Host, NULL, SimpleCollector, WEAK_PHASE } from 'tricolor';

class MarkCompact extends SimpleCollector {
  readonly moves = true;
  // Whatever changes during a run must come from the store, so that the debugger can go back in time.
  readonly state: { top: Address };
  /** The marked objects, in address order. */
  readonly survivors = this.host.store.list();

  constructor(host: Host) {
    super(host);
    this.state = host.store.record({ top: this.heapStart });
  }

  /** All the free memory is above `top`, so allocation only moves that up. */
  takeRoom(bytes: number): Address {
    const object = this.state.top;
    if (object + bytes > this.heapEnd) return NULL;
    this.state.top += bytes;
    return object;
  }

  collect(phase: string): void {
    if (phase === 'roots') this.markRoots();
    if (phase === 'mark') this.trace();
    if (phase === 'plan') this.plan();
    if (phase === 'compact') this.compact();
  }

  markRoots(): void {
    for (const root of this.host.roots()) this.reach(root.object, NULL);
  }

  /** White to grey. */
  reach(object: Address, from: Address): Address {
    if (object === NULL || this.isMarked(object)) return object;
    this.workList.push(object);
    this.mark(object, from);
    return object;
  }

  /** Grey to black, until nothing is grey. */
  trace(): void {
    while (this.workList.length > 0) {
      const object = this.workList.pop();
      for (const slot of this.strongSlots(object)) {
        const target = this.host.memory.loadReference(slot);
        this.reach(target, object);
      }
    }
  }

  /** Walks the heap, frees the dead, and writes in each survivor's header where it will go. */
  plan(): void {
    let next = this.heapStart;
    let object = this.heapStart;
    while (object < this.state.top) {
      const bytes = this.sizeOf(object);
      if (this.isMarked(object)) {
        this.setForwarding(object, next);
        this.survivors.push(object);
        next += bytes;
      } else {
        this.free(object);
      }
      object += bytes;
    }
  }

  /** One phase, because references and objects disagree from the first update until the last slide. */
  compact(): void {
    this.updateReferences();
    this.slideDown();
  }

  /** Every address of a survivor must be found: in the roots, in objects, and in the weak tables. */
  updateReferences(): void {
    const { host } = this;
    for (const root of host.roots()) {
      if (root.object !== NULL) host.updateRoot(root, this.forwardingOf(root.object));
    }
    for (const object of this.survivors.view()) {
      for (const slot of this.allSlots(object)) {
        const target = host.memory.loadReference(slot);
        if (target !== NULL) host.memory.storeReference(slot, this.forwardingOf(target));
      }
    }
    host.weak.updateAddresses((object) => this.forwardingOf(object));
  }

  /** Lowest first, so that no object lands on one that has yet to move. */
  slideDown(): void {
    this.state.top = this.heapStart;
    for (const object of this.survivors.view()) {
      const to = this.forwardingOf(object);
      this.unmark(object);
      this.slide(object, to);
      this.state.top = to + this.sizeOf(to);
    }
    this.survivors.length = 0;
  }
}

export default defineCollector({
  name: 'mark-compact',
  description: 'Stop-the-world sliding mark-compact',
  // The debugger can stop as each phase begins, and shows its summary there.
  phases: [
    {
      name: 'roots',
      summary: 'The script is stopped. Next, each object that a variable points to is marked and turns grey.',
    },
    {
      name: 'mark',
      summary: 'Next, grey objects are scanned, and what they point to is marked, until nothing is grey.',
    },
    WEAK_PHASE,
    {
      name: 'plan',
      summary: 'Whatever is unmarked is dead. Next, the dead are freed, and each survivor is given a new address.',
    },
    {
      name: 'compact',
      summary: 'Next, every reference is pointed at the new addresses, and the survivors slide down to them.',
    },
  ],
  create: (host) => new MarkCompact(host),
});
