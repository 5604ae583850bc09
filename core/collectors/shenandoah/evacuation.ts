import { type Address, hex, KB, NULL } from '../../heap/address';
import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { SIZE_REREADS_HEADER } from './faults';
import { UPDATE_FORWARDEE } from './forwarding';
import { LOCATIONS } from './gc-state';
import type { Heap } from './heap';
import { COPY_SIZE } from './invariants';
import { decodePointer, HASH_CONTROL_MASK, isForwardedMark } from './mark-word';
import { Local, type Locals } from './thread-locals';
import { shenandoah } from './upstream';

const EVACUATE = protocol('evacuate', shenandoah('shenandoahHeap.cpp', 'ShenandoahHeap::evacuate_object'), {
  mark: ['load', 'load the mark word; if it is forwarded, return the forwardee; otherwise size the copy from it'],
  allocate: ['cas', "allocate the copy in the thread's GC buffer, or else in shared space"],
  fail: ['local', '    if there is no room, cancel the cycle and enter the out-of-memory protocol'],
  resolve: ['load', '    and after that protocol, return the forwardee, or the original if there is none'],
  copy: ['store', 'copy the object; under compact headers, give a hashed one its hidden field'],
  install: ['local', 'try to install the copy as the forwardee; if that succeeds, return it'],
  rollBack: ['store', "otherwise roll the buffer back over the copy, and return the winner's"],
  fill: ['store', '    a copy in shared space cannot be rolled back: overwrite it with a filler'],
});

const MAX_BUFFER_BYTES = 4 * KB;

/** Copies first and competes afterwards, so that no thread ever waits for another's copy. */
export class Evacuator {
  private readonly bufferBytes: number;
  private readonly forced: { failNext: boolean };
  private readonly rereadsHeader: boolean;

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {
    this.bufferBytes = Math.min(MAX_BUFFER_BYTES, heap.regions.regionBytes / 4);
    this.forced = host.store.record({ failNext: false });
    this.rereadsHeader = host.hasFault(SIZE_REREADS_HEADER);
  }

  failNextCopy(): void {
    this.forced.failNext = true;
  }

  /** The object's one surviving copy. That is the original only if evacuation has failed. */
  *evacuate(object: Address, thread: Locals): Steps<Address> {
    const { oom, forwarding } = this.heap;
    yield* oom.enter(thread);
    let survivor = oom.mayCopy(thread) ? yield* this.copyAndRace(object, thread) : NULL;
    if (survivor === NULL) {
      yield EVACUATE.resolve.at(object);
      survivor = forwarding.getForwardee(object);
    }
    yield* oom.leave(thread);
    return survivor;
  }

  /** In a pause. After a failure, some roots stay in from-space. */
  *evacuateRoots(): Steps {
    const { host } = this;
    const { regions, locals } = this.heap;
    for (const root of host.roots()) {
      if (!regions.inCollectionSet(root.object)) continue;
      host.updateRoot(root, yield* this.evacuate(root.object, locals.ofRunningThread()));
    }
  }

  /** NULL if there was no room. */
  private *copyAndRace(object: Address, thread: Locals): Steps<Address> {
    const { memory, moves } = this.host;
    const { forwarding, hashes, locals, walker } = this.heap;
    yield EVACUATE.mark.at(object);
    const mark = forwarding.markOf(object);
    if (isForwardedMark(mark)) return decodePointer(mark);

    // Sizes come from the mark in hand: by now the header may hold a rival's forwarding pointer (JDK-8353849).
    const sizingMark = this.rereadsHeader ? yield* this.reloadHashBits(object, mark) : mark;
    const size = forwarding.sizeGivenMark(object, sizingMark);
    const bytes = forwarding.copySizeGivenMark(object, sizingMark);

    yield EVACUATE.allocate.at(LOCATIONS.freeSet);
    const copy = this.allocate(bytes, thread);
    if (copy === NULL) return yield* this.fail(object, thread);
    walker.fill(copy, copy + bytes);
    locals.set(thread, Local.Original, object);
    locals.set(thread, Local.Copy, copy);

    yield EVACUATE.copy.at(object);
    // Before the copy, so that the region can still be walked and shown.
    this.assertSize(object, forwarding.size(object), size);
    moves.copy(object, copy, size);
    memory.i32[copy >> 2] = mark;
    hashes.preserve(object, copy);
    this.assertSize(object, forwarding.size(copy), bytes);

    const winner = yield* forwarding.tryUpdateForwardee(object, copy);
    if (winner === copy) {
      locals.set(thread, Local.Copy, NULL);
      moves.publish(object, copy, UPDATE_FORWARDEE.swap);
    } else {
      moves.lostRace(object, UPDATE_FORWARDEE.lost, copy);
      yield* this.discard(object, copy, bytes, thread);
    }
    return winner;
  }

  private assertSize(object: Address, actual: number, assumed: number): void {
    if (assumed === actual) return;
    const detail = `in copying ${hex(object)}, ${actual} bytes are taken for ${assumed}`;
    throw violation(COPY_SIZE, detail, { objects: [object], clues: [{ kind: 'word', address: object }] });
  }

  private *reloadHashBits(object: Address, mark: number): Steps<number> {
    yield EVACUATE.mark.at(object);
    return (mark & ~HASH_CONTROL_MASK) | (this.heap.forwarding.markOf(object) & HASH_CONTROL_MASK);
  }

  private *fail(object: Address, thread: Locals): Steps<Address> {
    this.heap.gcState.cancelled = true;
    this.host.events.emit({ kind: 'own', name: 'evacuation-failure', cell: object, step: EVACUATE.fail });
    yield* this.heap.oom.handleOutOfMemory(thread);
    return NULL;
  }

  /** Left as it is, the copy would pass for a live object, since it lies above TAMS. */
  private *discard(object: Address, copy: Address, bytes: number, thread: Locals): Steps {
    const { locals, walker } = this.heap;
    const [top, end] = [locals.get(thread, Local.BufferTop), locals.get(thread, Local.BufferEnd)];
    const inBuffer = copy + bytes === top;
    const step = inBuffer ? EVACUATE.rollBack : EVACUATE.fill;
    yield step.at(copy);
    if (inBuffer) locals.set(thread, Local.BufferTop, copy);
    walker.fill(copy, inBuffer ? end : copy + bytes);
    locals.set(thread, Local.Copy, NULL);
    this.host.events.emit({ kind: 'own', name: inBuffer ? 'rollback' : 'fill-copy', cell: object, step });
  }

  private allocate(bytes: number, thread: Locals): Address {
    if (!this.forced.failNext)
      return this.allocateInBuffer(bytes, thread) || this.heap.freeSet.allocateForCopies(bytes);
    this.forced.failNext = false;
    return NULL;
  }

  /** A large object does not get a new buffer, which would waste the rest of the old one. */
  private allocateInBuffer(bytes: number, thread: Locals): Address {
    const { locals, walker, freeSet } = this.heap;
    let copy = locals.get(thread, Local.BufferTop);
    if (bytes > locals.get(thread, Local.BufferEnd) - copy) {
      copy = bytes > this.bufferBytes / 2 ? NULL : freeSet.allocateForCopies(this.bufferBytes);
      if (copy === NULL) return NULL;
      locals.set(thread, Local.BufferEnd, copy + this.bufferBytes);
    }
    locals.set(thread, Local.BufferTop, copy + bytes);
    walker.fill(copy + bytes, locals.get(thread, Local.BufferEnd));
    return copy;
  }
}
