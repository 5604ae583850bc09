import { type Address, NULL, WORD_BYTES } from '../heap/address';
import { nonNull, scriptError } from './failure';
import type { HeapAccess } from './heap-access';
import type { Machine } from './machine';
import { protocol, type Steps } from './steps';
import type { ScriptThread } from './threads';

const COPY = protocol('array copy', undefined, {
  load: ['load', 'for each element, in the order that overwrites none before it is read: load it'],
  store: ['store', '    and store it in its new slot, with no barrier'],
});

/** A copy of one or more references, which the collector may wrap in barriers of its own. */
export interface ArrayCopy {
  readonly source: Address;
  /** The object that is written. It may be `source`, and the slots may overlap. */
  readonly owner: Address;
  /** The slots that are written run from `start` up to `end`. */
  readonly start: Address;
  readonly end: Address;
  /** Makes the bare loads and stores. Call it once. */
  moveSlots(): Steps;
}

/** An object, and the index of one of its reference slots. */
type Element = readonly [object: Address, index: number];

/** One call of `arrayCopy`. Its thread holds the reference in transit as a root, since another may clear the slot. */
export class ArrayCopyCall implements ArrayCopy {
  readonly source: Address;
  readonly owner: Address;
  readonly start: Address;
  readonly end: Address;
  private readonly from: number;
  private readonly to: number;

  constructor(
    private readonly machine: Machine,
    private readonly access: HeapAccess,
    private readonly thread: ScriptThread,
    from: Element,
    to: Element,
    private readonly count: number,
  ) {
    if (count < 0) throw scriptError(`arrayCopy: the count ${count} is negative`);
    for (const [object, index] of [from, to]) {
      nonNull(object);
      if (count > 0) for (const each of [index, index + count - 1]) access.referenceSlot(object, each);
    }
    [this.source, this.from] = from;
    [this.owner, this.to] = to;
    this.start = machine.objects.referenceSlot(this.owner, this.to);
    this.end = this.start + count * WORD_BYTES;
  }

  *run(): Steps {
    const { machine, access, thread, count } = this;
    if (count > 0 && machine.collector.copyReferences) {
      yield* machine.collector.copyReferences(this);
    } else {
      for (let done = 0; done < count; done++) {
        const offset = this.offsetAfter(done);
        thread.newborn = yield* access.loadReference(this.source, this.from + offset);
        yield* access.storeReference(this.owner, this.to + offset, thread.newborn);
      }
    }
    thread.newborn = NULL;
    machine.clock.tick(count);
  }

  *moveSlots(): Steps {
    const { source, owner, thread } = this;
    const { memory, objects, verifier, events, raw, meter } = this.machine;
    for (let done = 0; done < this.count; done++) {
      const from = objects.referenceSlot(source, this.from + this.offsetAfter(done));
      const to = this.start + this.offsetAfter(done) * WORD_BYTES;
      yield COPY.load.at(from);
      raw?.checkSlot(source, from);
      const target = (thread.newborn = memory.loadReference(from));
      verifier?.loaded(source, from, target);
      yield COPY.store.at(to);
      const old = memory.loadReference(to);
      memory.storeReference(to, target);
      meter?.loadedReference();
      meter?.storedReference();
      verifier?.stored(owner, to, target);
      events.stored(owner, to, old, target);
    }
  }

  private offsetAfter(done: number): number {
    return this.to > this.from ? this.count - 1 - done : done;
  }
}
