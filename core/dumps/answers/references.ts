// An object's edges as the dump has them.
import type { DumpReference, Page, Paging } from '../../../protocol/dump';
import { EdgeKind } from '../../graph/object-graph';
import { UNREACHED } from '../distances';
import { type Dump, EdgeRole, nameOfEdge } from '../dump';
import { pageOf, windowOf } from './arguments';
import { isEphemeron, isProgramSlot } from './dialect';
import type { DumpIndex } from './dump-index';
import { objectOf, shorten } from './objects';

/** Retainers that are further from the roots than this are listed in the dump's order. */
const FAR = 2 ** 14;

export function referencesOf(index: DumpIndex, node: number, paging: Paging): Page<DumpReference> {
  const { firstEdge, edgeTarget } = index.dump;
  const targets = edgeTarget.subarray(firstEdge[node], firstEdge[node + 1]);
  return pageOf(targets, paging, (target, at) => referenceOf(index, firstEdge[node] + at, target));
}

/** A counting sort that keeps only the page: a hidden class has as many retainers as it has objects. */
export function retainersOf(index: DumpIndex, node: number, paging: Paging): Page<DumpReference> {
  const { dump, distance, retainers } = index;
  const [first, end] = [retainers.first[node], retainers.first[node + 1]];
  const rankOf = (entry: number): number => {
    if (dump.edgeKind[retainers.edge[entry]] === EdgeKind.Weak) return FAR + 2;
    const away = distance[retainers.holder[entry]];
    return away === UNREACHED ? FAR + 1 : Math.min(away, FAR);
  };
  const places = new Int32Array(FAR + 4);
  for (let entry = first; entry < end; entry++) places[rankOf(entry) + 1]++;
  for (let rank = 1; rank < places.length; rank++) places[rank] += places[rank - 1];
  const { from, length } = windowOf(end - first, paging);
  const rows = new Array<DumpReference>(length);
  for (let entry = first, found = 0; found < length; entry++) {
    const row = places[rankOf(entry)]++ - from;
    if (row < 0 || row >= length) continue;
    rows[row] = referenceOf(index, retainers.edge[entry], retainers.holder[entry]);
    found++;
  }
  return { rows, total: end - first };
}

function referenceOf(index: DumpIndex, edge: number, other: number): DumpReference {
  const { dump } = index;
  const isPair = isEphemeron(dump, edge);
  return {
    name: edgeLabel(dump, edge),
    strength: dump.edgeKind[edge] === EdgeKind.Weak ? 'weak' : isPair ? 'ephemeron' : 'strong',
    internal: !isPair && !isProgramSlot(dump, edge),
    object: objectOf(index, other),
  };
}

function edgeLabel(dump: Dump, edge: number): string {
  const role: EdgeRole = dump.edgeRole[edge];
  if (role === EdgeRole.ValueOfKey) return 'WeakMap value, of this key';
  if (role === EdgeRole.ValueInTable) return 'WeakMap value, in this table';
  const name = shorten(nameOfEdge(dump, edge), 200);
  if (role === EdgeRole.Property) return `.${name}`;
  if (role === EdgeRole.Element) return `[${name}]`;
  return role === EdgeRole.Variable ? `variable ${name}` : `(${name || 'internal'})`;
}
