import type { Evidence } from '../collectors/invariant';
import { type Address, hex, NULL } from '../heap/address';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import { type Handle, handleName, phaseOfHandle } from '../weak/handles';
import { cluesToMissed, NOT_FINALIZED, WEAK_CURRENT, WEAK_KEPT, WEAK_ORDER } from './invariants';
import type { OutsideSlots } from './outside-slots';
import { type ShadowGraph, Strength } from './shadow-graph';
import type { ShadowHeap } from './shadow-heap';
import { NO_SHADOW } from './shadow-layout';
import type { Verifier } from './verifier';

/** The verifier's checks on weak processing. */
export class WeakChecks {
  constructor(
    private readonly machine: Machine,
    private readonly verifier: Verifier,
    private readonly graph: ShadowGraph,
    private readonly heap: ShadowHeap,
  ) {}

  /** For an ephemeron, `referent` is the key. */
  clearing(reference: Address, referent: Address): void {
    const { graph } = this;
    const { objects, shapes, weak } = this.machine;
    const shape = objects.shapeOf(reference);
    const kind = weak.kindOf(shape);
    this.forbidClearing('a reference', referent, kind === 'phantomref' || kind === 'ephemeron');
    const shadow = graph.at(reference);
    for (let index = 0; shadow !== NO_SHADOW && index < shapes.references(shape); index++)
      graph.setTarget(shadow, index, NO_SHADOW);
  }

  madeHandle(handle: Handle, object: Address): void {
    if (object !== NULL) this.graph.handles.add(handle, this.verifier.using(object));
  }

  /** The script has got this from a weak slot, in the heap or outside it. */
  loaded(object: Address): void {
    const { deeds } = this.verifier;
    this.graph.forgetWeakness();
    deeds.weakLoads++;
    deeds.weaklyLoadedId = this.machine.identities!.idAt(object);
  }

  resolved(handle: Handle, entry: Address): void {
    this.loaded(entry);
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
    if (!this.heap.isReachable(object, Strength.Strong)) return;
    throw violation(NOT_FINALIZED, `the collector calls ${this.heap.name(object)} dead`, calledDead(object));
  }

  queued(registration: number): void {
    this.graph.finalizable.remove(registration);
    this.graph.forgetWeakness();
  }

  /** Weak processing is over, and the dead are still in place. */
  finished(): void {
    const { tracer } = this.machine.collector;
    const left = this.heap.findWeakReference((owner, target) => tracer.isAlive(owner) && !tracer.isAlive(target));
    if (left === undefined) return;
    const detail = `${left.place} still holds ${this.heap.name(left.target)}, which is dead`;
    throw violation(WEAK_CURRENT, detail, { objects: [left.owner, left.target], clues: cluesToMissed(left) });
  }

  /** No entry outside the heap may be stale, or lost. */
  checkEntries(): void {
    const { handles, finalizable } = this.graph;
    const { tables, finalizers } = this.machine.weak;
    const isIdle = handles.shadows.length + finalizable.shadows.length === 0;
    if (isIdle && finalizers.entries().length === 0 && Object.values(tables).every(({ size }) => size === 0)) return;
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
    const object = expected || actual;
    throw violation(WEAK_CURRENT, `${name} holds ${hex(actual)} and should hold ${hex(expected)}`, {
      objects: [object],
      clues: [{ kind: expected === NULL ? 'free' : 'forward', object }],
    });
  }

  private forbidClearing(entry: string, object: Address, outlastsFinalizers: boolean): void {
    const { heap } = this;
    if (!heap.isReachable(object, outlastsFinalizers ? Strength.Finalizer : Strength.Strong)) return;
    const invariant = heap.isReachable(object, Strength.Strong) ? WEAK_KEPT : WEAK_ORDER;
    throw violation(invariant, `the collector clears ${entry} to ${heap.name(object)}`, calledDead(object));
  }
}

function calledDead(object: Address): Evidence {
  return { objects: [object], clues: [{ kind: 'turns-dead', object }] };
}
