import { type Address, hex, NULL } from '../heap/address';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import { type Handle, handleName, phaseOfHandle } from '../weak/handles';
import type { OutsideSlots } from './outside-slots';
import { NO_SHADOW, type ShadowGraph, Strength } from './shadow-graph';
import type { Verifier } from './verifier';

const CURRENT = 'a weak entry is null or holds the current address of its object';

/** The verifier's checks on weak processing. */
export class WeakChecks {
  constructor(
    private readonly machine: Machine,
    private readonly verifier: Verifier,
    private readonly graph: ShadowGraph,
  ) {}

  /** For an ephemeron, `referent` is the key. */
  clearing(reference: Address, referent: Address): void {
    const { graph } = this;
    const { objects, shapes, weak } = this.machine;
    const shape = objects.shapeOf(reference);
    const kind = weak.kindOf(shape);
    this.forbidClearing('a reference', referent, kind === 'phantomref' || kind === 'ephemeron');
    const shadow = graph.at(reference);
    for (let index = 0; shadow !== NO_SHADOW && index < shapes.references(shape); index++) {
      graph.store(shadow, objects.referenceSlot(graph.addressOf(shadow), index), NULL);
    }
  }

  madeHandle(handle: Handle, object: Address): void {
    if (object !== NULL) this.graph.handles.add(handle, this.verifier.using(object));
  }

  resolved(handle: Handle, entry: Address): void {
    this.graph.forgetWeakness();
    this.compare(this.graph.handles, handle, handleName(handle), this.machine.identities!.current(entry));
  }

  released(handle: Handle): void {
    this.graph.handles.remove(handle);
  }

  clearingHandle(handle: Handle, object: Address): void {
    this.forbidClearing(handleName(handle), object, true);
    this.graph.handles.remove(handle);
  }

  registered(registration: number, object: Address): void {
    this.graph.finalizable.add(registration, this.verifier.using(object));
  }

  resurrecting(object: Address): void {
    if (!this.verifier.isReachable(object, Strength.Strong)) return;
    const detail = `the collector calls ${this.verifier.name(this.graph.at(object))} dead`;
    throw violation('no strongly reachable object is finalized', detail, object);
  }

  queued(registration: number): void {
    this.graph.finalizable.remove(registration);
    this.graph.forgetWeakness();
  }

  /** No entry outside the heap may be stale, or lost. */
  checkEntries(): void {
    const { handles, finalizable } = this.graph;
    const { tables, finalizers } = this.machine.weak;
    const inTables = Object.values(tables).flatMap((table) =>
      table.entries().map(({ entry }: { entry: number }) => entry),
    );
    for (const handle of new Set<Handle>([...inTables, ...handles.allKeys()])) {
      this.compare(handles, handle, handleName(handle), tables[phaseOfHandle(handle)].read(handle) ?? NULL);
    }
    const registered = new Map(finalizers.entries().map(({ entry, object }) => [entry, object]));
    for (const number of new Set([...registered.keys(), ...finalizable.allKeys()])) {
      this.compare(finalizable, number, `finalizer ${number}`, registered.get(number) ?? NULL);
    }
  }

  private compare(slots: OutsideSlots, key: number, name: string, actual: Address): void {
    const expected = this.graph.addressOf(slots.get(key) ?? NO_SHADOW);
    if (actual === expected) return;
    throw violation(CURRENT, `${name} holds ${hex(actual)} and should hold ${hex(expected)}`, expected || actual);
  }

  private forbidClearing(entry: string, object: Address, outlastsFinalizers: boolean): void {
    const { verifier } = this;
    if (!verifier.isReachable(object, outlastsFinalizers ? Strength.Finalizer : Strength.Strong)) return;
    const invariant = verifier.isReachable(object, Strength.Strong)
      ? 'no reference to a strongly reachable object is cleared'
      : 'only soft and weak references are cleared while a finalizer can reach their object';
    throw violation(invariant, `the collector clears ${entry} to ${verifier.name(this.graph.at(object))}`, object);
  }
}
