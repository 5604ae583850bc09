import type { Clue, Invariant } from '../collectors/invariant';
import { type Address, hex, NULL, WORD_BYTES } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import type { Store } from '../heap/store';
import { violation } from '../machine/failure';
import type { Machine } from '../machine/machine';
import {
  DESTRUCTOR_ONCE,
  LIVE_NEVER_DEAD,
  NO_FREE_CELL_TRACED,
  NOT_FREED,
  NOT_OVERWRITTEN,
  ONE_COPY,
} from './invariants';
import { type ShadowGraph, Strength } from './shadow-graph';
import type { ShadowHeap } from './shadow-heap';
import { NO_SHADOW } from './shadow-layout';

/** The verifier's checks on what a collector says that it allocates, marks, moves, destroys and frees. */
export class ClaimChecks {
  /** 1 where an object has been destroyed, and nothing has been allocated since. */
  private readonly destroyed: Uint16Array;
  private readonly seen: { destruction: boolean };

  constructor(
    private readonly machine: Machine,
    private readonly graph: ShadowGraph,
    private readonly heap: ShadowHeap,
    store: Store,
  ) {
    this.seen = store.record({ destruction: false });
    this.destroyed = machine.memory.sideTable(Uint16Array);
  }

  /** If so, all that `allocating` does for an object whose words no shadow covers is to add one. */
  get isAllocationRoutine(): boolean {
    return !this.graph.isDueForPruning && !this.seen.destruction;
  }

  allocating(object: Address, shape: number, id: number): void {
    if (this.graph.isDueForPruning) this.heap.prune();
    const victim = this.heap.overlapping(object, object + this.machine.shapes.bytes(shape));
    if (victim !== undefined) this.lose(victim, NOT_OVERWRITTEN, `#${id} is allocated at ${hex(object)}, over`);
    this.graph.add(object, shape);
    this.revive(object);
  }

  /** If the cell's referrer were reachable, freeing the cell would have been caught. So that one came back to life. */
  marked(cell: Address, from: Address): void {
    const isFree = this.machine.identities!.idAt(cell) === NO_IDENTITY;
    if (!isFree && !(this.seen.destruction && this.destroyed[cell >> 3] !== 0)) return;
    const source = from === NULL ? 'a root' : this.heap.name(from);
    const detail = `${source} leads to ${this.heap.name(cell)}, which ${isFree ? 'is free' : 'has been destroyed'}`;
    const clues: Clue[] = [
      { kind: isFree ? 'free' : 'destroy', object: cell },
      { kind: 'turns-live', object: from || cell },
    ];
    throw violation(NO_FREE_CELL_TRACED, detail, { objects: [cell, from], clues });
  }

  copying(start: Address, end: Address): void {
    const victim = this.heap.overlapping(start, end);
    if (victim !== undefined) this.lose(victim, NOT_OVERWRITTEN, `an object is copied to ${hex(start)}, over`);
  }

  moving(from: Address, to: Address): void {
    const { graph, heap } = this;
    const identities = this.machine.identities!;
    if (identities.isStale(from) || identities.idAt(from) === NO_IDENTITY) {
      const isStale = identities.isStale(from);
      const what = isStale ? `was forwarded to ${hex(identities.current(from))} already` : 'holds no object';
      const clues: Clue[] = [{ kind: isStale ? 'forward' : 'free', object: from }];
      throw violation(ONE_COPY, `${hex(from)} is forwarded to ${hex(to)}, but ${what}`, { objects: [from], clues });
    }
    this.revive(to);
    const shadow = graph.at(from);
    const obstacle = graph.addressOf(shadow === NO_SHADOW ? NO_SHADOW : graph.move(shadow, to));
    if (obstacle === NULL) return;
    const detail = `${heap.name(from)} moves over ${heap.name(obstacle)}`;
    throw violation(NOT_OVERWRITTEN, detail, { objects: [obstacle, from] });
  }

  freeing(start: Address, end: Address): void {
    const victim = this.heap.overlapping(start, end);
    if (victim !== undefined) this.lose(victim, NOT_FREED, 'the collector frees');
  }

  destroying(object: Address): void {
    const victim = this.heap.overlapping(object, object + WORD_BYTES);
    if (victim !== undefined) this.lose(victim, NOT_FREED, 'the collector destroys');
    const { objects, shapes } = this.machine;
    const shape = objects.shapeOf(object);
    const isConstructed = shapes.isKnown(shape) && shapes.isDestructible(shape);
    const wasDestroyed = this.destroyed[object >> 3] !== 0;
    this.destroyed[object >> 3] = 1;
    if (!this.seen.destruction) this.seen.destruction = true;
    if (isConstructed && !wasDestroyed) return;
    const what = wasDestroyed ? 'has been destroyed already' : 'holds no object that is waiting for one';
    const header = isConstructed ? '' : `, and its shape id reads ${hex(shape)}`;
    const clue: Clue = isConstructed
      ? { kind: 'destroy', object }
      : { kind: 'word', address: object + objects.model.shapeOffset };
    throw violation(DESTRUCTOR_ONCE, `${this.heap.name(object)} ${what}${header}`, {
      objects: [object],
      clues: [clue],
    });
  }

  calledDead(object: Address): void {
    if (this.heap.isReachable(object, Strength.Strong)) this.lose(object, LIVE_NEVER_DEAD, 'isLive is false for');
  }

  /** Most runs destroy nothing, and the table's pages then stay the system's. */
  private revive(cell: Address): void {
    if (this.seen.destruction) this.destroyed[cell >> 3] = 0;
  }

  private lose(object: Address, invariant: Invariant, deed: string): never {
    const clues: Clue[] = [{ kind: 'turns-dead', object }];
    throw violation(invariant, `${deed} ${this.heap.name(object)}`, { objects: [object], clues });
  }
}
