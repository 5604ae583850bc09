import type { RetainingPath, RetainingPaths } from '../../../protocol/dump';
import { EdgeKind, NO_NODE, ROOT_NODE } from '../../graph/object-graph';
import { UNREACHED } from '../distances';
import { EdgeRole } from '../dump';
import type { Hop } from './dialect';
import type { DumpIndex } from './dump-index';
import { fileIdOf, kindOf, labelOf, objectOf } from './objects';
import { type Edges, partnerOf, shortestPath } from './shortest-path';
import { type WordedPath, wordPath } from './wording';

/** The edges that the search for further paths may look at. The first path is always found. */
const MAX_WORK = 300_000;
/** Wording a path costs about as much as looking at this many. */
const WORDING_WORK = 2000;
const MAX_RETAINERS = 10_000;
/** Of the retainers that are of one class and use one name, only the nearest few are followed. */
const MAX_ALIKE = 3;
const MAX_CLIMB = 1000;

type Status = RetainingPaths['status'];

export function statusOf({ dump, dialect, distance, retainers }: DumpIndex, node: number): Status {
  if (distance[node] !== UNREACHED) return 'held';
  if (dialect.missingReferences) return 'unrecorded';
  const edges = retainers.edge.subarray(retainers.first[node], retainers.first[node + 1]);
  return edges.some((edge) => dump.edgeKind[edge] === EdgeKind.Weak) ? 'weakly-held' : 'unreachable';
}

/** Why an object has no path. */
export function explainStatus(index: DumpIndex, node: number, status: Exclude<Status, 'held'>): string {
  const { dump, dialect, retainers } = index;
  if (status === 'unrecorded') {
    const owner = lastKnownOwner(index, node);
    const known = owner === node ? '' : ` for ${labelOf(dump, owner)} ${fileIdOf(dump, owner)}, which holds it`;
    return `Retainer not recorded${known}. It is alive, but ${dialect.missingReferences}.`;
  }
  if (status === 'unreachable') return 'The dump has no strong path to it from the roots.';
  for (let entry = retainers.first[node]; dialect.lingering && entry < retainers.first[node + 1]; entry++) {
    const words = dialect.lingering(retainers.edge[entry]);
    if (words) return `No strong path leads to it. ${words}`;
  }
  return `Only ${dialect.weakReferences ?? 'weak references'} lead to it.`;
}

/** For a node with no path, the one at which the record of what holds it ends. It may be the node itself. */
export function lastKnownOwner({ dominator }: DumpIndex, node: number): number {
  for (let owner = node, climbed = 0; climbed < MAX_CLIMB; owner = dominator[owner], climbed++) {
    if (dominator[owner] === ROOT_NODE) return owner;
  }
  return node;
}

export function retainingPaths(index: DumpIndex, node: number, count: number): RetainingPaths {
  const [object, status] = [objectOf(index, node), statusOf(index, node)];
  if (status !== 'held') return { object, status, summary: explainStatus(index, node, status), paths: [] };
  const paths = differentPaths(index, node, count);
  const summary =
    paths[0].steps.length === 1
      ? `${paths[0].steps[0].sentence}.`
      : `${object.label} is kept alive by ${paths[0].text}${paths.length > 1 ? ', and by other paths too' : ''}.`;
  return { object, status, summary, paths: paths.slice(0, count).map(withoutShape) };
}

export function withoutShape({ text, steps }: WordedPath): RetainingPath {
  return { text, steps };
}

/** A node, with the way on from it to the object in question. */
interface Tail {
  readonly node: number;
  readonly edges: readonly number[];
}

/**
 * Goes back from the object breadth first, so that paths that part near it come before those that part near the roots.
 * Each retainer gives a path: its own shortest one, and then the way by which the search came to it.
 */
function differentPaths(index: DumpIndex, object: number, count: number): WordedPath[] {
  const { dump } = index;
  const programRoots = new Set(dump.programRoots);
  const found = new Map<string, { path: WordedPath; rank: number }>();
  const walks = new Set<string>();
  let work = 0;
  const offer = (edges: Edges): void => {
    const path = wordPath(index, edges);
    const isSecondary = programRoots.size > 0 && !programRoots.has(dump.edgeTarget[edges[0]]);
    const isObscure = path.steps.some(({ via }) => via.startsWith('('));
    const length = path.steps.reduce((sum, { repeats = 1 }) => sum + repeats, 0);
    const rank = (2 * Number(isSecondary) + Number(isObscure)) * dump.nodeCount + length;
    // The runtime's own ways between the same objects are no news.
    const objects = path.steps.map(({ object }) => object.id).join();
    if (!found.has(path.shape) && !(isObscure && walks.has(objects))) found.set(path.shape, { path, rank });
    walks.add(objects);
    work += WORDING_WORK + edges.length / 2;
  };
  offer(shortestPath(index, object));

  const isDone = (): boolean => work > MAX_WORK || found.size >= Math.max(count, 2);
  const queue: Tail[] = [{ node: object, edges: [] }];
  const queued = new Set([object]);
  for (let head = 0; head < queue.length && !isDone(); head++) {
    const { node, edges } = queue[head];
    if (programRoots.has(node) || kindOf(dump, node) === 'root') continue;
    const ahead = new Set([node, ...edges.map((edge) => dump.edgeTarget[edge])]);
    const avoidsTail = (path: Edges): boolean => {
      work += path.length;
      return !path.some((edge) => ahead.has(dump.edgeTarget[edge]));
    };
    work += 5 * (edges.length + Math.min(index.retainers.first[node + 1] - index.retainers.first[node], MAX_RETAINERS));
    for (const hop of unlikeRetainers(index, node)) {
      if (isDone()) break;
      const partner = partnerOf(index, hop);
      if (ahead.has(hop.holder) || (partner !== NO_NODE && !avoidsTail(shortestPath(index, partner)))) continue;
      const onward = [hop.edge, ...edges];
      // The shortest path to this node has been offered already, with this tail.
      if (hop.edge !== index.pathEdge[node]) {
        const whole = shortestPath(index, hop.holder, onward);
        if (avoidsTail(whole.subarray(0, -onward.length))) offer(whole);
      }
      if (!queued.has(hop.holder) && hop.holder !== ROOT_NODE) queue.push({ node: hop.holder, edges: onward });
      queued.add(hop.holder);
    }
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank).map(({ path }) => path);
}

/** The references that keep a node alive, nearest to the roots first, with only a few of each sort. */
function unlikeRetainers(index: DumpIndex, node: number): Hop[] {
  const { dump, dialect, distance, retainers } = index;
  const sorts = new Map<number, Hop[]>();
  const end = Math.min(retainers.first[node + 1], retainers.first[node] + MAX_RETAINERS);
  const nearestFirst = (a: Hop, b: Hop): number => distance[a.holder] - distance[b.holder];
  for (let entry = retainers.first[node]; entry < end; entry++) {
    const hop = { holder: retainers.holder[entry], edge: retainers.edge[entry] };
    const role: EdgeRole = dump.edgeRole[hop.edge];
    if (dump.edgeKind[hop.edge] === EdgeKind.Weak || distance[hop.holder] === UNREACHED) continue;
    const partner = partnerOf(index, hop);
    // A weak map's two edges to a value are one reference.
    if (partner !== NO_NODE && (role === EdgeRole.ValueInTable || distance[partner] === UNREACHED)) continue;
    if (dialect.isMirror(hop.holder, hop.edge) || dialect.isPassing?.(hop.holder, hop.edge)) continue;
    const name = role === EdgeRole.Property || role === EdgeRole.Variable ? dump.edgeName[hop.edge] + 1 : 0;
    const sort = name * dump.classNames.length + dump.nodeClass[hop.holder];
    const alike = sorts.get(sort);
    if (!alike) sorts.set(sort, [hop]);
    else if (alike.length < MAX_ALIKE || nearestFirst(hop, alike.at(-1)!) < 0) {
      sorts.set(sort, [...alike, hop].sort(nearestFirst).slice(0, MAX_ALIKE));
    }
  }
  return [...sorts.values()].flat().sort(nearestFirst);
}
