import type { Address } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import { VALUE_KINDS } from '../language/bytecode';
import { FRAME_SLOTS, pushFrame, topFrame } from '../machine/frames';
import type { Machine } from '../machine/machine';
import type { Root } from '../machine/roots';
import { FINALIZER_THREAD, type ScriptThread } from '../machine/threads';

/** The objects whose finalizers are due, and the thread that runs those. The thread exists only while it has work. */
export class FinalizerQueue {
  private readonly functions: IntList;
  private readonly objects: IntList;
  /** `head` is the next to run. */
  private readonly state: { head: number; hasThread: boolean; isStarting: boolean };

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.functions = store.list();
    this.objects = store.list();
    this.state = store.record({ head: 0, hasThread: false, isStarting: false });
  }

  /** Not counting the one that is running. */
  get length(): number {
    return this.objects.length - this.state.head;
  }

  get isIdle(): boolean {
    return !this.state.hasThread && this.length === 0;
  }

  push(fn: number, object: Address): void {
    this.functions.push(fn);
    this.objects.push(object);
  }

  roots(): Root[] {
    const { head } = this.state;
    if (head === this.objects.length) return [];
    return Array.from(this.objects.view().subarray(head), (object, index) => ({
      word: object,
      object,
      frame: undefined,
      slot: head + index,
      isQueued: true,
    }));
  }

  updateRoot({ slot }: Root, to: Address): void {
    this.objects.items[slot] = to;
  }

  /** After a collection. */
  wake(): void {
    if (this.state.hasThread || this.length === 0) return;
    this.state.hasThread = true;
    this.callNext(this.machine.addThread(FINALIZER_THREAD));
  }

  /** Gives the finalizer thread its next call. False if there is none, and the thread should end. */
  callNext(thread: ScriptThread): boolean {
    const { state, objects, functions } = this;
    if (this.length === 0) return (state.hasThread = false);
    // The caller's frame, had there been one: the argument with its kind, in case the parameter is dynamic.
    const caller = new Int32Array(FRAME_SLOTS + 2);
    caller.set([objects.items[state.head], VALUE_KINDS.indexOf('object')], FRAME_SLOTS);
    thread.stack.length = 0;
    thread.progress.announced = false;
    pushFrame(thread, this.machine.program.functions[functions.items[state.head++]], caller, 0, [0]);
    state.isStarting = true;
    if (this.length === 0) state.head = objects.length = functions.length = 0;
    return true;
  }

  /** At the start of each of the finalizer thread's slices. */
  announce(thread: ScriptThread): void {
    if (!this.state.isStarting) return;
    this.state.isStarting = false;
    this.machine.events.emit({ kind: 'finalize', cell: topFrame(this.machine.program, thread).read(0).bits });
  }
}
