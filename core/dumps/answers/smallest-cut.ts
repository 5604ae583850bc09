import { NO_NODE } from '../../graph/object-graph';
import { EdgeRole } from '../dump';
import { type Hop, isEphemeron } from './dialect';
import { type Entries, Hold, type Holding } from './holding';
import type { Job } from './job';
import { type Budget, type EdgeFilter, minimumCut, type Region } from './max-flow';
import { partnerOf, twinOf } from './shortest-path';

/** How often the search may look at an edge, for each edge of the dump and besides. */
const [WORK_PER_EDGE, BASE_WORK] = [8, 20_000_000];
/** Starting a flow costs about as much as looking at this many edges. */
const FLOW_WORK = 20_000;

/** By a weak map's table, which of each entry's two edges stands for the entry. */
type Choices = ReadonlyMap<number, EdgeRole>;

/**
 * A weak map's value dies with its key, its table or its entry, which no single flow can say. But in the best cut each
 * table either dies, and then its entries may as well hang from it alone, or lives, and then they hang from their keys.
 * So this branches on tables. An undecided table's entries are left out, which makes each flow a lower bound, and only
 * a table that spoils a cut is ever decided.
 */
export function* smallestCut(
  holding: Holding,
  targets: Int32Array,
  work?: number,
): Job<{ cut?: Entries; proven: boolean }> {
  const budget: Budget = { left: work ?? BASE_WORK + WORK_PER_EDGE * holding.index.dump.edgeTarget.length };
  let best: Entries | undefined;
  const pending: Choices[] = [new Map()];
  while (pending.length > 0) {
    const choices = pending.pop()!;
    budget.left -= FLOW_WORK;
    const region = yield* minimumCut(holding, targets, chosenEdges(holding, choices), best?.length ?? Infinity, budget);
    if (!region && budget.left < 0) return { cut: best, proven: false };
    if (!region) continue;
    const table = spoilingTable(holding, region, choices);
    if (table === NO_NODE) best = region.cut;
    else
      for (const role of [EdgeRole.ValueOfKey, EdgeRole.ValueInTable]) pending.push(new Map(choices).set(table, role));
  }
  return { cut: best, proven: true };
}

/** NO_NODE unless the edge is one of an entry's two. */
function tableOf({ index }: Holding, hop: Hop): number {
  if (!isEphemeron(index.dump, hop.edge) || !twinOf(index, hop)) return NO_NODE;
  return index.dump.edgeRole[hop.edge] === EdgeRole.ValueInTable ? hop.holder : partnerOf(index, hop);
}

export function chosenEdges(holding: Holding, choices: Choices, otherwise?: EdgeRole): EdgeFilter {
  const { dump } = holding.index;
  return (holder, edge) => {
    const table = isEphemeron(dump, edge) ? tableOf(holding, { holder, edge }) : NO_NODE;
    return table === NO_NODE || (choices.get(table) ?? otherwise) === dump.edgeRole[edge];
  };
}

/** An undecided table with an entry whose value is in the region, though neither it nor the key is. */
function spoilingTable(holding: Holding, { nodes, isInside }: Region, choices: Choices): number {
  const { dump, retainers } = holding.index;
  for (const node of nodes) {
    for (let entry = retainers.first[node]; entry < retainers.first[node + 1]; entry++) {
      if (dump.edgeRole[retainers.edge[entry]] !== EdgeRole.ValueOfKey) continue;
      const hop = { holder: retainers.holder[entry], edge: retainers.edge[entry] };
      const table = tableOf(holding, hop);
      if (table === NO_NODE || choices.has(table) || isInside[table] || isInside[hop.holder]) continue;
      if (holding.holdOf(hop.holder, hop.edge) !== Hold.None) return table;
    }
  }
  return NO_NODE;
}
