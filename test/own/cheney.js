// A copying collector, in JavaScript.
import { defineCollector, integerOption, NULL, SimpleCollector, WEAK_PHASE } from 'tricolor';

const GAP = integerOption('gap-words', { default: 0, min: 0, max: 8 }, 'Unused words after each new object.');

class Cheney extends SimpleCollector {
  moves = true;
  half = Math.floor((this.heapEnd - this.heapStart) / 16) * 8;
  state = this.host.store.record({ start: this.heapStart, top: this.heapStart, scan: NULL, old: NULL });

  takeRoom(bytes) {
    const { state } = this;
    const object = state.top;
    const end = object + bytes + 8 * this.host.option(GAP);
    if (end > state.start + this.half) return NULL;
    state.top = end;
    return object;
  }

  collect(phase) {
    const { host, state } = this;
    if (phase === 'release') return this.free(state.old, state.old + this.half);
    state.old = state.start;
    state.start = state.top = state.scan = this.heapStart + (state.old === this.heapStart ? this.half : 0);
    for (const root of host.roots()) if (root.object !== NULL) host.updateRoot(root, this.reach(root.object));
    this.trace();
  }

  isAlive(object) {
    return this.isInToSpace(object) || this.forwardingOf(object) !== NULL;
  }

  isInToSpace(object) {
    return object >= this.state.start && object < this.state.start + this.half;
  }

  reach(object) {
    if (object === NULL || this.isInToSpace(object)) return object;
    if (this.forwardingOf(object) === NULL) {
      this.copy(object, this.state.top);
      this.state.top += this.sizeOf(object);
    }
    return this.forwardingOf(object);
  }

  trace() {
    const { memory } = this.host;
    for (const { state } = this; state.scan < state.top; state.scan += this.sizeOf(state.scan)) {
      for (const slot of this.strongSlots(state.scan))
        memory.storeReference(slot, this.reach(memory.loadReference(slot)));
    }
  }
}

export default defineCollector({
  name: 'cheney',
  options: [GAP],
  phases: [{ name: 'copy', summary: 'Copies.' }, WEAK_PHASE, { name: 'release', summary: 'Frees.' }],
  create: (host) => new Cheney(host),
});
