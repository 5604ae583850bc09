import type { CollectorThread } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import { JavaRandom } from './random';
import type { NextStep, Steps } from './steps';

/** Script threads count from 0, as `tid()` does; the collector's threads count down from -1. */
export type Thread = ScriptThread | GcThread;

/** Apart from the ids that `spawn` gives out, so that those do not depend on when collections happen. */
export const FINALIZER_THREAD = 999_999_999;

export enum Wait {
  Nothing,
  /** For the barrier named by string `waitsFor` to fill. */
  Barrier,
  /** For cycle number `waitsFor` to have started, and the world to be running again. */
  CycleStart,
  CycleEnd,
  /** For every finalizer that is due to have returned. */
  Finalizers,
}

const FIRST_STACK_INTS = 256;

abstract class SimulatedThread {
  /** At atomic grain, the protocol that the thread is in the middle of, and the step that it will take next. */
  suspended: Steps<unknown> | undefined = undefined;
  nextStep: NextStep | undefined = undefined;
}

export class ScriptThread extends SimulatedThread {
  readonly kind = 'script';
  readonly state;
  readonly random: JavaRandom;
  /** The frames; `length` is the end of the innermost. Dead slots hold leftovers, so only live ones are hashed. */
  readonly stack: IntList;
  /** Whether the observer has had its chance to stop at the current instruction. */
  readonly progress: { announced: boolean };
  /** An object that the instruction in progress has allocated, and not yet put in a slot. */
  newborn: Address = NULL;

  constructor(readonly store: Store) {
    super();
    this.state = store.record({
      id: 0,
      /** Where the innermost frame starts in `stack`. */
      frame: 0,
      wait: Wait.Nothing as number,
      waitsFor: 0,
      /** An instruction that waits runs again afterwards; this tells it how far it had got. 0 at its first try. */
      stage: 0,
      expectsOutOfMemory: false,
    });
    this.random = new JavaRandom(store);
    const unhashed = store.unhashed();
    this.stack = unhashed.list(FIRST_STACK_INTS);
    this.progress = unhashed.record({ announced: false });
  }

  /** Makes it as good as new, but for its store. False if a new one would be cheaper. */
  recycle(): boolean {
    if (this.stack.items.length > FIRST_STACK_INTS) return false;
    this.stack.items.fill(0);
    this.suspended = this.nextStep = undefined;
    this.newborn = NULL;
    return true;
  }

  get id(): number {
    return this.state.id;
  }

  get pc(): number {
    return this.stack.items[this.state.frame];
  }
}

export class GcThread extends SimulatedThread {
  readonly kind = 'gc';

  constructor(
    readonly id: number,
    readonly work: CollectorThread,
    readonly runPacket: () => void,
  ) {
    super();
  }
}
