import type { Amount, PathGroup, PathGroups } from '../../../protocol/dump';
import { ROOT_NODE } from '../../graph/object-graph';
import { EdgeRole, isNumbered, nameOfEdge, NodeFlag } from '../dump';
import { type Hop, MAP_KEY } from './dialect';
import type { DumpIndex } from './dump-index';
import { classNameOf, objectOf } from './objects';
import { Shape } from './path-shape';
import { lastKnownOwner, statusOf, withoutShape } from './paths';
import { hopInto, shortestPath } from './shortest-path';
import { isDictionaryEntry, wordPath } from './wording';

interface Effort {
  /** Of more objects than this, only a sample is followed. */
  readonly followed: number;
  /** Only the most common routes are put into words. */
  readonly worded: number;
}

const QUICK: Effort = { followed: 20_000, worded: 100 };
export const EXACT: Effort = { followed: Infinity, worded: 1000 };
const SAMPLE = 4000;

/** A numbered slot holds a key, or something else. */
const SLOT_SORTS = 2;

const NO_PATH = {
  unrecorded: 'retainer not recorded',
  'weakly-held': 'only weakly held',
  unreachable: 'no path from the roots',
};

interface Tally {
  count: number;
  bytes: number;
  readonly example: number;
}

/** Objects by the text of their paths. */
interface Grouping {
  readonly groups: Map<string, Tally>;
  readonly total: Amount;
  readonly sampled?: number;
}

/** Gives every node on a shortest path the shape of that path, once. */
export class Routes {
  /** By node, an index into `shapes`, or 0 if it is not yet known. */
  private readonly known: Int32Array;
  private readonly shapes = [new Shape<number>(), new Shape<number>()];
  private readonly shapeIndexes = new Map<Shape<number>, number>();
  private readonly namedInternals = new Map<number, boolean>();

  constructor(readonly index: DumpIndex) {
    this.known = new Int32Array(index.dump.nodeCount);
    this.known[ROOT_NODE] = 1;
  }

  of(node: number): number {
    const { known, index, shapes, shapeIndexes } = this;
    const firstNamed = SLOT_SORTS * index.dump.classNames.length;
    const unknown: number[] = [];
    for (let at = node; known[at] === 0; at = hopInto(index, at).holder) unknown.push(at);
    while (unknown.length > 0) {
      const at = unknown.pop()!;
      const hop = hopInto(index, at);
      const sort = this.sortOf(hop, at);
      const before = shapes[known[hop.holder]];
      const shape = before.extend(sort, sort >= firstNamed);
      if (shape !== before && !shapeIndexes.has(shape)) shapeIndexes.set(shape, shapes.push(shape) - 1);
      known[at] = shape === before ? known[hop.holder] : shapeIndexes.get(shape)!;
    }
    return known[node];
  }

  /** The class that a hop leads to, and its name unless that is an index or a key. */
  private sortOf(hop: Hop, target: number): number {
    const { dump } = this.index;
    if (dump.nodeFlags[target] & NodeFlag.Synthetic || this.index.dialect.isLandmark?.(target)) return -1 - target;
    const name = this.isNamed(hop) ? dump.edgeName[hop.edge] + SLOT_SORTS : this.slotSort(hop);
    return name * dump.classNames.length + dump.nodeClass[target];
  }

  /** A table's numbered slots are keys or values, which only the dialect can tell apart. */
  private slotSort(hop: Hop): number {
    const { index } = this;
    if (!index.dialect.isPlumbing(hop.holder)) return 0;
    return index.dialect.word([hopInto(index, hop.holder), hop]) === MAP_KEY ? 1 : 0;
  }

  private isNamed(hop: Hop): boolean {
    const { dump } = this.index;
    const role: EdgeRole = dump.edgeRole[hop.edge];
    const name = dump.edgeName[hop.edge];
    if (isNumbered(role) || role >= EdgeRole.ValueOfKey) return false;
    if (role === EdgeRole.Property) return !isDictionaryEntry(dump, hop);
    if (role === EdgeRole.Variable) return true;
    if (!this.namedInternals.has(name)) this.namedInternals.set(name, !/^\d/.test(nameOfEdge(dump, hop.edge)));
    return this.namedInternals.get(name)!;
  }
}

function addTo<Key>(tallies: Map<Key, Tally>, key: Key, { count, bytes, example }: Tally): void {
  const tally = tallies.get(key);
  if (!tally) return void tallies.set(key, { count, bytes, example });
  tally.count += count;
  tally.bytes += bytes;
}

function noPath(index: DumpIndex, node: number, status: keyof typeof NO_PATH): string {
  const owner = status === 'unrecorded' ? lastKnownOwner(index, node) : node;
  return owner === node ? NO_PATH[status] : `${NO_PATH[status]} → ${classNameOf(index.dump, owner)} → …`;
}

export function groupByPath(routes: Routes, nodes: Int32Array, effort = QUICK): Grouping {
  const { index } = routes;
  const followed = nodes.length > effort.followed ? SAMPLE : nodes.length;
  const weight = nodes.length / followed;
  const byRoute = new Map<number | string, Tally>();
  const total = { count: nodes.length, bytes: 0 };
  for (let step = 0; step < followed; step++) {
    // The golden ratio keeps the sample out of step with any pattern in the order of allocation.
    const example = nodes[Math.floor((step + (((step + 1) * 0.6180339887) % 1)) * weight)];
    const status = statusOf(index, example);
    const bytes = index.dump.shallowSize[example] * weight;
    total.bytes += bytes;
    addTo(byRoute, status === 'held' ? routes.of(example) : noPath(index, example, status), {
      count: weight,
      bytes,
      example,
    });
  }
  const groups = new Map<string, Tally>();
  for (const [route, tally] of [...byRoute].sort(([, a], [, b]) => b.count - a.count).slice(0, effort.worded)) {
    addTo(groups, typeof route === 'string' ? route : wordPath(index, shortestPath(index, tally.example)).shape, tally);
  }
  return { groups, total, ...(followed < nodes.length && { sampled: followed }) };
}

/** What `after` has more of than `before`, path by path. */
export function subtract(after: Grouping, before: Grouping): Grouping {
  const groups = new Map<string, Tally>();
  const total = { count: 0, bytes: 0 };
  for (const [text, { count, bytes, example }] of after.groups) {
    const earlier = before.groups.get(text) ?? { count: 0, bytes: 0 };
    const grown = { count: Math.max(count - earlier.count, 0), bytes: Math.max(bytes - earlier.bytes, 0), example };
    total.count += grown.count;
    total.bytes += grown.bytes;
    if (grown.count >= 1 || grown.bytes > 0) groups.set(text, grown);
  }
  return { groups, total };
}

export function largestGroups(
  index: DumpIndex,
  { groups, total, sampled }: Grouping,
  limit: number,
  by: keyof Amount = 'count',
): PathGroups {
  const largest = [...groups]
    .sort(([, a], [, b]) => b[by] - a[by] || b.count - a.count || b.bytes - a.bytes)
    .slice(0, limit);
  const left = (measure: keyof Amount): number =>
    Math.max(Math.round(largest.reduce((sum, [, tally]) => sum - tally[measure], total[measure])), 0);
  const shown = largest.map(([text, { count, bytes, example }]): PathGroup => {
    const path = statusOf(index, example) === 'held' && withoutShape(wordPath(index, shortestPath(index, example)));
    const amount = { count: Math.round(count), bytes: Math.round(bytes) };
    return { text, ...amount, example: objectOf(index, example), ...(path && { path }) };
  });
  return { groups: shown, rest: { count: left('count'), bytes: left('bytes') }, ...(sampled && { sampled }) };
}
