import type { Box } from '../../protocol/graph';
import { enclose, grow, overlap, type Point } from './geometry';
import { layOutInLayers } from './layered';
import type { Scene, ScenePointer } from './scene';
import { type Slot, slotsOf } from './sizes';

/** Between a newcomer and what points to it: room for an arrow with its label. */
const COLUMN_GAP = 72;
const ROW_GAP = 22;
const ROWS_TRIED = 80;
/** As costs, in pixels of distance. */
const OTHER_COLUMN = 150;
const ABSENTEES_PLACE = 120;
const ABOVE_THE_TOP = 10_000;
/** The places of roots and objects that are no longer drawn are kept, for stepping back, up to this many. */
const MAX_PLACES = 512;
const MAX_SPRAWL = 6;

/**
 * Where each root and object is drawn, by its identity. The library lays out the first scene. After that, whatever has
 * a place keeps it and newcomers are fitted in, until a scene is mostly new.
 */
export class Layout {
  /** Those that were drawn last come last. */
  places = new Map<string, Box>();
  routes = new Map<string, Point[]>();
  /** All that has been drawn since the library last ran, so that the picture does not shift as things go. */
  bounds: Box | undefined = undefined;
  private columns = { roots: 0, objects: 0, top: 0 };

  /** Lays out all that any of the scenes shows, afresh. */
  start(scenes: readonly Scene[]): void {
    const slots = [...new Map(scenes.flatMap(slotsOf).map((slot) => [slot.key, slot])).values()];
    // Of all that a slot or a root has pointed to, the last.
    const pointers = new Map(
      scenes.flatMap(({ pointers }) => pointers).map((each) => [`${each.from} ${each.label}`, each]),
    );
    ({ places: this.places, routes: this.routes } = layOutInLayers(slots, [...pointers.values()]));
    const extent = (isRoot: boolean): Box =>
      enclose(slots.filter((slot) => slot.isRoot === isRoot).map(({ key }) => this.places.get(key)!));
    const [roots, objects] = [extent(true), extent(false)];
    this.columns = {
      roots: roots.width > 0 ? roots.x : objects.x - 2 * COLUMN_GAP,
      objects: objects.x,
      top: enclose([...this.places.values()]).y,
    };
    this.bounds = undefined;
  }

  /** Whether a neighbourhood has wandered so far that the picture would be mostly empty. */
  isStrayedFrom({ objects, leftOut }: Scene): boolean {
    const known = enclose(objects.flatMap(({ key }) => this.places.get(key) ?? []));
    const { width, height } = this.bounds ?? known;
    return leftOut.objects > 0 && width * height > MAX_SPRAWL * known.width * known.height;
  }

  /** Gives a place to everything in the scene. */
  fit(scene: Scene): void {
    const known = scene.objects.filter(({ key }) => this.places.has(key)).length;
    const isMostlyNew = known === 0 || scene.objects.length - known > Math.max(known, 8);
    if (isMostlyNew) return this.start([scene]);

    const slots = slotsOf(scene);
    const taken = new Map<string, Box>();
    // A place may have been lent to another while its owner was not drawn.
    for (const [key, place] of [...this.places].reverse()) {
      if (slots.some((slot) => slot.key === key) && !overlapsAny(place, taken.values())) taken.set(key, place);
    }
    const waiting = slots.filter(({ key }) => !taken.has(key));
    while (waiting.length > 0) {
      const hasAnchor = ({ key }: Slot): boolean =>
        scene.pointers.some(({ from, to }) => (to === key && taken.has(from)) || (from === key && taken.has(to)));
      const anchored = waiting.findIndex(hasAnchor);
      const [slot] = waiting.splice(Math.max(0, anchored), 1);
      this.forget(slot.key);
      taken.set(slot.key, this.placeNear(slot, this.idealFor(slot, scene.pointers, taken), taken));
    }
    for (const [key, place] of taken) {
      this.places.delete(key);
      this.places.set(key, place);
    }
    for (const key of [...this.places.keys()].slice(0, -MAX_PLACES)) this.forget(key);
  }

  private forget(key: string): void {
    if (!this.places.delete(key)) return;
    for (const pair of this.routes.keys()) if (pair.split(' > ').includes(key)) this.routes.delete(pair);
  }

  /** To the right of an object that points to it, or else to the left of one that it points to. */
  private idealFor(slot: Slot, pointers: readonly ScenePointer[], taken: ReadonlyMap<string, Box>): Point {
    const { roots, objects, top } = this.columns;
    const holder = taken.get(pointers.findLast(({ from, to }) => to === slot.key && taken.has(from))?.from ?? '');
    const target = taken.get(pointers.find(({ from, to }) => from === slot.key && taken.has(to))?.to ?? '');
    const anchor = holder ?? target;
    const y = anchor === undefined ? top : anchor.y + anchor.height - slot.height;
    if (slot.isRoot) return { x: roots, y };
    if (holder !== undefined) return { x: Math.max(objects, holder.x + holder.width + COLUMN_GAP), y };
    return { x: Math.max(objects, (target?.x ?? objects) - COLUMN_GAP - slot.width), y };
  }

  private placeNear({ width, height, isRoot }: Slot, ideal: Point, taken: ReadonlyMap<string, Box>): Box {
    let best = { cost: Infinity, place: { ...ideal, width, height } };
    const pitch = (height + ROW_GAP) / 2;
    for (let column = 0; column <= (isRoot ? 0 : 2); column++) {
      for (let row = -ROWS_TRIED; row <= 3 * ROWS_TRIED; row++) {
        const place = { x: ideal.x + column * (width + COLUMN_GAP), y: ideal.y + row * pitch, width, height };
        let cost = Math.abs(row) * pitch + column * OTHER_COLUMN + (place.y < this.columns.top ? ABOVE_THE_TOP : 0);
        if (cost >= best.cost || overlapsAny(grow(place, ROW_GAP, ROW_GAP - 1), taken.values())) continue;
        if (overlapsAny(place, this.places.values())) cost += ABSENTEES_PLACE;
        if (cost < best.cost) best = { cost, place };
      }
    }
    return best.place;
  }
}

function overlapsAny(box: Box, others: Iterable<Box>): boolean {
  for (const other of others) if (overlap(box, other)) return true;
  return false;
}
