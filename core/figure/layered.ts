import { Graph, layout } from '@dagrejs/dagre';
import type { Box } from '../../protocol/graph';
import { boxAround, enclose, type Point } from './geometry';
import type { ScenePointer } from './scene';
import { labelSize, NODE_HEIGHT, type Slot } from './sizes';

/** The library's time grows quickly with the pointers that span layers, so it gets a tree and this many more. */
const MAX_CROSS_POINTERS = 24;
/** An unseen node, from which the roots hang in one column. */
const ORIGIN = 'origin';
const GAP = 22;
const MIN_ROW_WIDTH = 600;

interface Layered {
  readonly places: Map<string, Box>;
  /** By `pairKey`: the points that an arrow passes between its ends. The middle one is its label's. */
  readonly routes: Map<string, Point[]>;
}

export function pairKey({ from, to }: ScenePointer): string {
  return `${from} > ${to}`;
}

/** Lays a graph out in columns, with the roots on the left. */
export function layOutInLayers(slots: readonly Slot[], pointers: readonly ScenePointer[]): Layered {
  const ends = new Set(pointers.flatMap(({ from, to }) => [from, to]));
  const layered = layOutLinked(
    slots.filter(({ key }) => ends.has(key)),
    pointers,
  );
  // The library would put objects with no pointers in one tall column. They go in rows beneath the rest.
  const linked = enclose([...layered.places.values()]);
  const right = linked.x + Math.max(linked.width, MIN_ROW_WIDTH);
  let [x, y] = [linked.x, linked.y + linked.height + GAP];
  for (const { key, width, height } of slots.filter(({ key }) => !ends.has(key))) {
    if (x + width > right) [x, y] = [linked.x, y + height + GAP];
    layered.places.set(key, { x, y, width, height });
    x += width + GAP;
  }
  return layered;
}

function layOutLinked(slots: readonly Slot[], pointers: readonly ScenePointer[]): Layered {
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: 36, nodesep: GAP, edgesep: 12 });
  graph.setNode(ORIGIN, { width: 0, height: 0 });
  for (const { key, width, height } of slots) graph.setNode(key, { width, height });
  const { heads, tree } = spanningForest(slots, pointers);
  for (const { key, isRoot } of heads) graph.setEdge(ORIGIN, key, { minlen: isRoot ? 1 : 2, weight: isRoot ? 64 : 1 });
  const others = pointers.filter((pointer) => !tree.has(pointer) && pointer.from !== pointer.to);
  const given = [...tree, ...others.slice(0, MAX_CROSS_POINTERS)];
  for (const pointer of given) {
    graph.setEdge(pointer.from, pointer.to, {
      ...labelSize(pointer.label),
      labelpos: 'c',
      weight: tree.has(pointer) ? 2 : 1,
    });
  }
  layout(graph);

  // The library aligns the middles of slots, and an object is at the bottom of its own.
  const drop = (Math.max(NODE_HEIGHT, ...slots.map(({ height }) => height)) - NODE_HEIGHT) / 2;
  const places = new Map<string, Box>();
  for (const { key, isRoot, width, height } of slots) {
    const { x, y } = graph.node(key);
    places.set(key, boxAround({ x, y: isRoot ? y + drop : y }, width, height));
  }
  const routes = new Map<string, Point[]>();
  for (const pointer of given) {
    const via: Point[] = graph.edge(pointer.from, pointer.to).points.slice(1, -1);
    // Between neighbouring columns a straight arrow is clearer.
    if (via.length > 1) routes.set(pairKey(pointer), via);
  }
  return { places, routes };
}

/** Breadth first from the roots; then from the garbage, starting with what nothing points to. */
function spanningForest(
  slots: readonly Slot[],
  pointers: readonly ScenePointer[],
): { heads: Slot[]; tree: Set<ScenePointer> } {
  const [heads, tree, reached] = [[] as Slot[], new Set<ScenePointer>(), new Set<string>()];
  const spread = (starts: readonly Slot[]): void => {
    // Garbage that points into the rest hangs from there.
    heads.push(...starts.filter(({ key }) => !pointers.some(({ from, to }) => from === key && reached.has(to))));
    const queue = starts.map(({ key }) => key);
    for (const key of queue) reached.add(key);
    for (const key of queue) {
      for (const pointer of pointers) {
        if (pointer.from !== key || reached.has(pointer.to)) continue;
        reached.add(pointer.to);
        queue.push(pointer.to);
        tree.add(pointer);
      }
    }
  };
  spread(slots.filter(({ isRoot }) => isRoot));
  const targets = new Set(pointers.map(({ to }) => to));
  for (const slot of [...slots.filter(({ key }) => !targets.has(key)), ...slots])
    if (!reached.has(slot.key)) spread([slot]);
  return { heads, tree };
}
