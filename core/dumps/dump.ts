import type { DumpCapabilities } from '../../protocol/dump';
import type { ObjectGraph } from '../graph/object-graph';

export type DumpFormat = 'v8' | 'jsc' | 'hprof';

/** Bits of `nodeFlags`. */
export enum NodeFlag {
  /** Part of the runtime, which a program never names: a hidden class, a backing store, compiled code. */
  Internal = 1,
  /** No object at all: the root, or a group of roots. */
  Synthetic = 2,
  /** A string. Its name is its text, where the dump has that. */
  Text = 4,
  Function = 8,
  /** A DOM node that is in no document. */
  Detached = 16,
}

/** What an edge is to the program. Its strength is its `edgeKind`. */
export enum EdgeRole {
  /** A property or a field. */
  Property,
  /** Its `edgeName` is the index itself. */
  Element,
  /** A variable that a closure captured, or one in a frame. */
  Variable,
  /** A reference of the runtime's own, with a name. */
  Internal,
  /** The same with no name: its `edgeName` is only a number. */
  Hidden,
  /** Stands for a longer path that is in the graph too. */
  Shortcut,
  /** From a weak map's key to its value. `edgeKeys` gives the map's table. */
  ValueOfKey,
  /** From a weak map's table to a value. `edgeKeys` gives the key. */
  ValueInTable,
}

/** Texts by index, decoded when asked for. An array of strings will do. */
export interface Strings {
  readonly length: number;
  at(index: number): string | undefined;
}

/**
 * A real program's heap. Nodes and edges are indexes into typed arrays, and node 0 is the root. Nothing here is an
 * object, or an entry of a Map, per node or edge: there may be a hundred million of them.
 */
export interface Dump extends ObjectGraph {
  readonly format: DumpFormat;
  readonly capabilities: DumpCapabilities;
  /** Sentences for the user, on what this dump lacks or may have wrong. */
  readonly caveats: readonly string[];

  /** No two are equal. */
  readonly classNames: readonly string[];
  /** By node, an index into `classNames`. */
  readonly nodeClass: Uint32Array;
  readonly nodeFlags: Uint8Array;
  readonly shallowSize: Float64Array;
  /** By node, an index into `strings`: a function's name, a string's text, or else the class's name. */
  readonly nodeName: Uint32Array;
  /** By node, the low half of its id. `node-ids.ts` turns ids to text and back. */
  readonly idLow: Uint32Array;
  /** The high half, if any id needs one. */
  readonly idHigh?: Uint32Array;
  /** By node, or 0 for one that has none. If it is missing though the dump has addresses, they are the ids. */
  readonly address?: BigUint64Array;

  readonly edgeKind: Uint8Array;
  readonly edgeRole: Uint8Array;
  /** By edge, an index into `strings`, unless `isNumbered` holds of its role. */
  readonly edgeName: Uint32Array;
  readonly strings: Strings;

  /** A better name than `nodeName` gives, if the reader can work one out for this node. */
  describe?(node: number): string | undefined;
  /** The nodes at which the program's own data starts. Paths from them are preferred to those from other roots. */
  readonly programRoots?: readonly number[];
  /**
   * By edge, 1 if it counts towards dominators. By default all but the weak ones do, even those from a node that nothing
   * holds: that suits a format that leaves edges out, and not one that records garbage.
   */
  owningEdges?(): Uint8Array;
}

export function isNumbered(role: EdgeRole): boolean {
  return role === EdgeRole.Element || role === EdgeRole.Hidden;
}

export function nameOfNode(dump: Dump, node: number): string {
  return dump.describe?.(node) ?? dump.strings.at(dump.nodeName[node])!;
}

export function nameOfEdge({ edgeRole, edgeName, strings }: Dump, edge: number): string {
  return isNumbered(edgeRole[edge]) ? String(edgeName[edge]) : strings.at(edgeName[edge])!;
}
