import type { Machine } from '../../core/machine/machine';
import { hang } from './bugs';

/** A tick of a collector stands for about this many turns of its loops. */
const TURNS_PER_TICK = 10;

/** Notices a collector whose packets all return, and which still never lets the script go on. */
export class Progress {
  /** Where the script last got somewhere. It is restored with the run, so a replay fails at the same point. */
  private readonly last: { clock: number; pc: number };
  private readonly protocols = new WeakSet<object>();

  constructor(private readonly machine: Machine) {
    this.last = machine.store.unhashed().record({ clock: 0, pc: 0 });
  }

  /** After a slice that began at the clock value `started`. */
  check(started: number, turnLimit: number): void {
    const { scheduler, clock, cycles } = this.machine;
    const thread = scheduler.running;
    if (thread?.kind === 'script' && this.hasMoved(started, thread.pc, thread.suspended)) {
      this.last.clock = clock.now;
      this.last.pc = thread.pc;
    }
    const waited = clock.now - this.last.clock;
    if (waited * TURNS_PER_TICK <= turnLimit) return;
    const phase = cycles.phase ? `in its ${cycles.phase.name} phase` : 'not over';
    const where = cycles.isRunning ? `, and collection ${cycles.number} is ${phase}` : '';
    throw hang(`the script has been kept waiting for ${waited} ticks${where}`);
  }

  /** What the script waits for in vain, if that is up to the collector. */
  owed(): string | undefined {
    const { cycles, scheduler } = this.machine;
    if (cycles.isRunning) return `collection ${cycles.number} has not ended`;
    if (cycles.isRequested) return 'a collection has been requested';
    return scheduler.isWorldStopping ? 'the world has not been resumed' : undefined;
  }

  private hasMoved(started: number, pc: number, protocol: object | undefined): boolean {
    if (protocol === undefined) return this.machine.clock.now > started || pc !== this.last.pc;
    return !this.protocols.has(protocol) && Boolean(this.protocols.add(protocol));
  }
}
