import type { Moment } from '../../../protocol/time';
import type { ClockRange, Neighbours, PhaseSpan } from '../../../protocol/timeline';
import type { Player } from '../player';
import type { Point } from '../points';
import { firstWhere } from './track';

interface Entry {
  readonly from: number;
  to: number;
  readonly kind: number;
  readonly collection: number;
  /** It began with the `count`th phase event after this many slices. */
  readonly slice: number;
  readonly count: number;
}

function startOf({ from, slice, count }: Entry): Moment {
  return { clock: from, slice, legs: [{ point: 'phase', count }] };
}

/** The latest phases, each with the way to its start. */
export class PhaseLog {
  private readonly entries: Entry[] = [];
  private open: Entry | undefined = undefined;

  constructor(
    private readonly player: Player,
    private readonly capacity: number,
  ) {}

  get size(): number {
    return this.entries.length;
  }

  /** The machine has just entered a phase. */
  enter(): void {
    const { entries } = this;
    const { slice, machine } = this.player;
    const last = entries.at(-1);
    const count = last?.slice === slice ? last.count + 1 : 1;
    const { now } = machine.clock;
    this.open = { from: now, to: now, kind: this.currentKind, collection: machine.cycles.number, slice, count };
    if (entries.push(this.open) > this.capacity) entries.splice(0, this.capacity >> 2);
  }

  extend(clock: number): void {
    if (this.open) this.open.to = clock;
  }

  close(): void {
    this.open = undefined;
  }

  cut(): void {
    const { entries } = this;
    const { slice, machine } = this.player;
    entries.length = firstWhere(entries, (entry) => entry.slice >= slice);
    this.open = machine.cycles.phase && entries.at(-1);
    this.extend(machine.clock.now);
  }

  /** None, if there are more than `most`. */
  read({ from, to }: ClockRange, most: number): PhaseSpan[] {
    const { entries } = this;
    const start = firstWhere(entries, (entry) => entry.to >= from);
    const end = firstWhere(entries, (entry) => entry.from > to);
    if (end - start > most) return [];
    const begun = this.countBegun();
    const present = this.player.machine.cycles.phase ? begun - 1 : -1;
    return entries.slice(start, end).map((entry, offset) => ({
      from: entry.from,
      to: entry.to,
      kind: entry.kind,
      collection: entry.collection,
      start: startOf(entry),
      tense: start + offset === present ? 'present' : start + offset < begun ? 'past' : 'future',
    }));
  }

  /** The starts on either side of the point at which the player stands. */
  around(point: Point): Neighbours {
    const begun = this.countBegun();
    const isAtStart = point.kind === 'event' && point.event.kind === 'phase';
    const [previous, next] = [begun - (isAtStart ? 2 : 1), begun].map(
      (index): Entry | undefined => this.entries[index],
    );
    return { previous: previous && startOf(previous), next: next && startOf(next) };
  }

  private get currentKind(): number {
    const { cycles, definition } = this.player.machine;
    return cycles.phase ? definition.phases.indexOf(cycles.phase) : -1;
  }

  /** How many entries lie behind the player. Of several at one clock value, the machine's own phase tells. */
  private countBegun(): number {
    const { entries, currentKind } = this;
    const { slice, isMidSlice, machine } = this.player;
    const { clock, cycles } = machine;
    const earlier = firstWhere(entries, (entry) => entry.slice >= slice);
    if (!isMidSlice) return earlier;
    let begun = earlier;
    for (let index = earlier; entries[index]?.slice === slice && entries[index].from <= clock.now; index++) {
      const { from, collection, kind } = entries[index];
      const isCurrent = collection === cycles.number && kind === currentKind;
      if (from < clock.now || collection <= cycles.completed || isCurrent) begun = index + 1;
    }
    return begun;
  }
}
