// The functions that every generated program carries, each beside its twin on plain JavaScript objects.
// A script cannot ask an object's size, so int slot 0 records it; int slot 1 is for `visit`.

export interface Cell {
  readonly references: Reference[];
  readonly ints: number[];
}
export type Reference = Cell | null;

export const HEADER_INTS = 2;
const SHAPE_BASE = 10000;

export const LIBRARY = `
type Walk { int first; int next; }

object fill(object o, int references, int ints, int value) {
  o.int[0] = (references * ${SHAPE_BASE}) + ints;
  int i = ${HEADER_INTS};
  while (i < ints) {
    o.int[i] = value * i;
    i = i + 1 + (i / 16);
  }
  return o;
}

object make(int references, int ints, int value) {
  return fill(alloc(references, ints), references, ints, value);
}

object list(int length, int value, boolean circular) {
  object last = make(1, 3, value);
  object head = last;
  while (length > 1) {
    object cell = make(1, 2 + (length % 9), value + length);
    cell.object[0] = head;
    head = cell;
    length = length - 1;
  }
  if (circular) { last.object[0] = head; }
  return head;
}

object join(object left, object right, int value) {
  object node = make(2, 3, value);
  node.object[0] = left;
  node.object[1] = right;
  return node;
}

// The left subtree is held only by a temporary while the right one is built.
object tree(int depth, int value) {
  if (depth == 0) { return null; }
  return join(tree(depth - 1, value + 1), tree(depth - 1, value + 2), value);
}

// Each object is held only by its frame while the collection runs.
int descend(int depth, boolean eden) {
  if (depth == 0) {
    if (eden) { gcEden(); } else { gc(); }
    return 0;
  }
  object held = alloc(depth % 3, 1);
  held.int[0] = depth;
  return descend(depth - 1, eden) + held.int[0];
}

void litter(int count, int references, int ints) {
  while (count > 0) {
    object junk = alloc(references, ints);
    if (references > 0) { junk.object[0] = junk; }
    if (ints > 0) { junk.int[ints - 1] = -1; }
    count = count - 1;
  }
}

void rotate(object o, int turns) {
  int last = (o.int[0] / ${SHAPE_BASE}) - 1;
  while (turns > 0) {
    object first = o.object[0];
    int i = 0;
    while (i < last) {
      o.object[i] = o.object[i + 1];
      i = i + 1;
    }
    o.object[last] = first;
    turns = turns - 1;
  }
}

int visit(object o, Walk walk) {
  if (o == null) { return 1; }
  if (o.int[1] >= walk.first) { return 2 + (o.int[1] - walk.first); }
  o.int[1] = walk.next;
  walk.next = walk.next + 1;
  int sum = o.int[0];
  int references = sum / ${SHAPE_BASE};
  int ints = sum % ${SHAPE_BASE};
  int i = ${HEADER_INTS};
  while (i < ints) {
    sum = (sum * 31) + o.int[i];
    i = i + 1 + (i / 16);
  }
  sum = (sum * 31) + lastInt(o, ints);
  i = 0;
  while (i < references) {
    object child = o.object[i];
    if (child != null) { sum = (sum * 31) + visit(child, walk) + i; }
    i = i + 1;
  }
  return sum;
}

int lastInt(object o, int ints) {
  if (ints == ${HEADER_INTS}) { return 0; }
  return o.int[ints - 1];
}

// Sums up the contents and the sharing of everything that o reaches.
int digest(object o, Walk walk) {
  walk.next = walk.next + 1;
  walk.first = walk.next;
  return visit(o, walk);
}

void checkIfPresent(object o, int shape) {
  if (o != null) { assert(o.int[0] == shape, "a handle leads to the wrong object"); }
}
`;

/** The int slots that `fill` and `visit` touch: all of a small object's, and ever fewer of a large one's. */
export function sampledInts(ints: number): number[] {
  const indices = [];
  for (let i = HEADER_INTS; i < ints; i += 1 + Math.floor(i / 16)) indices.push(i);
  return indices;
}

export function make(references: number, ints: number, value: number): Cell {
  const cell: Cell = { references: new Array(references).fill(null), ints: new Array(ints).fill(0) };
  cell.ints[0] = references * SHAPE_BASE + ints;
  for (const i of sampledInts(ints)) cell.ints[i] = Math.imul(value, i);
  return cell;
}

export function list(length: number, value: number, circular: boolean): Cell {
  const last = make(1, 3, value);
  let head = last;
  for (let n = length; n > 1; n--) {
    const cell = make(1, 2 + (n % 9), value + n);
    cell.references[0] = head;
    head = cell;
  }
  if (circular) last.references[0] = head;
  return head;
}

export function tree(depth: number, value: number): Reference {
  if (depth === 0) return null;
  const node = make(2, 3, value);
  node.references.splice(0, 2, tree(depth - 1, value + 1), tree(depth - 1, value + 2));
  return node;
}

export function digest(root: Reference): number {
  const order = new Map<Cell, number>();
  function visit(cell: Cell): number {
    if (order.has(cell)) return 2 + order.get(cell)!;
    order.set(cell, order.size);
    const { references, ints } = cell;
    let sum = ints[0];
    const mix = (term: number): number => (sum = (Math.imul(sum, 31) + term) | 0);
    for (const i of sampledInts(ints.length)) mix(ints[i]);
    mix(ints.length === HEADER_INTS ? 0 : ints.at(-1)!);
    references.forEach((child, i) => child && mix(visit(child) + i));
    return sum;
  }
  return root ? visit(root) : 1;
}

export function reachableFrom(roots: Iterable<Reference>): Set<Cell> {
  const reached = new Set([...roots].filter((root) => root !== null));
  for (const cell of reached) for (const child of cell.references) if (child) reached.add(child);
  return reached;
}

/** At least what the cell takes on any collector, before rounding up to a size class. */
export function bytesOf(cell: Cell): number {
  return 24 + 8 * cell.references.length + 4 * cell.ints.length;
}
