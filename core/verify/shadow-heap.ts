import type { Reference, TrueHeap } from '../collectors/invariant';
import { type Address, hex, NULL } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import { describeRoot, type Root } from '../machine/roots';
import { NOT_FREED } from './invariants';
import { type ShadowGraph, Strength } from './shadow-graph';
import { FIRST_SHADOW, NO_SHADOW, type Shadow } from './shadow-layout';

/** Questions about what the script can reach. Each is first asked with some garbage left in, and after a prune if that says yes. */
export class ShadowHeap implements TrueHeap {
  constructor(
    private readonly machine: Machine,
    private readonly graph: ShadowGraph,
    /** What loads that are under way may yet give the script. */
    private readonly inFlight: () => Address[],
  ) {}

  findObject(test: (object: Address) => boolean): Address | undefined {
    return this.searchAll(() => this.amongObjects(test));
  }

  findReference(test: (owner: Address, target: Address) => boolean): Reference | undefined {
    return this.searchAll(() => this.amongRoots(test) ?? this.amongSlots(test, false));
  }

  /** Among the slots of reference objects and ephemerons. */
  findWeakReference(test: (owner: Address, target: Address) => boolean): Reference | undefined {
    return this.graph.mayHaveWeakSlots ? this.searchAll(() => this.amongSlots(test, true)) : undefined;
  }

  /** A reachable object with a byte in the range. */
  overlapping(start: Address, end: Address): Address | undefined {
    if (this.graph.overlapping(start, end) === NO_SHADOW) return undefined;
    this.prune();
    return this.graph.addressOf(this.graph.overlapping(start, end)) || undefined;
  }

  isReachable(object: Address, strength: Strength): boolean {
    const { graph } = this;
    const mayBe = (): true | undefined => {
      const shadow = graph.at(object);
      return (shadow !== NO_SHADOW && !graph.wasWeakerThan(shadow, strength)) || undefined;
    };
    return this.confirmed(mayBe) === true;
  }

  name(object: Address): string {
    const id = this.machine.identities!.idAt(object);
    return id === NO_IDENTITY ? hex(object) : `#${id} at ${hex(object)}`;
  }

  /** Gives the true roots. */
  prune(): Root[] {
    const { graph, machine } = this;
    const shadows: Shadow[] = [];
    const roots = machine.roots().filter(({ object }) => object !== NULL);
    for (const root of roots) {
      shadows.push(graph.at(root.object));
      if (shadows.at(-1) !== NO_SHADOW) continue;
      const detail = `${describeRoot(machine.program, root)} holds ${hex(root.word)}, where there is no object`;
      throw violation(NOT_FREED, detail, {
        objects: [root.object],
        clues: [
          { kind: 'free', object: root.object },
          { kind: 'slide', address: root.object },
        ],
      });
    }
    for (const object of this.inFlight()) shadows.push(graph.at(object));
    graph.prune(shadows);
    return roots;
  }

  private confirmed<Found>(search: () => Found | undefined): Found | undefined {
    if (search() === undefined) return undefined;
    this.prune();
    return search();
  }

  private searchAll<Found>(search: () => Found | undefined): Found | undefined {
    if (this.graph.isMostlyNew) this.prune();
    return this.confirmed(search);
  }

  private amongObjects(test: (object: Address) => boolean): Address | undefined {
    const { graph } = this;
    for (let shadow = FIRST_SHADOW; shadow < graph.end; shadow = graph.after(shadow))
      if (test(graph.addressOf(shadow))) return graph.addressOf(shadow);
    return undefined;
  }

  private amongRoots(test: (owner: Address, target: Address) => boolean): Reference | undefined {
    const { graph, machine } = this;
    for (const root of machine.roots()) {
      const target = graph.addressOf(graph.at(root.object));
      if (target !== NULL && test(NULL, target))
        return { owner: NULL, slot: NULL, target, place: describeRoot(machine.program, root) };
    }
    return undefined;
  }

  private amongSlots(test: (owner: Address, target: Address) => boolean, areWeak: boolean): Reference | undefined {
    const { graph } = this;
    const { objects, shapes, weak } = this.machine;
    for (let shadow = FIRST_SHADOW; shadow < graph.end; shadow = graph.after(shadow)) {
      const shape = graph.shapeOf(shadow);
      if ((weak.kindOf(shape) !== undefined) !== areWeak) continue;
      const owner = graph.addressOf(shadow);
      for (let index = 0, count = shapes.references(shape); index < count; index++) {
        const target = graph.targetOf(shadow, index);
        if (target !== NULL && test(owner, target))
          return {
            owner,
            slot: objects.referenceSlot(owner, index),
            target,
            place: `slot ${index} of ${this.name(owner)}`,
          };
      }
    }
    return undefined;
  }
}
