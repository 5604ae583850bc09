import type { Store } from '../../heap/store';
import { protocol, type Steps } from '../../machine/steps';
import { LOCATIONS } from './gc-state';
import { Local, type Locals, type ThreadLocals } from './thread-locals';
import { shenandoah } from './upstream';

const OOM = protocol(
  'out of memory during evacuation',
  shenandoah('shenandoahEvacOOMHandler.cpp', 'ShenandoahEvacOOMHandler'),
  {
    load: ['load', 'to enter a scope, load the count of evacuating threads; if its OOM flag is set, wait'],
    register: ['cas', '    otherwise CAS it up by one; if that fails, test the flag again and retry'],
    nested: ['load', 'to enter a scope within a scope, only test the flag'],
    withdraw: ['cas', '    if it is set, leave the count, and wait'],
    fail: ['cas', 'on finding no room for a copy, leave the count, set the flag, and wait'],
    wait: ['spin', 'wait: until the count is zero. From then on nothing moves, and from-space objects are safe to use'],
    unregister: ['cas', 'on leaving the outermost scope, leave the count, if still in it'],
  },
);

const OOM_MARKER = 1 << 31;

/**
 * A thread that cannot copy an object has to use the original, so it must be sure that nobody else will copy it.
 * Invariant: no scope outlives a packet or a barrier, so at packet grain nobody has to wait.
 */
export class EvacOomHandler {
  /** How many threads may be copying, and OOM_MARKER. */
  private readonly evacuators: { word: number };

  constructor(
    store: Store,
    private readonly locals: ThreadLocals,
  ) {
    this.evacuators = store.record({ word: 0 });
  }

  get count(): number {
    return this.evacuators.word & ~OOM_MARKER;
  }

  get hasFailed(): boolean {
    return isFlagged(this.evacuators.word);
  }

  mayCopy(thread: Locals): boolean {
    return this.locals.get(thread, Local.OutOfMemory) === 0;
  }

  *enter(thread: Locals): Steps {
    const depth = this.locals.get(thread, Local.ScopeDepth);
    this.locals.set(thread, Local.ScopeDepth, depth + 1);
    if (depth === 0) return yield* this.register(thread);
    if (!this.mayCopy(thread)) return;
    yield OOM.nested.at(LOCATIONS.evacuators);
    if (!this.hasFailed) return;
    yield OOM.withdraw.at(LOCATIONS.evacuators);
    // A thread that waited while still counted would wait for itself (JDK-8253857).
    this.evacuators.word--;
    yield* this.awaitNoEvacuators(thread);
  }

  *leave(thread: Locals): Steps {
    const depth = this.locals.get(thread, Local.ScopeDepth) - 1;
    this.locals.set(thread, Local.ScopeDepth, depth);
    if (depth > 0) return;
    if (!this.mayCopy(thread)) return this.locals.set(thread, Local.OutOfMemory, 0);
    yield OOM.unregister.at(LOCATIONS.evacuators);
    this.evacuators.word--;
  }

  *handleOutOfMemory(thread: Locals): Steps {
    yield OOM.fail.at(LOCATIONS.evacuators);
    this.evacuators.word = (this.evacuators.word - 1) | OOM_MARKER;
    yield* this.awaitNoEvacuators(thread);
  }

  /** Only in a pause, with no thread in a scope. */
  clear(): void {
    this.evacuators.word = 0;
  }

  private *register(thread: Locals): Steps {
    const { evacuators } = this;
    yield OOM.load.at(LOCATIONS.evacuators);
    for (let seen = evacuators.word; ; seen = evacuators.word) {
      // Before every attempt: others may have concluded already that nobody will copy again (JDK-8253857).
      if (isFlagged(seen)) return yield* this.awaitNoEvacuators(thread);
      yield OOM.register.at(LOCATIONS.evacuators);
      if (evacuators.word === seen) break;
    }
    evacuators.word++;
  }

  private *awaitNoEvacuators(thread: Locals): Steps {
    do {
      yield OOM.wait.at(LOCATIONS.evacuators);
    } while (this.count !== 0);
    this.locals.set(thread, Local.OutOfMemory, 1);
  }
}

function isFlagged(word: number): boolean {
  return (word & OOM_MARKER) !== 0;
}
