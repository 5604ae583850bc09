import type { GcEvent } from '../machine/events';
import type { Player } from './player';
import type { Point } from './points';

/** A summary of the run so far, for drawing. */
export class Timeline {
  constructor(readonly player: Player) {}

  /** Called once for each collection's start, phase and end, however often the run is replayed. */
  milestone(_event: GcEvent): void {}

  /** Called once for each slice, likewise. */
  sliceEnded(): void {}

  /** A breakpoint stops the run where the player stands, perhaps not for the first time. */
  breakpointHit(_point: Point): void {}

  /** What came after the boundary at which the player stands will not happen after all. */
  cut(): void {}
}
