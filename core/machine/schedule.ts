import { bisect } from '../heap/bisect';

/** A thread that runs for some slices in a row, whatever the seed says. */
export interface Turn {
  /** How many slices of the run come before it. */
  readonly slice: number;
  readonly thread: number;
  readonly slices: number;
}

/** Where a search found that the run goes round in circles from then on. A replay ends there. */
export interface Stall {
  readonly slice: number;
  readonly message: string;
}

/** The scheduling choices that are not left to the seed. It is an input of the run, and no part of its state. */
export class Schedule {
  /** In order, and without overlap. */
  readonly turns: Turn[];

  constructor(
    turns: readonly Turn[] = [],
    public stall: Stall | undefined = undefined,
  ) {
    this.turns = [...turns];
  }

  threadAt(slice: number): number | undefined {
    const { turns } = this;
    const turn = turns.at(bisect(0, turns.length, (at) => turns[at].slice + turns[at].slices > slice));
    return turn !== undefined && turn.slice <= slice ? turn.thread : undefined;
  }

  /** Gives this slice to the thread, and leaves every later one to the seed. */
  force(slice: number, thread: number): void {
    this.dropFrom(slice);
    const last = this.turns.at(-1);
    const continues = last?.thread === thread && last.slice + last.slices === slice;
    if (continues) this.turns.push({ ...last, slices: this.turns.pop()!.slices + 1 });
    else this.turns.push({ slice, thread, slices: 1 });
  }

  dropFrom(slice: number): void {
    this.stall = undefined;
    const kept = this.turns
      .filter((turn) => turn.slice < slice)
      .map((turn) => ({ ...turn, slices: Math.min(turn.slices, slice - turn.slice) }));
    this.turns.length = 0;
    for (const turn of kept) this.turns.push(turn);
  }
}
