import { EdgeKind, type ObjectGraph } from '../../graph/object-graph';
import { bisect } from '../../heap/bisect';
import { EdgeRole } from '../dump';
import { isDigit } from '../json/tokens';
import type { Snapshot } from './tables';

// V8 gives a WeakMap's value an edge from its key and one from the table, and names both
// "1 / part of key (K @3) -> value (V @5) pair in WeakMap (table @7)".
const START = /^\d+ \/ part of key \(.*? @(\d+)\) -> value \(/s;
const END = / @\d+\) pair in WeakMap \(table @(\d+)\)$/;
const SHORTEST_NAME = '1 / part of key ( @3) -> value ( @5) pair in WeakMap (table @7)'.length;

/** The place of `value` in ascending numbers, or -1. */
function placeOf(sorted: Int32Array | Uint32Array, value: number): number {
  const place = bisect(0, sorted.length, (at) => sorted[at] >= value);
  return sorted[place] === value ? place : -1;
}

/** Gives each edge to a WeakMap's value its role, and returns the node at the pair's other edge. */
export function pairWeakMapEdges(snapshot: Snapshot): NonNullable<ObjectGraph['edgeKeys']> {
  const { firstEdge, edgeRole, edgeKind, edgeName, idLow, strings } = snapshot;
  const mayMatch = strings.mark((bytes, start, end) => end - start >= SHORTEST_NAME && isDigit(bytes[start]));
  const candidates = edgesNamed(snapshot, mayMatch);

  const edges = new Int32Array(candidates.length);
  const holders = new Int32Array(candidates.length);
  const partnerIds = new Uint32Array(candidates.length);
  let [count, node] = [0, 0];
  for (const edge of candidates) {
    const name = strings.at(edgeName[edge])!;
    const [key, table] = [START.exec(name)?.[1], END.exec(name)?.[1]];
    if (key === undefined || table === undefined || edgeKind[edge] === EdgeKind.Weak) continue;
    while (firstEdge[node + 1] <= edge) node++;
    const isFromTable = idLow[node] === Number(table);
    edgeRole[edge] = isFromTable ? EdgeRole.ValueInTable : EdgeRole.ValueOfKey;
    edges[count] = edge;
    holders[count] = node;
    partnerIds[count++] = Number(isFromTable ? key : table);
  }

  const paired = edges.subarray(0, count);
  const partners = nodesWithIds(partnerIds.subarray(0, count), holders.subarray(0, count), idLow);
  return { get: (edge) => (edgeRole[edge] >= EdgeRole.ValueOfKey ? partners[placeOf(paired, edge)] : undefined) };
}

/** The internal edges whose names are marked. */
function edgesNamed({ edgeRole, edgeName }: Snapshot, marks: Uint8Array): Int32Array {
  // Pages that are never written take no memory.
  const found = new Int32Array(edgeRole.length);
  let count = 0;
  for (let edge = 0; edge < edgeRole.length; edge++) {
    if (edgeRole[edge] === EdgeRole.Internal && marks[edgeName[edge]] === 1) found[count++] = edge;
  }
  return found.subarray(0, count);
}

/** For each id, the one of `holders` that has it. An edge that has no partner gets its own holder, which adds no condition. */
function nodesWithIds(wanted: Uint32Array, holders: Int32Array, ids: Uint32Array): Int32Array {
  const sortedIds = new Uint32Array(holders.length).map((_, index) => ids[holders[index]]).sort();
  const nodes = new Int32Array(holders.length);
  for (const holder of holders) nodes[placeOf(sortedIds, ids[holder])] = holder;
  return holders.map((holder, index) => nodes[placeOf(sortedIds, wanted[index])] ?? holder);
}
