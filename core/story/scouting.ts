import type { Player } from '../history/player';
import type { Listener, Point } from '../history/points';
import { Replay } from '../history/replay';
import type { Watch } from '../machine/machine';

class SeenEnough {}

/** One outing of a second player into a run's past. */
export class Scouting {
  private readonly replay: Replay;

  /**
   * `frontier` is the slice in which the run itself has been furthest. `proceed` is called between slices, and may
   * throw to give up.
   */
  constructor(
    readonly scout: Player,
    readonly frontier: number,
    readonly proceed: () => void,
  ) {
    this.replay = new Replay(scout, proceed);
  }

  /** To the start of the slice. With its `clock`, it leaves a checkpoint nearby, for coming back. */
  goTo(slice: number, clock = Infinity): void {
    this.proceed();
    this.replay.seek(slice, Infinity, clock);
  }

  playSlice(): void {
    try {
      this.scout.playSlice();
    } finally {
      // From a checkpoint beyond its frontier, the run would never print what lies between.
      if (this.scout.slice > this.frontier) this.scout.checkpoints.dropAfter(this.frontier);
    }
  }

  /** Plays the slice at whose start the scout stands, until `isEnough` says so. */
  look(watch: Watch, isEnough: (point: Point) => boolean): void {
    const hear: Listener['hear'] = (point) => {
      if (isEnough(point)) throw new SeenEnough();
    };
    this.scout.follow({ watch, hear });
    try {
      this.playSlice();
    } catch (error) {
      if (!(error instanceof SeenEnough)) throw error;
    }
  }
}

export function watchEvents(...names: string[]): Watch {
  return { events: new Set(names), statements: new Set() };
}
