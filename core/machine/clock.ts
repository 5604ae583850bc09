import type { Store } from '../heap/store';

/**
 * Logical time. A script ticks at each call and loop iteration; a collector for each packet and each object that it
 * scans; at atomic grain every step ticks too. Only `fuel` changes on a tick, so compiled code can keep the time.
 */
export class Clock {
  /** The running thread's slice ends at `deadline`, in `fuel` more ticks. */
  readonly slice: { deadline: number; fuel: number };

  constructor(store: Store) {
    this.slice = store.record({ deadline: 0, fuel: 0 });
  }

  get now(): number {
    return this.slice.deadline - this.slice.fuel;
  }

  tick(ticks: number): void {
    this.slice.fuel -= ticks;
  }

  startSlice(ticks: number): void {
    this.slice.deadline = this.now + ticks;
    this.slice.fuel = ticks;
  }

  /** The running thread gives way at its next chance. */
  endSlice(): void {
    this.startSlice(0);
  }
}
