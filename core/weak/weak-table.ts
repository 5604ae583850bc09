import type { Tracer } from '../collectors/collector';
import { type Address, NULL } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { protocol, type Steps } from '../machine/steps';
import { type Handle, NO_HANDLE } from './handles';
import type { Ledger } from './ledger';
import { hotspot, TABLE_PHASES, type TablePhase } from './phases';
import { Reason, survival } from './reasons';

const VISIT = protocol('visit a weak entry', hotspot('gc/shared/oopStorage.inline.hpp', 'OopStorage::weak_oops_do'), {
  load: ['load', 'load the entry, and skip it if it is null'],
  keep: ['store', 'if is_alive holds for its object, let keep_alive update the entry'],
  clear: ['store', 'otherwise store null in it'],
});
const FIRST_ENTRY_LOCATION = -0x10000;

/** Weak entries outside the heap. They hold plain addresses, even where the heap's references are poisoned. */
export abstract class WeakTable {
  protected readonly objects: IntList;
  /** NO_HANDLE where the entry is not in use. */
  protected readonly handles: IntList;
  /** 1 where this collection has kept the entry as it was. */
  protected readonly kept: IntList;
  /** Derived from `handles`. */
  private readonly indexes = new Map<Handle, number>();

  constructor(
    private readonly machine: Machine,
    store: Store,
    private readonly ledger: Ledger,
    readonly phase: TablePhase,
  ) {
    this.objects = store.list();
    this.handles = store.list();
    this.kept = store.list();
    store.afterLoad(() => this.reindex());
  }

  abstract add(handle: Handle, object: Address): void;

  /** The entries in use, null or not. */
  get size(): number {
    return this.indexes.size;
  }

  /** Undefined if the handle has no entry any more. */
  read(handle: Handle): Address | undefined {
    const index = this.indexes.get(handle);
    return index === undefined ? undefined : this.objects.items[index];
  }

  entries(): { entry: Handle; object: Address }[] {
    return Array.from(this.indexes, ([entry, index]) => ({ entry, object: this.objects.items[index] }));
  }

  /** What a step that touches the handle's entry names as its location. */
  locationOf(handle: Handle): number {
    const index = this.indexes.get(handle) ?? 0;
    return FIRST_ENTRY_LOCATION - index * TABLE_PHASES.length - TABLE_PHASES.indexOf(this.phase);
  }

  /** The walk with everything alive. */
  oopsDo(current: (object: Address) => Address): void {
    this.objects.view().forEach((object, index) => {
      const moved = object === NULL ? NULL : current(object);
      if (moved === object) return;
      this.objects.items[index] = moved;
      this.ledger.recordLateMove(this.phase, this.handles.items[index], moved, this.kept.items[index] === 1);
      this.kept.items[index] = 0;
    });
  }

  protected *visit(index: number, tracer: Tracer, ifDead: Reason): Steps {
    const { ledger, phase } = this;
    const handle = this.handles.items[index];
    yield VISIT.load.at(this.locationOf(handle));
    const object = this.objects.items[index];
    if (object === NULL) return ledger.record(phase, handle, NULL, Reason.AlreadyNull);
    if (tracer.isAlive(object)) {
      const current = yield* tracer.keepAlive(object);
      yield VISIT.keep.at(this.locationOf(handle));
      this.objects.items[index] = current;
      this.kept.items[index] = Number(current === object);
      return ledger.record(phase, handle, current, survival(object, current));
    }
    yield VISIT.clear.at(this.locationOf(handle));
    ledger.record(phase, handle, object, ifDead);
    this.machine.events.emit({ kind: 'weak-clear', cell: object, from: NULL, handle, step: VISIT.clear });
    this.machine.verifier?.weak.clearingHandle(handle, object);
    this.objects.items[index] = NULL;
  }

  protected grow(count: number): number {
    this.objects.extend(count);
    this.kept.extend(count);
    return this.handles.extend(count);
  }

  protected occupy(index: number, handle: Handle, object: Address): void {
    this.objects.items[index] = object;
    this.handles.items[index] = handle;
    this.kept.items[index] = 0;
    this.indexes.set(handle, index);
  }

  /** Gives the index that the handle had. */
  protected vacate(handle: Handle): number {
    const index = this.indexes.get(handle)!;
    this.objects.items[index] = NULL;
    this.handles.items[index] = NO_HANDLE;
    this.indexes.delete(handle);
    return index;
  }

  protected reindex(): void {
    if (this.indexes.size > 0) this.indexes.clear();
    this.handles.view().forEach((handle, index) => handle !== NO_HANDLE && this.indexes.set(handle, index));
  }
}
