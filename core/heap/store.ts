import { IntList } from './int-list';
import { SparseTable } from './sparse-table';

export type Feed = (data: ArrayBufferView) => void;

/** A piece of a run's state. What `save` returns is plain data that later changes do not reach. */
export interface Part<Saved = unknown> {
  save(): Saved;
  load(saved: Saved): void;
  digest(feed: Feed): void;
}

/** Stands between a run and each record, list and array of its state, to see what is read and written. */
export interface Tap {
  wrap<State extends object>(state: State): State;
}

export const NO_TAP: Tap = { wrap: (state) => state };

/**
 * Owns the state of a run, so that the run can be saved, restored and hashed.
 * Invariant: whatever changes during a run was made by a store. `load` restores in place, so holders stay valid.
 */
export class Store implements Part<unknown[]> {
  private readonly parts: Part[] = [];

  constructor(readonly tap = NO_TAP) {}

  /** An empty store for the same run. It is no part of this one until it is added. */
  sibling(): Store {
    return new Store(this.tap);
  }

  add<Added extends Part>(part: Added): Added {
    this.parts.push(part);
    return part;
  }

  /** A few named numbers and flags. It is sealed, since a field that was added later would never be restored. */
  record<Fields extends Record<string, number | boolean>>(fields: Fields): Widened<Fields> {
    this.add({
      save: () => ({ ...fields }),
      load: (saved: Fields) => void Object.assign(fields, saved),
      digest: (feed: Feed) => feed(Float64Array.from(Object.values(fields), Number)),
    });
    return this.tap.wrap(Object.seal(fields)) as Widened<Fields>;
  }

  /** A fixed number of ints, zero at first. */
  table(length: number): Int32Array {
    const table = new Int32Array(length);
    this.add({
      save: () => table.slice(),
      load: (saved: Int32Array) => table.set(saved),
      digest: (feed: Feed) => feed(table),
    });
    return this.tap.wrap(table);
  }

  sparseTable(length: number): SparseTable {
    return this.add(new SparseTable(length, this.tap));
  }

  list(capacity?: number): IntList {
    return this.tap.wrap(this.add(new IntList(capacity)));
  }

  /** State that is restored with the rest but left out of the digest, because it depends on who is looking. */
  unhashed(): Store {
    const store = this.sibling();
    this.add({ save: () => store.save(), load: (saved: unknown[]) => store.load(saved), digest: () => {} });
    return store;
  }

  /** Rebuilds a cache that is derived from the parts added so far. */
  afterLoad(rebuild: () => void): void {
    this.add({ save: () => undefined, load: rebuild, digest: () => {} });
  }

  save(): unknown[] {
    return this.parts.map((part) => part.save());
  }

  load(saved: unknown[]): void {
    for (let index = 0; index < this.parts.length; index++) this.parts[index].load(saved[index]);
  }

  digest(feed: Feed): void {
    for (const part of this.parts) part.digest(feed);
  }
}

type Widened<Fields> = { [Name in keyof Fields]: Fields[Name] extends boolean ? boolean : number };

/** Things that come and go during a run, each with a store of its own. */
export class Family<Member extends { readonly store: Store }> implements Part<unknown[][]> {
  readonly members: Member[] = [];

  /** `recycle` readies a member to be loaded with another's state, or says that it cannot be. */
  constructor(
    private readonly create: () => Member,
    private readonly recycle: (member: Member) => boolean,
  ) {}

  add(): Member {
    const member = this.create();
    this.members.push(member);
    return member;
  }

  remove(member: Member): void {
    this.members.splice(this.members.indexOf(member), 1);
  }

  save(): unknown[][] {
    return this.members.map((member) => member.store.save());
  }

  load(saved: unknown[][]): void {
    const { members } = this;
    saved.forEach((state, index) => {
      if (index >= members.length || !this.recycle(members[index])) members[index] = this.create();
      members[index].store.load(state);
    });
    while (members.length > saved.length) members.pop();
  }

  digest(feed: Feed): void {
    for (const member of this.members) member.store.digest(feed);
  }
}
