import { type Address, hex, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { Point } from '../history/points';
import { ObjectInfo } from '../inspect/object-info';
import type { Machine } from '../machine/machine';
import { wordingOf } from './collector-entries';
import { type Entry, entryAt, type Wording } from './entries';
import { type Scouting, watchEvents } from './scouting';

const WATCH = watchEvents('destroy', 'free', 'allocate', 'forward');

/**
 * An object's destruction, its freeing and the reuse of its cell. A script's own thread can raise those events, so
 * watching for them would slow the whole replay. Their traces are looked for between slices instead.
 */
export class Ending {
  entries: Entry[] = [];
  private isZapped = false;
  private readonly largest = { shapes: 0, bytes: 0 };

  constructor(
    private readonly machine: Machine,
    private readonly id: number,
  ) {}

  has(kind: Entry['kind']): boolean {
    return this.entries.some((entry) => entry.kind === kind);
  }

  /** Between slices: whether the last one did anything to the cell that is not yet on record. */
  hasNews(cell: Address, bytes: number): boolean {
    const { identities, objects, shapes } = this.machine;
    if (this.has('freed')) return this.occupant(cell, bytes) !== NULL;
    if (identities!.idAt(cell) !== this.id) return true;
    return !this.isZapped && !shapes.isKnown(objects.shapeOf(identities!.current(cell)));
  }

  /** Plays the slice at whose start the scout stands. */
  examine(scouting: Scouting, cell: Address, bytes: number): void {
    const add = (wording: Wording | undefined): void => {
      if (wording && !this.has(wording.kind)) this.entries.push(entryAt(scouting.scout, wording));
    };
    scouting.look(WATCH, (point) => {
      const event = point.kind === 'event' ? point.event : undefined;
      if (event?.kind === 'destroy' || event?.kind === 'free') add(wordingOf(this.machine, event, this.id));
      else if (this.has('freed')) add(this.reuseAt(point, cell, bytes));
      return this.has('reused');
    });
    this.isZapped = true;
  }

  private reuseAt(point: Point, cell: Address, bytes: number): Wording | undefined {
    const event = point.kind === 'event' ? point.event : undefined;
    const arrival = event?.kind === 'allocate' || event?.kind === 'forward' ? event : undefined;
    const object = ObjectInfo.at(this.machine, arrival?.cell ?? this.occupant(cell, bytes));
    if (object === undefined || object.address >= cell + bytes || object.address + object.bytes <= cell)
      return undefined;
    const isNew = arrival?.kind === 'allocate';
    const text = `by ${object.label}, ${arrival ? (isNew ? 'allocated at' : 'moved to') : 'now at'} ${hex(object.address)}`;
    return { kind: 'reused', title: 'Cell reused', text, span: isNew ? object.site.span : undefined };
  }

  /** An object that lies in the range, wholly or in part; or NULL. */
  private occupant(cell: Address, bytes: number): Address {
    const { identities, shapes } = this.machine;
    const { largest } = this;
    while (shapes.isKnown(largest.shapes + 1)) largest.bytes = Math.max(largest.bytes, shapes.bytes(++largest.shapes));
    for (let start = cell - WORD_BYTES; start > cell - largest.bytes; start -= WORD_BYTES) {
      if (identities!.idAt(start) === NO_IDENTITY) continue;
      if (start + ObjectInfo.at(this.machine, start)!.bytes > cell) return start;
      break;
    }
    return identities!.firstIn(cell, cell + bytes);
  }
}
