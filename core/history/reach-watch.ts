import { type Address, NULL } from '../heap/address';
import { type BuiltinId, callsAny } from '../language/builtins';
import { NO_SLOT } from '../language/bytecode';
import { Frame, FRAME_CALLER } from '../machine/frames';
import type { Machine } from '../machine/machine';
import { isPointer, readGlobal, type Root } from '../machine/roots';
import { FROM_ROOT, HeapSearch, NOT_FOUND } from './heap-search';

/** With finalizers, the only ways in which a script can get hold of an unreachable object. */
export const WEAK_LOADS: readonly BuiltinId[] = [
  'getWeakReferent',
  'getSoftReferent',
  'getPhantomReferent',
  'getHandleReferent',
  'ephemeronKey',
  'ephemeronValue',
];

/** An object, and what held it when it was last seen: a root, or a slot of another object. */
export interface Link {
  readonly id: number;
  address: Address;
  readonly root: Root | undefined;
  readonly holder: Link | undefined;
  readonly slot: number;
}

/**
 * Follows the strong reachability of one object, in a machine that keeps identities. While the path that it found last
 * holds, an answer costs that path's length. While the object is held only weakly, in a script that loads from weak
 * references, each answer costs a trace of the heap.
 */
export class ReachWatch {
  /** How many links and objects have been looked at, for callers that ration their questions. */
  work = 0;
  /** Once the object has been found unreachable: the link that gave way, of those that had held it. */
  broken: Link | undefined = undefined;
  /** Each link comes after its holder, and the object's own is last. A single path, unless an ephemeron needs a key. */
  private witness: Link[] = [];
  private isSinglePath = true;
  /** Nothing at all leads to the object, and so nothing ever will. */
  private hasGone = false;
  /** The state of the finalizer queue when the object was found to be held only weakly. */
  private queueSeen: string | undefined = undefined;
  private readonly search: HeapSearch;
  private readonly loadsWeakly: boolean;

  constructor(
    private readonly machine: Machine,
    readonly id: number,
  ) {
    this.search = new HeapSearch(machine);
    this.loadsWeakly = callsAny(machine.program, ...WEAK_LOADS);
  }

  /** As of the last answer: whether the object can never be reachable again. */
  get isGone(): boolean {
    return this.hasGone;
  }

  /** As of the last answer: the object's own link, if it is reachable. */
  get link(): Link | undefined {
    return this.witness.at(-1);
  }

  /** For after the machine has been restored. */
  reset(): void {
    this.witness = [];
    this.hasGone = false;
    this.broken = this.queueSeen = undefined;
  }

  /** False before the object is allocated. */
  isReachable(): boolean {
    const { machine, search, id } = this;
    if (this.hasGone || machine.counts.allocations < id) return false;
    const firstIntact = this.witness.length > 0 ? this.checkWitness() : undefined;
    if (firstIntact === 0) return true;
    if (this.queueSeen !== undefined && this.queueSeen === this.queueState()) return false;

    // Most changes are near the roots, so the search need only get back to what is left of the path.
    const rest = this.isSinglePath ? this.witness.slice(firstIntact) : [];
    const places = new Map(rest.map((link, index) => [link.id, index]));
    const found = search.find((met) => met === id || places.has(met));
    this.queueSeen = undefined;
    if (found !== NOT_FOUND) {
      const place = places.get(machine.identities!.idAt(search.addresses.items[found]));
      this.adopt(found, place === undefined ? [] : rest.slice(place + 1));
    } else {
      if (firstIntact !== undefined) this.broken = this.witness[firstIntact - 1];
      this.witness = [];
      // A thread in the middle of an instruction may hold an address that is no root yet.
      if (machine.scheduler.scriptThreads.members.every(({ suspended }) => suspended === undefined)) {
        this.hasGone = !search.findsWeakly(id);
        if (!this.loadsWeakly) this.queueSeen = this.queueState();
      }
    }
    this.work += search.roots.length + search.addresses.length;
    return found !== NOT_FOUND;
  }

  private queueState(): string {
    return `${this.machine.cycles.completed} ${this.machine.weak.queue.length}`;
  }

  /** The index from which every link holds. It brings the links' addresses up to date. */
  private checkWitness(): number {
    const { witness, search } = this;
    const identities = this.machine.identities!;
    let firstIntact = 0;
    for (let index = 0; index < witness.length; index++) {
      const link = witness[index];
      const { root, holder } = link;
      let target = NULL;
      if (root !== undefined) target = identities.current(this.readRoot(root));
      else if (holder!.address !== NULL) target = search.target(holder!.address, link.slot);
      if (identities.idAt(target) !== link.id) {
        firstIntact = index + 1;
        target = identities.idAt(link.address) === link.id ? identities.current(link.address) : NULL;
      }
      link.address = target;
    }
    this.work += witness.length;
    return firstIntact;
  }

  /** NULL if its frame or its statement is over, and for the few roots that are quicker to search for again. */
  private readRoot({ frame, slot, isQueued }: Root): Address {
    const { program, memory, scheduler } = this.machine;
    if (isQueued || slot === NO_SLOT) return NULL;
    if (frame === undefined) return readGlobal(program, memory, slot).bits;
    const { thread } = frame;
    if (!scheduler.scriptThreads.members.includes(thread)) return NULL;
    let start = frame.start === 0 ? 0 : thread.state.frame;
    for (; start > frame.start; this.work++) start = thread.stack.items[start + FRAME_CALLER];
    if (start !== frame.start) return NULL;
    const now = new Frame(program, thread, start);
    if (now.fn !== frame.fn) return NULL;
    if (slot >= now.fn.variables.length && !program.code[now.pc].temporaries.includes(slot)) return NULL;
    const { kind, bits, offset } = now.read(slot);
    return isPointer(kind) ? bits - offset : NULL;
  }

  /** Takes the search's way to the object that it found, and the links that lead on from there. */
  private adopt(found: number, onward: readonly Link[]): void {
    const { addresses, parents, slots, keys, roots } = this.search;
    const needed = new Set([found]);
    this.isSinglePath = true;
    for (const number of needed) {
      if (parents.items[number] !== FROM_ROOT) needed.add(parents.items[number]);
      if (!keys.has(number)) continue;
      needed.add(keys.get(number)!);
      this.isSinglePath = false;
    }
    const links = new Map<number, Link>();
    for (const number of Int32Array.from(needed).sort()) {
      const [address, slot] = [addresses.items[number], slots.items[number]];
      const holder = links.get(parents.items[number]);
      const id = this.machine.identities!.idAt(address);
      links.set(number, { id, address, root: holder ? undefined : roots[slot], holder, slot });
    }
    this.witness = [...links.values()];
    for (const link of onward) this.witness.push({ ...link, holder: this.witness.at(-1) });
    this.work += this.witness.length;
  }
}
