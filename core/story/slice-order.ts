import type { Moment } from '../../protocol/time';
import { Approach, type Point } from '../history/points';
import type { Program } from '../language/bytecode';
import { eventName, eventNamesOf } from '../machine/events';
import type { Scouting } from './scouting';

/** The points of one slice, up to the last of some moments in it. It can then place any other moment among them. */
export class SliceOrder {
  private readonly points: Point[] = [];
  private readonly program: Program;

  constructor(scouting: Scouting, moments: readonly Moment[]) {
    const { program, definition } = scouting.scout.machine;
    this.program = program;
    const events = new Set([...eventNamesOf(definition), 'store', 'stepped']);
    const approaches = moments.map(({ legs }) => new Approach(program, legs));
    /** An approach tells points apart only by these keys, so one of each stands for all. */
    const samples = new Map<number | string, Point>();
    scouting.goTo(moments[0].slice, moments[0].clock);
    scouting.look({ events, statements: 'all' }, (point) => {
      const key = point.kind === 'statement' ? point.pc : point.kind === 'event' ? eventName(point.event) : point.kind;
      if (!samples.has(key)) samples.set(key, point);
      this.points.push(samples.get(key)!);
      for (const approach of approaches) approach.reaches(point);
      return approaches.every(({ hasArrived }) => hasArrived);
    });
  }

  /** Negative if `a` comes first, and 0 if they are the same point. One must be among the moments given. */
  compare(a: Moment, b: Moment): number {
    return this.rank(a) - this.rank(b);
  }

  private rank({ legs }: Moment): number {
    if (legs.length === 0) return -1;
    const approach = new Approach(this.program, legs);
    const index = this.points.findIndex((point) => approach.reaches(point));
    return index < 0 ? this.points.length : index;
  }
}
