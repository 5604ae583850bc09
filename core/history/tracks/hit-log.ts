import type { Moment } from '../../../protocol/time';
import type { BreakpointMark, ClockRange, Neighbours } from '../../../protocol/timeline';
import { eventName } from '../../machine/events';
import type { Player } from '../player';
import type { Point } from '../points';

interface Hit {
  readonly label: string;
  readonly moment: Moment;
}

function compare(a: Moment, b: Moment): number {
  return a.slice - b.slice || a.clock - b.clock;
}

/** The latest points at which breakpoints have stopped the run. */
export class HitLog {
  /** In the order in which they were first met. */
  private readonly hits = new Map<string, Hit>();

  constructor(
    private readonly player: Player,
    private readonly capacity: number,
  ) {}

  add(point: Point): void {
    const { hits } = this;
    hits.set(this.keyOf(point), { label: this.labelOf(point), moment: this.player.moment });
    if (hits.size > this.capacity) hits.delete(hits.keys().next().value!);
  }

  cut(): void {
    const { slice } = this.player;
    for (const [key, { moment }] of this.hits) {
      if (moment.slice > slice || (moment.slice === slice && moment.legs.length > 0)) this.hits.delete(key);
    }
  }

  /** If there are more than `most`, the range is cut into as many parts, with one mark for each. */
  read({ from, to }: ClockRange, most: number): BreakpointMark[] {
    const within = this.inOrder().filter(({ moment: { clock } }) => clock >= from && clock <= to);
    const marks = new Map<number, BreakpointMark>();
    within.forEach((hit, index) => {
      const part = within.length > most ? Math.floor((most * (hit.moment.clock - from)) / (to - from + 1)) : index;
      const first = marks.get(part) ?? { ...hit, count: 0 };
      marks.set(part, { ...first, count: first.count + 1 });
    });
    return [...marks.values()];
  }

  /** The hits on either side of the point at which the player stands. */
  around(point: Point): Neighbours {
    const hits = this.inOrder();
    const here = hits.indexOf(this.hits.get(this.keyOf(point))!);
    if (here >= 0) return { previous: hits[here - 1]?.moment, next: hits[here + 1]?.moment };
    const { moment: present } = this.player;
    return {
      previous: hits.findLast(({ moment }) => compare(moment, present) < 0)?.moment,
      next: hits.find(({ moment }) => compare(moment, present) >= 0)?.moment,
    };
  }

  private inOrder(): Hit[] {
    return [...this.hits.values()].sort((a, b) => compare(a.moment, b.moment));
  }

  /** A moment will not do: its legs depend on the stops that were made on the way. */
  private keyOf(point: Point): string {
    const { slice, machine } = this.player;
    const time = `${slice} ${machine.clock.now}`;
    if (point.kind === 'statement') return `${time} ${point.pc} ${point.thread.state.frame}`;
    if (point.kind !== 'event') return `${time} ${point.kind}`;
    const addresses = Object.values(point.event).filter((value) => typeof value === 'number');
    return `${time} ${this.labelOf(point)} ${addresses.join(' ')}`;
  }

  private labelOf(point: Point): string {
    if (point.kind === 'statement') return `line ${this.player.machine.program.code[point.pc].statement!.line}`;
    if (point.kind !== 'event') return 'a watched change';
    return point.event.kind === 'phase' ? `phase ${point.event.phase.name}` : eventName(point.event);
  }
}
