import type { BitField, BlockDetail, CellState, Fact, Upstream, Verdict } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Root } from '../machine/roots';

/** A collector's description of its heap at one moment. The panels are built from nothing else. */
export interface HeapView {
  /** The states that its cells can be in. */
  readonly states: readonly CellState[];
  facts(): Fact[];
  spaces(): SpaceView[];
  blockContaining(address: Address): BlockView | undefined;
  /** Runs the collector's own liveness code through a probe. */
  explain(address: Address): Explanation;
  /** These parts of `explain`, if they can be had much faster: the search for a cause may ask after every step. */
  verdict?(address: Address): Pick<Verdict, 'live' | 'provisional'>;
  /** What tracing has still to do. */
  workLists?(): WorkListView[];
}

export interface WorkListView {
  readonly name: string;
  /** One line on what it holds. */
  readonly note: string;
  readonly length: number;
  /** Entry 0 is the next to be taken. */
  at(index: number): WorkItem;
}

/** An object, the address of one of its slots, or a root. */
export type WorkItem = { readonly object: Address; readonly slot?: Address } | { readonly root: Root };

/** A list of objects that is taken from its end. */
export function stackView(name: string, note: string, stack: IntList): WorkListView {
  return { name, note, length: stack.length, at: (index) => ({ object: stack.items[stack.length - 1 - index] }) };
}

export function lengthFacts(lists: readonly WorkListView[]): Fact[] {
  return lists.map(({ name, length, note }) => ({ name, value: `${length}`, note }));
}

export interface SpaceView {
  readonly name: string;
  readonly upstream?: Upstream;
  /** Their addresses, in order. */
  readonly blocks: readonly Address[];
}

export interface BlockView {
  readonly address: Address;
  readonly bytes: number;
  readonly label: string;
  /** In address order. */
  readonly cellCount: number;
  cellAddress(index: number): Address;
  cellBytes(index: number): number;
  cellState(index: number): CellState;
  /** Facts about a cell that are not in its own bytes. */
  cellFacts(index: number): Fact[];
  /** Decodes a word that the collector owns: a header, or part of a cell that holds no object. */
  decode(index: number, offset: number): BitField[] | undefined;
  detail(): Pick<BlockDetail, 'reserved' | 'facts' | 'flags' | 'bitmaps' | 'upstream'>;
}

export interface Explanation extends Verdict {
  /** For a live verdict: why the collector would say so even of an unreachable object, and when that ends. */
  readonly ifGarbage?: string;
  /** For a dead verdict: when the object's memory will be reclaimed. */
  readonly ifUnswept?: string;
}
