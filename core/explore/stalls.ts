import type { Machine } from '../machine/machine';
import type { Stall } from '../machine/schedule';
import type { Thread } from '../machine/threads';
import { Signatures } from './signature';

export interface Patience {
  /** Most runs are over before they have had this many slices, and so are spared the cost of watching. */
  readonly watchesFrom: number;
  /** How many slices may pass with nothing new: if every one is a spin, and otherwise. */
  readonly spins: number;
  readonly slices: number;
}

/** Long enough for a script to wait in a loop for a timer, such as that of jsc's incremental sweeper. */
export const FULL_PATIENCE: Patience = { watchesFrom: 1000, spins: 2000, slices: 300_000 };

const MOST_REMEMBERED = 4096;
/** A replay goes on for this many slices after the last that was new, to show the circle. */
const LAP = 6;

/** Tells when the threads, scheduled fairly, only ever come back to where they have stood before. */
export class StallWatch {
  private readonly signatures = new Signatures();
  private readonly seen = new Set<number>();
  private lastNew = 0;
  private lastStep = 0;

  constructor(
    private readonly machine: Machine,
    public patience: Patience,
  ) {}

  reset(): void {
    if (this.seen.size > 0) this.seen.clear();
  }

  /** After each slice. `slice` counts from the start of the run, and `watched` from that of the search. */
  ran(thread: Thread, slice: number, watched: number): Stall | undefined {
    const { seen, patience } = this;
    if (watched < patience.watchesFrom) return undefined;
    const signature = this.signatures.of(thread);
    if (!seen.has(signature)) {
      if (seen.size === MOST_REMEMBERED) seen.clear();
      seen.add(signature);
      this.lastNew = this.lastStep = slice;
    }
    if (thread.nextStep?.step.access !== 'spin') this.lastStep = slice;
    if (slice - this.lastStep >= patience.spins) return this.stall('deadlock', 'every thread that can run is waiting');
    if (slice - this.lastNew >= patience.slices)
      return this.stall('livelock', 'every thread that can run is in a loop');
    return undefined;
  }

  private stall(kind: string, what: string): Stall {
    const { machine } = this;
    const places = machine.scheduler.runnable.map((thread) => {
      const line = thread.kind === 'script' ? ` at line ${machine.program.code[thread.pc].span.line}` : '';
      const protocol = thread.nextStep?.step.access === 'spin' ? ` in ${thread.nextStep.step.protocol.name}` : '';
      return `${machine.threadName(thread.id)}${protocol}${line}`;
    });
    return { slice: this.lastNew + LAP, message: `${kind}: ${what}, and none gets any further (${places.join('; ')})` };
  }
}
