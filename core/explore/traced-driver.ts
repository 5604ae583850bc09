import type { Run } from '../machine/machine';
import type { Thread } from '../machine/threads';
import { Driver, type DriverOptions } from './driver';
import { EVERYTHING, type Footprint, Recorder } from './footprints';

/** A driver that can tell what each slice touches. It is several times slower. */
export class TracedDriver extends Driver {
  /** Unset while it follows a part of the schedule that is known already. */
  isTracing = false;
  /** What the last slice touched. */
  footprint = EVERYTHING;
  /** What the scheduler read in working out the candidates. */
  gates: Footprint['reads'] = [];
  private readonly recorder: Recorder;
  private readonly fixedPieces: number;

  constructor(run: Run, options: DriverOptions) {
    const recorder = new Recorder();
    const print = (line: string): void => {
      recorder.output();
      options.observer?.print(line);
    };
    super(run, { ...options, observer: { print, log: () => {} }, instruments: { tap: recorder } });
    this.recorder = recorder;
    this.fixedPieces = recorder.pieces;
    // Every slice moves these on, by as much in any order.
    recorder.ignore(this.machine.clock.slice);
    recorder.ignore(this.machine.scheduler.begun);
  }

  override restart(): void {
    // Restoring makes the script's threads anew.
    this.recorder.pieces = this.fixedPieces;
    super.restart();
  }

  protected override runSlice(thread: Thread): void {
    if (!this.isTracing) return super.runSlice(thread);
    const { members } = this.machine.scheduler.scriptThreads;
    const [pieces, threads] = [this.recorder.pieces, members.length];
    this.recorder.start();
    super.runSlice(thread);
    const footprint = this.recorder.take();
    const hasSameThreads = this.recorder.pieces === pieces && members.length === threads;
    this.footprint = hasSameThreads && this.machine.outcome === undefined ? footprint : EVERYTHING;
  }

  protected override eligible(): readonly Thread[] {
    if (!this.isTracing) return super.eligible();
    this.recorder.start();
    const eligible = super.eligible();
    this.gates = this.recorder.take().reads;
    return eligible;
  }
}
