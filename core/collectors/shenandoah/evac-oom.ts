import { violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import { EVAC_IGNORES_OOM_FLAG, NESTED_OOM_KEEPS_COUNT } from './faults';
import { LOCATIONS } from './gc-state';
import { OOM_WAIT_ENDS } from './invariants';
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
  private readonly ignoresFlag: boolean;
  private readonly keepsCount: boolean;

  constructor(
    host: Host,
    private readonly locals: ThreadLocals,
  ) {
    this.evacuators = host.store.record({ word: 0 });
    this.ignoresFlag = host.hasFault(EVAC_IGNORES_OOM_FLAG);
    this.keepsCount = host.hasFault(NESTED_OOM_KEEPS_COUNT);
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
    if (!this.keepsCount) this.evacuators.word--;
    yield* this.awaitNoEvacuators(thread);
  }

  *leave(thread: Locals): Steps {
    const depth = this.locals.get(thread, Local.ScopeDepth) - 1;
    if (depth === 0 && this.mayCopy(thread)) {
      yield OOM.unregister.at(LOCATIONS.evacuators);
      this.evacuators.word--;
    }
    if (depth === 0) this.locals.set(thread, Local.OutOfMemory, 0);
    this.locals.set(thread, Local.ScopeDepth, depth);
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
      if (isFlagged(seen) && !this.ignoresFlag) return yield* this.awaitNoEvacuators(thread);
      yield OOM.register.at(LOCATIONS.evacuators);
      if (evacuators.word === seen) break;
    }
    evacuators.word++;
  }

  private *awaitNoEvacuators(thread: Locals): Steps {
    this.locals.set(thread, Local.Waiting, 1);
    do {
      this.assertWaitCanEnd();
      yield OOM.wait.at(LOCATIONS.evacuators);
    } while (this.count !== 0);
    this.locals.set(thread, Local.Waiting, 0);
    this.locals.set(thread, Local.OutOfMemory, 1);
  }

  /** Only a thread that is in a scope, and is not waiting itself, can lower the count. */
  private assertWaitCanEnd(): void {
    const { locals } = this;
    const isAtWork = (thread: Locals): boolean =>
      locals.get(thread, Local.ScopeDepth) > 0 && locals.get(thread, Local.Waiting) === 0;
    if (this.count === 0 || locals.some(isAtWork)) return;
    throw violation(OOM_WAIT_ENDS, `every thread in a scope waits for the count to reach 0, and it is ${this.count}`);
  }
}

function isFlagged(word: number): boolean {
  return (word & OOM_MARKER) !== 0;
}
