// After Musuvathi and Qadeer, "Fair Stateless Model Checking" (PLDI 2008).
import type { NextStep } from '../machine/steps';
import type { Thread } from '../machine/threads';
import { Signatures } from './signature';

/** A thread that has a rival gives way after this many slices in a row, even if it is not seen to wait. */
const LONGEST_TURN = 2000;

/**
 * Keeps a thread that waits from running for ever while the one that it waits for stands still. A thread that has tried
 * in vain gives way. If it does so again, it stands back until each thread that has not run between the two has.
 */
export class Fairness {
  /** Whether the last slice's thread has given way. */
  gaveWay = false;
  private readonly signatures = new Signatures();
  private last: Thread | undefined = undefined;
  private turn = 0;
  /** Brent's cycle detection, over where the thread has stood since its last store. */
  private anchor = 0;
  private sinceStore = 0;
  /** By thread: the slice at which it last gave way, and the threads that it stands back for. */
  private readonly gaveWayAt = new Map<Thread, number>();
  private readonly owed = new Map<Thread, Thread[]>();
  private readonly leftAt = new Map<Thread, number>();

  reset(): void {
    this.gaveWay = false;
    this.last = undefined;
    if (this.gaveWayAt.size === 0) return;
    for (const map of [this.gaveWayAt, this.owed, this.leftAt]) if (map.size > 0) map.clear();
  }

  /** The thread has run a slice that began with the step `taken`, and these threads are eligible for the next. */
  ran(thread: Thread, taken: NextStep | undefined, slice: number, eligible: readonly Thread[]): void {
    if (thread !== this.last) {
      if (this.last !== undefined && this.gaveWayAt.size > 0) this.leftAt.set(this.last, slice - 1);
      this.last = thread;
      this.turn = this.sinceStore = 0;
      if (this.owed.size > 0) this.settle(thread);
    }
    this.gaveWay = eligible.length > 1 && (this.triedInVain(thread, taken) || ++this.turn >= LONGEST_TURN);
    if (!this.gaveWay) return;
    const before = this.gaveWayAt.get(thread);
    this.gaveWayAt.set(thread, slice);
    if (before === undefined) return;
    const passedOver = eligible.filter((other) => other !== thread && (this.leftAt.get(other) ?? -1) < before);
    if (passedOver.length > 0) this.owed.set(thread, passedOver);
  }

  /** Never empty unless `eligible` is, since the thread that has stood still longest stands back for none. */
  allowed(eligible: readonly Thread[]): readonly Thread[] {
    if (!this.gaveWay && this.owed.size === 0) return eligible;
    const inTurn = eligible.filter((thread) => !this.owed.get(thread)?.some((other) => eligible.includes(other)));
    return this.gaveWay && inTurn.length > 1 ? inTurn.filter((thread) => thread !== this.last) : inTurn;
  }

  private settle(thread: Thread): void {
    for (const [debtor, others] of this.owed) {
      const rest = others.filter((other) => other !== thread);
      if (rest.length > 0) this.owed.set(debtor, rest);
      else this.owed.delete(debtor);
    }
  }

  private triedInVain(thread: Thread, taken: NextStep | undefined): boolean {
    const next = thread.nextStep;
    if (taken?.step.access === 'spin' && next?.step === taken.step) return true;
    if (taken?.step.access === 'store') this.sinceStore = 0;
    // A longer loop shows when the thread comes back to where it stood: a script anywhere, a collector at a spin step.
    if (thread.kind !== 'script' && next?.step.access !== 'spin') return false;
    const signature = this.signatures.of(thread);
    const count = ++this.sinceStore;
    if (count > 1 && signature === this.anchor) return true;
    if ((count & (count - 1)) === 0) this.anchor = signature;
    return false;
  }
}
