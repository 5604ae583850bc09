import { type Address, NULL } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { isObjectPhase, WEAK_PHASE_NAMES, type WeakPhaseName } from './phases';
import type { Reason } from './reasons';

const PHASE = 0;
const ENTRY = 1;
const CYCLE = 2;
const REASON = 3;
const OBJECT_ID = 4;
const OBJECT_TYPE = 5;
const ADDRESS = 6;
const ROW = 7;

export interface Fate {
  /** A handle, a registration's number, or the identity of a reference object. */
  readonly entry: number;
  readonly cycle: number;
  readonly reason: Reason;
  /** The last object that the entry was seen to hold, and where. */
  readonly objectId: number;
  readonly objectType: number;
  readonly address: Address;
}

/** For the debugger alone: what the last two collections did with each weak entry. */
export class FateLog {
  private readonly rows: IntList;
  /** Derived from the rows. */
  private readonly index = new Map<number, number>();

  constructor(
    private readonly machine: Machine,
    store: Store,
  ) {
    this.rows = store.list();
    store.afterLoad(() => this.reindex());
  }

  /** The last collection's rows stay, since they name the objects of entries that are null by now. */
  beginCycle(): void {
    const { items, length } = this.rows;
    this.rows.length = 0;
    for (let row = 0; row < length; row += ROW) {
      if (items[row + CYCLE] < this.machine.cycles.number - 1) continue;
      items.copyWithin(this.rows.length, row, row + ROW);
      this.rows.length += ROW;
    }
    this.reindex();
  }

  /** A reference object is given by its address. */
  record(phase: WeakPhaseName, holder: number, object: Address, reason: Reason): void {
    const { cycles, objects, shapes } = this.machine;
    const identities = this.machine.identities!;
    const entry = isObjectPhase(phase) ? identities.idAt(holder) : holder;
    const position = WEAK_PHASE_NAMES.indexOf(phase);
    const row = this.index.get(key(position, entry)) ?? this.rows.extend(ROW);
    this.index.set(key(position, entry), row);
    this.rows.items.set([position, entry, cycles.number, reason], row);
    if (object === NULL || identities.idAt(object) === NO_IDENTITY) return;
    const type = shapes.type(objects.shapeOf(identities.current(object)));
    this.rows.items.set([identities.idAt(object), type, object], row + OBJECT_ID);
  }

  /** As `record`, once the objects' old cells may hold something else. */
  revise(phase: WeakPhaseName, entry: number, object: Address, reason: Reason): void {
    const row = this.index.get(key(WEAK_PHASE_NAMES.indexOf(phase), entry));
    if (row === undefined) return;
    this.rows.items[row + REASON] = reason;
    this.rows.items[row + ADDRESS] = object;
  }

  of(phase: WeakPhaseName): Fate[] {
    const { items, length } = this.rows;
    const fates: Fate[] = [];
    for (let row = 0; row < length; row += ROW) {
      if (WEAK_PHASE_NAMES[items[row + PHASE]] !== phase) continue;
      fates.push({
        entry: items[row + ENTRY],
        cycle: items[row + CYCLE],
        reason: items[row + REASON],
        objectId: items[row + OBJECT_ID],
        objectType: items[row + OBJECT_TYPE],
        address: items[row + ADDRESS],
      });
    }
    return fates;
  }

  private reindex(): void {
    const { items, length } = this.rows;
    this.index.clear();
    for (let row = 0; row < length; row += ROW) this.index.set(key(items[row + PHASE], items[row + ENTRY]), row);
  }
}

function key(phase: number, entry: number): number {
  return entry * WEAK_PHASE_NAMES.length + phase;
}
