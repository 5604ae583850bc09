// An object's edges as the dump has them.
import type { DumpReference, Page, Paging } from '../../../protocol/dump';
import { EdgeKind } from '../../graph/object-graph';
import { UNREACHED } from '../distances';
import { type Dump, EdgeRole, nameOfEdge } from '../dump';
import { pageOf } from './arguments';
import { distribute, range } from './buckets';
import { isEphemeron, isProgramSlot } from './dialect';
import type { DumpIndex } from './dump-index';
import { objectOf, shorten } from './objects';

/** Retainers that are further from the roots than this are listed in the dump's order. */
const FAR = 2 ** 14;

export function referencesOf(index: DumpIndex, node: number, paging: Paging): Page<DumpReference> {
  const { firstEdge, edgeTarget } = index.dump;
  return pageOf(range(firstEdge[node + 1] - firstEdge[node]), paging, (offset) => {
    const edge = firstEdge[node] + offset;
    return referenceOf(index, edge, edgeTarget[edge]);
  });
}

export function retainersOf(index: DumpIndex, node: number, paging: Paging): Page<DumpReference> {
  const { dump, distance, retainers } = index;
  const [holders, edges] = [retainers.holder, retainers.edge].map((column) =>
    column.subarray(retainers.first[node], retainers.first[node + 1]),
  );
  const ranks = new Int32Array(holders.length);
  for (let at = 0; at < ranks.length; at++) {
    const away = distance[holders[at]];
    ranks[at] =
      dump.edgeKind[edges[at]] === EdgeKind.Weak ? FAR + 2 : away === UNREACHED ? FAR + 1 : Math.min(away, FAR);
  }
  const { items } = distribute(range(ranks.length), ranks, FAR + 3);
  return pageOf(items, paging, (at) => referenceOf(index, edges[at], holders[at]));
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
