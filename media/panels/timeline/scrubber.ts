import type { TimeRequests } from '../../../protocol/time';

export type Destination = TimeRequests['jump']['args'];

/** Only a paused run answers, so it rests this long between jumps, for the other panels and the editor to follow. */
export const REST_MS = 150;

/** Turns a stream of wishes into jumps: one is under way at a time, and only the latest wish waits behind it. */
export class Scrubber {
  /** The clock value that was last wished for, until something else moves the run. */
  aim: number | undefined = undefined;
  problem: string | undefined = undefined;
  private state: 'idle' | 'jumping' | 'resting' = 'idle';
  private wish: Destination | undefined = undefined;

  constructor(
    private readonly jump: (destination: Destination) => Promise<unknown>,
    private readonly onChange: () => void,
  ) {}

  get isOnItsWay(): boolean {
    return this.state === 'jumping' || this.wish !== undefined;
  }

  go(destination: Destination): void {
    this.wish = destination;
    this.aim = 'clock' in destination ? destination.clock : destination.moment.clock;
    this.problem = undefined;
    if (this.state === 'idle') this.setOut();
    this.onChange();
  }

  /** The run has stopped, for whatever reason. */
  stopped(): void {
    if (this.state === 'jumping') {
      this.state = 'resting';
      setTimeout(() => this.setOut(), REST_MS);
    } else if (this.wish === undefined) this.aim = undefined;
  }

  giveUp(): void {
    this.wish = this.aim = undefined;
  }

  private setOut(): void {
    const { wish } = this;
    this.wish = undefined;
    this.state = wish ? 'jumping' : 'idle';
    if (wish === undefined) return;
    this.jump(wish).catch((error: Error) => {
      this.giveUp();
      this.state = 'idle';
      this.problem = error.message;
      this.onChange();
    });
  }
}
