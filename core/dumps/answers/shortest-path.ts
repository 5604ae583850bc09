import { NO_NODE, ROOT_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { EdgeRole } from '../dump';
import { edgeBetween, type Hop, isEphemeron } from './dialect';

/** For an edge to a weak map's value, the other node that has to be alive: the table or the key. Else NO_NODE. */
export function partnerOf({ dump }: Analysis, { holder, edge }: Hop): number {
  const partner = isEphemeron(dump, edge) ? (dump.edgeKeys?.get(edge) ?? holder) : holder;
  return partner === holder ? NO_NODE : partner;
}

/** The other edge of the same entry of a weak map. */
export function twinOf(analysis: Analysis, hop: Hop): Hop | undefined {
  const { edgeRole, edgeTarget } = analysis.dump;
  const holder = partnerOf(analysis, hop);
  if (holder === NO_NODE) return undefined;
  const isTwin = (edge: number): boolean =>
    edgeRole[edge] !== edgeRole[hop.edge] && partnerOf(analysis, { holder, edge }) === hop.holder;
  const edge = edgeBetween(analysis, holder, edgeTarget[hop.edge], isTwin);
  return edge === undefined ? undefined : { holder, edge };
}

/**
 * The last hop on the way to a node that is reached. A weak map's value is reached through its key: the map is mostly
 * there to stay, and would hide the real holder.
 */
export function hopInto(analysis: Analysis, node: number): Hop {
  const hop = { holder: analysis.pathHolder[node], edge: analysis.pathEdge[node] };
  return analysis.dump.edgeRole[hop.edge] === EdgeRole.ValueInTable ? (twinOf(analysis, hop) ?? hop) : hop;
}

/** A path's edges, from the root on. Each leaves the node that the one before leads to. */
export type Edges = Int32Array;

/** The shortest path to a node that is reached, and then `onward`. */
export function shortestPath(analysis: Analysis, node: number, onward: readonly number[] = []): Edges {
  const { pathEdge, pathHolder, dump } = analysis;
  let edges = new Int32Array(analysis.distance[node] + onward.length);
  let start = edges.length - onward.length;
  edges.set(onward, start);
  for (let at = node; at !== ROOT_NODE;) {
    const twin = dump.edgeRole[pathEdge[at]] === EdgeRole.ValueInTable ? hopInto(analysis, at) : undefined;
    if (start === 0) {
      // The way through a key may be longer than the value's distance.
      const longer = new Int32Array(2 * edges.length);
      longer.set(edges, (start = edges.length));
      edges = longer;
    }
    edges[--start] = twin ? twin.edge : pathEdge[at];
    at = twin ? twin.holder : pathHolder[at];
  }
  return edges.subarray(start);
}
