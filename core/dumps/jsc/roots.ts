import { ROOT_NODE } from '../../graph/object-graph';
import type { Dump } from '../dump';

const GLOBAL_OBJECT = /^(GlobalObject|global|Window|\w+GlobalScope)$/;

/** Caveats: why an object may have no path from the roots, or seem to be one. */
export const MISSING_REFERENCES = [
  'There are no weak references, and Bun’s snapshots lack the entries of a Map or a Set. What only those hold is alive, and shown as “retainer not recorded”; the retained sizes of the collections are too low.',
  'A WeakMap’s value is recorded as a root, with no reference from its key or its map.',
];

export function globalsOf(graph: Pick<Dump, 'firstEdge' | 'edgeTarget' | 'classNames' | 'nodeClass'>): number[] {
  const roots = graph.edgeTarget.subarray(0, graph.firstEdge[ROOT_NODE + 1]);
  return [...roots.filter((node) => GLOBAL_OBJECT.test(graph.classNames[graph.nodeClass[node]]))];
}
