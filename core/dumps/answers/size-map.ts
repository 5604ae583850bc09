import type { Amount, DumpRequests, MapLevel, MapTile } from '../../../protocol/dump';
import { formatCount } from '../../../protocol/format';
import { ROOT_NODE } from '../../graph/object-graph';
import { bisect } from '../../heap/bisect';
import { EdgeRole, nameOfEdge } from '../dump';
import { indexFrom, nodeFrom, wholeNumber } from './arguments';
import type { DumpIndex } from './dump-index';
import { kindOf, labelOf, objectOf, shorten } from './objects';

const MAX_DEPTH = 4;
const MAX_TILES = 200;
const MAX_TRAIL = 12;
/** An object with this share of its dominator has a tile of its own, outside its class's. */
const OWN_TILE = 1 / 20;
/** Shares of the whole map: a smaller tile is not opened, and below the first level a smaller one is not listed. */
const [OPENED, LISTED] = [1 / 200, 1 / 2000];
/** The parts of a node with more children than this are worked out once, at the start. */
const MANY_CHILDREN = 20_000;

/** A range of the index's `children`: one object, or several of one class. */
interface Part {
  readonly start: number;
  readonly end: number;
  readonly bytes: number;
}

interface Detail {
  readonly count: number;
  readonly wholeSize: number;
}

/** The dominator tree as nested tiles. */
export class SizeMap {
  private readonly kept = new Map<number, Part[]>();

  constructor(private readonly index: DumpIndex) {
    const { first } = index.children;
    for (let node = 0; node < index.dump.nodeCount; node++) {
      if (first[node + 1] - first[node] > MANY_CHILDREN) this.kept.set(node, this.partsOf(node));
    }
  }

  level({ tile = String(ROOT_NODE), depth = 2, count = 50 }: DumpRequests['map']['args']): MapLevel {
    const { dump, children, dominator, retainedSize } = this.index;
    const levels = wholeNumber('depth', depth, MAX_DEPTH);
    const detail = (wholeSize: number): Detail => ({ count: wholeNumber('count', count, MAX_TILES), wholeSize });
    if (!tile.startsWith('g')) {
      const node = nodeFrom(dump, tile);
      const trail = node === ROOT_NODE ? { trail: [], trailOmitted: 0 } : this.trailTo(dominator[node]);
      return { tile: this.objectTile(node, levels, detail(retainedSize[node])), ...trail };
    }
    const place = indexFrom(tile.slice(1), children.items.length, 'tile');
    const parent = dominator[children.items[place]];
    const part = this.partsOf(parent).find(({ start, end }) => start <= place && place < end)!;
    return { tile: this.partTile(part, levels, detail(part.bytes)), ...this.trailTo(parent) };
  }

  private trailTo(last: number): Omit<MapLevel, 'tile'> {
    const nearest: number[] = [];
    let trailOmitted = 0;
    for (let node = last; node !== ROOT_NODE; node = this.index.dominator[node]) {
      if (nearest.length < MAX_TRAIL) nearest.unshift(node);
      else trailOmitted++;
    }
    return {
      trail: [ROOT_NODE, ...nearest].map((node) => ({ id: String(node), label: this.label(node) })),
      trailOmitted,
    };
  }

  /** Largest first. */
  private partsOf(node: number): Part[] {
    const known = this.kept.get(node);
    if (known) return known;
    const { dump, children, retainedSize } = this.index;
    const { items, first } = children;
    const parts: Part[] = [];
    for (let start = first[node], end; start < first[node + 1]; start = end) {
      const leader = items[start];
      const isAlone = kindOf(dump, leader) === 'root' || retainedSize[leader] > retainedSize[node] * OWN_TILE;
      const isOtherClass = (at: number): boolean => dump.nodeClass[items[at]] !== dump.nodeClass[leader];
      end = isAlone ? start + 1 : bisect(start + 1, first[node + 1], isOtherClass);
      let bytes = 0;
      for (let at = start; at < end; at++) bytes += retainedSize[items[at]];
      parts.push({ start, end, bytes });
    }
    return parts.sort((a, b) => b.bytes - a.bytes);
  }

  /** With the name under which it is held, since two Maps look alike. */
  private label(node: number): string {
    const { dump, pathEdge } = this.index;
    const role: EdgeRole | undefined = dump.edgeRole[pathEdge[node]];
    const isNamed = role === EdgeRole.Property || role === EdgeRole.Variable;
    return `${isNamed ? `${shorten(nameOfEdge(dump, pathEdge[node]))}: ` : ''}${labelOf(dump, node)}`;
  }

  private objectTile(node: number, levels: number, detail: Detail): MapTile {
    const { first } = this.index.children;
    const object = objectOf(this.index, node);
    const { id, classId, className, kind, retainedSize, shallowSize } = object;
    const inside = { count: first[node + 1] - first[node], bytes: retainedSize - shallowSize };
    const tile = { id, label: this.label(node), classId, className, kind, retainedSize, count: 1, object };
    return this.open({ ...tile, hasChildren: inside.count > 0 }, inside, () => this.partsOf(node), levels, detail);
  }

  private partTile({ start, end, bytes }: Part, levels: number, detail: Detail): MapTile {
    const { children, retainedSize } = this.index;
    const [leader, count] = [children.items[start], end - start];
    if (count === 1) return this.objectTile(leader, levels, detail);
    const { classId, className, kind } = objectOf(this.index, leader);
    const label = `${formatCount(count)} × ${className}`;
    const tile = { id: `g${start}`, label, classId, className, kind, retainedSize: bytes, count };
    const members = (): Part[] =>
      Array.from({ length: Math.min(count, detail.count) }, (_, offset) => ({
        start: start + offset,
        end: start + offset + 1,
        bytes: retainedSize[children.items[start + offset]],
      }));
    return this.open({ ...tile, hasChildren: true }, { count, bytes }, members, levels, detail);
  }

  private open(tile: MapTile, inside: Amount, parts: () => Part[], levels: number, detail: Detail): MapTile {
    if (levels === 0 || !tile.hasChildren || tile.retainedSize < detail.wholeSize * OPENED) return tile;
    const smallest = tile.retainedSize === detail.wholeSize ? 0 : detail.wholeSize * LISTED;
    const listed = parts().slice(0, detail.count);
    const children = listed
      .filter(({ bytes }) => bytes >= smallest)
      .map((part) => this.partTile(part, levels - 1, detail));
    const rest = {
      count: children.reduce((left, { count }) => left - count, inside.count),
      bytes: children.reduce((left, { retainedSize }) => left - retainedSize, inside.bytes),
    };
    return { ...tile, children, ...(rest.count > 0 && { rest }) };
  }
}
