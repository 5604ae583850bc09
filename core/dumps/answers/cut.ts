import type { Amount, Cut, CutReference, CutSet } from '../../../protocol/dump';
import { formatCount, plural } from '../../../protocol/format';
import { NO_NODE } from '../../graph/object-graph';
import { formatBytes } from '../../heap/address';
import { UNREACHED } from '../distances';
import { EdgeRole } from '../dump';
import { bucket, select } from './buckets';
import type { Hop } from './dialect';
import type { DumpIndex } from './dump-index';
import { type Entries, type Freed, type Holding, hopAt } from './holding';
import type { Job } from './job';
import { nearestCut } from './max-flow';
import { labelOf, objectOf } from './objects';
import { explainStatus, statusOf } from './paths';
import { partnerOf, shortestPath } from './shortest-path';
import { chosenEdges, smallestCut } from './smallest-cut';
import { lastLink, pathText, visibleEnd, wordLink } from './wording';

const MAX_LISTED = 100;
const MAX_FREED_CLASSES = 10;
const NOTHING: CutSet = { size: 0, references: [], freed: { count: 0, bytes: 0 }, freedClasses: [] };

/** `name` is what the nodes are called together. */
export function* cutFor(holding: Holding, nodes: Int32Array, name: string): Job<Cut> {
  const { index, pinned } = holding;
  const held = select(nodes, (node) => index.distance[node] !== UNREACHED);
  const targets = select(held, (node) => !pinned[node]);
  const notes = leftOutNotes(index, nodes, held.length, targets.length);
  if (held.length === 0) {
    const status = nodes.length === 1 ? statusOf(index, nodes[0]) : 'held';
    const summary =
      status === 'held' ? `The dump has no strong path to ${name}.` : explainStatus(index, nodes[0], status);
    return { status: 'not-held', summary, proven: true, notes: nodes.length > 1 ? notes : [], ...NOTHING };
  }
  if (targets.length === 0) {
    const summary = `No cut frees ${name}: the runtime holds ${held.length > 1 ? 'each' : 'it'} by a path with no reference on it that a program can clear.`;
    const { missingReferences } = index.dialect;
    const doubts = missingReferences ? [`${missingReferences}, so a cut may exist that the dump cannot show.`] : [];
    return { status: 'impossible', summary, proven: true, notes: doubts, ...NOTHING };
  }

  const { cut, proven } = yield* smallestCut(holding, targets);
  const nearest = yield* directCut(holding, targets);
  yield;
  const isDirectBest = !cut || nearest.cut.length <= cut.length;
  const direct = describeCut(index, nearest.cut, nearest.freed);
  yield;
  const dying = isDirectBest ? nearest.freed : holding.freedBy(cut);
  const best = isDirectBest ? direct : describeCut(index, cut, dying);
  notes.push(...againstRetained(index, nodes, dying, best.freed.bytes));
  if (holding.heldInPassing.some((node) => dying.isDead[node])) {
    notes.push('Some of this is also in a temporary handle of the runtime’s, and goes once that is closed.');
  }
  if (!proven) notes.push('The search stopped at its limit, so a smaller cut may exist.');
  if (index.dialect.missingReferences)
    notes.push(`${index.dialect.missingReferences}, so more may have to be cleared.`);
  const what = targets.length === nodes.length ? name : `${formatCount(targets.length)} of ${name}`;
  const freed = `${index.dump.capabilities.exactSizes ? '' : 'about '}${formatBytes(best.freed.bytes)}`;
  const summary = `Clearing ${plural(best.size, 'reference')} frees ${what}: ${freed} in ${plural(best.freed.count, 'object')}.`;
  return { status: 'found', summary, proven, notes, ...best, ...(!isDirectBest && { direct }) };
}

/** Says why the bytes freed are not the retained size, which is shown near them. */
function againstRetained(index: DumpIndex, nodes: Int32Array, { isDead }: Freed, freed: number): string[] {
  const { dump, children } = index;
  const isSeen = new Uint8Array(dump.nodeCount);
  const stack = Array.from(nodes);
  let [retained, stays] = [0, 0];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (isSeen[node]) continue;
    isSeen[node] = 1;
    retained += dump.shallowSize[node];
    if (!isDead[node]) stays += dump.shallowSize[node];
    for (const child of bucket(children, node)) stack.push(child);
  }
  if (formatBytes(freed) === formatBytes(retained)) return [];
  const besides = freed - (retained - stays);
  const sentences = [`The retained size is ${formatBytes(retained)}.`];
  if (stays > 0)
    sentences.push(`That counts ${formatBytes(stays)} which is not freed, such as what the runtime holds too.`);
  if (besides > 0)
    sentences.push(
      `The cut also frees ${formatBytes(besides)} of other objects, whose every path from a root crosses the cut.`,
    );
  return [sentences.join(' ')];
}

function leftOutNotes({ dialect }: DumpIndex, { length }: Int32Array, held: number, targets: number): string[] {
  const unheld = dialect.missingReferences ? 'retainer not recorded' : 'no strong path from the roots';
  return [
    ...(held < length ? [`Left out: ${plural(length - held, 'instance')} (${unheld}).`] : []),
    ...(targets < held ? [`Left out: ${plural(held - targets, 'instance')} that the runtime itself holds.`] : []),
  ];
}

/** The clearable references nearest to the targets, but for those whose holders die anyway. */
function* directCut(holding: Holding, targets: Int32Array): Job<{ cut: Entries; freed: Freed }> {
  yield;
  const { cut } = nearestCut(holding, targets, chosenEdges(holding, new Map(), EdgeRole.ValueInTable));
  yield;
  const freed = holding.freedBy(cut);
  const { isDead } = freed;
  const isNeeded = (entry: number): boolean => {
    const hop = hopAt(holding.index, entry);
    const partner = partnerOf(holding.index, hop);
    return !isDead[hop.holder] && (partner === NO_NODE || !isDead[partner]);
  };
  return { cut: select(cut, isNeeded), freed };
}

function describeCut(index: DumpIndex, cut: Entries, freed: Freed): CutSet {
  const { classNames, nodeClass, shallowSize } = index.dump;
  const classes = classNames.map((name) => ({ name, count: 0, bytes: 0 }));
  for (const node of freed.nodes) {
    classes[nodeClass[node]].count++;
    classes[nodeClass[node]].bytes += shallowSize[node];
  }
  const sum = (measure: keyof Amount): number => classes.reduce((total, amount) => total + amount[measure], 0);
  const largest = classes.filter(({ count }) => count > 0).sort((a, b) => b.bytes - a.bytes);
  return {
    size: cut.length,
    references: Array.from(cut.subarray(0, MAX_LISTED), (entry) => describeReference(index, hopAt(index, entry))),
    freed: { count: sum('count'), bytes: sum('bytes') },
    freedClasses: largest.slice(0, MAX_FREED_CLASSES),
  };
}

function describeReference(index: DumpIndex, hop: Hop): CutReference {
  const { dump, distance } = index;
  const isReached = distance[hop.holder] !== UNREACHED;
  const link = isReached ? lastLink(index, shortestPath(index, hop.holder, [hop.edge])) : [hop];
  const { via, action = 'clear this reference in' } = wordLink(index, link);
  return {
    holder: objectOf(index, link[0].holder),
    via,
    target: objectOf(index, dump.edgeTarget[hop.edge]),
    sentence: `${action} ${labelOf(dump, link[0].holder)}`,
    holderPath: isReached ? pathText(index, visibleEnd(index, hop.holder).edges) : 'retainer not recorded',
  };
}
