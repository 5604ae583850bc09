import { dominatedSizes, type DominatorTree, dominatorTree } from '../graph/dominators';
import { EdgeKind } from '../graph/object-graph';
import { indexRetainers, type Retainers } from '../graph/retainers';
import { finish } from '../work';
import { type Distances, findDistances } from './distances';
import type { Dump } from './dump';

/** A dump, with what every question about it starts from. */
export interface Analysis extends DominatorTree, Distances {
  readonly dump: Dump;
  /** Weak edges are among them. */
  readonly retainers: Retainers;
  /** By node, the shallow sizes of all that it dominates, itself included. */
  readonly retainedSize: Float64Array;
}

export type AnalysisStep = 'retainers' | 'dominators' | 'distances';

/** `beforeStep` may report progress, let other work run, or cancel by throwing. */
export async function analyze(
  dump: Dump,
  beforeStep?: (step: AnalysisStep) => Promise<void> | void,
): Promise<Analysis> {
  await beforeStep?.('retainers');
  const retainers = finish(indexRetainers(dump));
  await beforeStep?.('dominators');
  const tree = dominatorTree(dump, retainers, dump.owningEdges?.() ?? allButWeakEdges(dump));
  const retainedSize = dominatedSizes(tree, dump.shallowSize);
  await beforeStep?.('distances');
  return { dump, retainers, ...tree, retainedSize, ...findDistances(dump) };
}

function allButWeakEdges({ edgeKind }: Dump): Uint8Array {
  const counts = new Uint8Array(edgeKind.length);
  for (let edge = 0; edge < counts.length; edge++) counts[edge] = edgeKind[edge] === EdgeKind.Weak ? 0 : 1;
  return counts;
}
