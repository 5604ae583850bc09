import type { Box, Graph, GraphNode, Mark } from '../../protocol/graph';
import type { CellCounts } from '../../protocol/heap';
import { Changes } from './changes';
import { describeExtent, describeObject, describePointers } from './descriptions';
import { centreOf, coordinates, enclose, grow } from './geometry';
import { pairKey } from './layered';
import type { Layout } from './layout';
import { arrow, type ArrowKind, legendOf } from './legend';
import { BOLD, CENTRED, changedCorner, inkOn, rect, stateBox, stateName, stateShape, text } from './marks';
import { Router } from './routes';
import type { Scene, SceneObject, SceneRoot } from './scene';
import { labelSize, nodeBox, shorten, SMALL_SIZE, staleBox, TITLE_SIZE } from './sizes';

const MARGIN = 14;

/** `before` is the scene against which changes are marked. */
export function drawGraph(scene: Scene, layout: Layout, before?: Scene): Graph {
  layout.fit(scene);
  const changes = new Changes(scene, before);
  const nodes = [
    ...scene.roots.map((root) => drawRoot(scene, root, layout.places.get(root.key)!)),
    ...scene.objects.flatMap((object) => drawObject(scene, object, layout.places.get(object.key)!, changes)),
  ];
  const boxes = new Map(nodes.map(({ key, box }) => [key, box]));
  const router = new Router([...boxes.values()]);
  const routes = scene.pointers.map((pointer) => {
    const [from, to] = [boxes.get(pointer.from)!, boxes.get(pointer.isStale ? staleKey(pointer.to) : pointer.to)!];
    return { pointer, ...router.route(from, to, labelSize(pointer.label), layout.routes.get(pairKey(pointer))) };
  });
  const places = [...scene.roots, ...scene.objects].map(({ key }) => layout.places.get(key)!);
  const drawn = enclose([...places, ...routes.map(({ bounds }) => bounds)]);
  layout.bounds = enclose([grow(drawn, MARGIN), ...(layout.bounds ? [layout.bounds] : [])]);

  const moved = scene.objects.filter(({ stale }) => stale !== undefined);
  const counts: CellCounts = { allocated: 0, grey: 0, marked: 0 };
  for (const { state } of [...scene.objects, ...moved.map(({ stale }) => stale!)])
    counts[state] = (counts[state] ?? 0) + 1;
  const kinds = new Set<ArrowKind>(scene.pointers.map(({ kind }) => kind));
  if (moved.length > 0) kinds.add('forwarding');
  return {
    bounds: layout.bounds,
    nodes,
    arrows: [
      ...routes.flatMap(({ pointer, d, head }) => arrow(pointer.kind, d, head, changes.ofPointer(pointer))),
      ...moved.flatMap(({ key }) => drawForwarding(boxes.get(staleKey(key))!, boxes.get(key)!)),
      ...routes.flatMap(({ pointer, label }) => (pointer.label === '' ? [] : drawLabel(pointer.label, label))),
    ],
    workLists: scene.workLists,
    counts,
    legend: legendOf(counts, scene.objects, kinds),
    extent: describeExtent(scene),
    isWhole: scene.leftOut.objects === 0,
  };
}

function staleKey(key: string): string {
  return `${key} stale`;
}

function drawRoot(scene: Scene, { key, name, place, cell, block }: SceneRoot, box: Box): GraphNode {
  const { x } = centreOf(box);
  const marks = [
    rect(box, 'paper', 'quiet', { rx: box.height / 2 }),
    text(shorten(name), { x, y: box.y + 15 }, TITLE_SIZE, 'text', { ...CENTRED, ...BOLD }),
    text(shorten(place), { x, y: box.y + 27 }, SMALL_SIZE, 'quiet', CENTRED),
  ];
  const description = [`${name}, ${place}.`, ...describePointers(scene, key)].join(' ');
  return { key, kind: 'root', cell, block, description, changed: false, box, marks };
}

function drawObject(scene: Scene, object: SceneObject, slot: Box, changes: Changes): GraphNode[] {
  const { key, label, cell, block, stale } = object;
  const box = nodeBox(slot);
  const change = changes.ofObject(object);
  const marks = [
    stateBox(box, object),
    ...stateShape(object, { x: box.x + 11, y: box.y + box.height / 2 }),
    text(shorten(label), { x: box.x + 21, y: box.y + 15 }, TITLE_SIZE, inkOn(object), BOLD),
    text(cell, { x: box.x + 21, y: box.y + 28 }, SMALL_SIZE, inkOn(object)),
    ...drawFootnote(object, box),
    ...(change ? [changedCorner(box)] : []),
  ];
  const description = describeObject(scene, object, change);
  const node: GraphNode = { key, kind: 'object', cell, block, description, changed: change !== undefined, box, marks };
  return stale === undefined ? [node] : [node, drawStaleCopy(object, staleBox(slot), changes.ofStaleCopy(object))];
}

function drawFootnote({ isBeingScanned, hidden }: SceneObject, box: Box): Mark[] {
  const notes = [
    isBeingScanned && 'scanning',
    hidden.in > 0 && `+${hidden.in} in`,
    hidden.out > 0 && `+${hidden.out} out`,
  ];
  const note = notes.filter(Boolean).join(' ');
  const at = { x: centreOf(box).x, y: box.y + box.height + 11 };
  return note === '' ? [] : [text(note, at, SMALL_SIZE, 'text', { ...CENTRED, 'font-style': 'italic' })];
}

function drawStaleCopy({ key, label, cell: now, stale }: SceneObject, box: Box, changed: boolean): GraphNode {
  const copy = stale!;
  const { cell, block } = copy;
  const marks = [
    stateBox(box, copy),
    ...stateShape(copy, { x: box.x + 11, y: box.y + box.height / 2 }),
    text(cell, { x: box.x + 21, y: box.y + 12.5 }, SMALL_SIZE, inkOn(copy)),
    ...(changed ? [changedCorner(box)] : []),
  ];
  const description = `Stale copy of ${label} at ${cell}: ${stateName(copy)}. The object is now at ${now}.`;
  return { key: staleKey(key), kind: 'stale', cell, block, description, changed, box, marks };
}

function drawForwarding(stale: Box, object: Box): Mark[] {
  const { x } = centreOf(stale);
  const [start, end] = [stale.y + stale.height, object.y - 1].map((y) => ({ x, y }));
  return arrow('forwarding', `M${coordinates(start)}L${coordinates(end)}`, [start, end]);
}

function drawLabel(label: string, box: Box): Mark[] {
  const { x, y } = centreOf(box);
  return [rect(box, 'paper'), text(shorten(label), { x, y: y + 3.3 }, SMALL_SIZE, 'quiet', CENTRED)];
}
