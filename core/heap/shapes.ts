import { alignUp, INT_BYTES, WORD_BYTES } from './address';
import type { IntList } from './int-list';
import type { ObjectModel } from './object-model';
import type { Store } from './store';

/** What fits the narrowest header's 19-bit field. */
export const MAX_SHAPES = 2 ** 19;
export const NO_SHAPE = 0;

/** A shape is a row of the table, at `id << SHAPE_SHIFT`. */
export const SHAPE_SHIFT = 3;
export const SHAPE_COLUMNS = { references: 0, ints: 1, bytes: 2, traced: 3, type: 4, destructible: 5 } as const;
const { references: REFERENCES, ints: INTS, bytes: BYTES, traced: TRACED, type: TYPE } = SHAPE_COLUMNS;
const { destructible: DESTRUCTIBLE } = SHAPE_COLUMNS;

/** Shapes of at most this many slots of each kind are found by indexing. */
const SMALL = 64;
const NO_ROWS: Int32Array = new Int32Array();

/** Every (type, reference count, int count) met so far, each under a non-zero id. */
export class Shapes {
  /** Never replaced: it starts at its full capacity, of which untouched pages cost nothing. */
  readonly table: Int32Array;
  private readonly rows: IntList;
  // Both indexes are derived from the table.
  private readonly smallUntyped = new Int32Array(SMALL * SMALL);
  private readonly ids = new Map<string, number>();
  /** The rows from which they were last rebuilt, unless one has been added since. */
  private indexed = NO_ROWS;

  constructor(
    store: Store,
    private readonly model: ObjectModel,
    private readonly untyped: number,
  ) {
    this.rows = store.list(MAX_SHAPES << SHAPE_SHIFT);
    this.table = this.rows.items;
    this.rows.extend(1 << SHAPE_SHIFT);
    store.afterLoad(() => this.isIndexed() || this.reindex());
  }

  /** NO_SHAPE if there is no room for another. */
  intern(type: number, references: number, ints: number, destructible = false): number {
    const known = this.ids.get(key(type, references, ints));
    if (known !== undefined) return known;
    if (this.rows.length === this.table.length) return NO_SHAPE;

    const row = this.rows.extend(1 << SHAPE_SHIFT);
    this.table[row + REFERENCES] = this.table[row + TRACED] = references;
    this.table[row + INTS] = ints;
    this.table[row + BYTES] = this.bytesFor(references, ints);
    this.table[row + TYPE] = type;
    this.table[row + DESTRUCTIBLE] = Number(destructible);
    this.indexed = NO_ROWS;
    return this.index(row >> SHAPE_SHIFT);
  }

  /** NO_SHAPE if it has not been interned. */
  findUntyped(references: number, ints: number): number {
    if (isSmall(references, ints)) return this.smallUntyped[references * SMALL + ints];
    return this.ids.get(key(this.untyped, references, ints)) ?? NO_SHAPE;
  }

  bytesFor(references: number, ints: number): number {
    const { headerBytes, minimumBytes, alignment } = this.model;
    return Math.max(minimumBytes, alignUp(headerBytes + references * WORD_BYTES + ints * INT_BYTES, alignment));
  }

  isKnown(shape: number): boolean {
    return shape > 0 && shape < this.rows.length >> SHAPE_SHIFT;
  }

  references(shape: number): number {
    return this.table[(shape << SHAPE_SHIFT) + REFERENCES];
  }

  ints(shape: number): number {
    return this.table[(shape << SHAPE_SHIFT) + INTS];
  }

  bytes(shape: number): number {
    return this.table[(shape << SHAPE_SHIFT) + BYTES];
  }

  type(shape: number): number {
    return this.table[(shape << SHAPE_SHIFT) + TYPE];
  }

  isDestructible(shape: number): boolean {
    return this.table[(shape << SHAPE_SHIFT) + DESTRUCTIBLE] !== 0;
  }

  /** How many of the reference slots, from the first, a collector follows. The rest are weak. */
  traced(shape: number): number {
    return this.table[(shape << SHAPE_SHIFT) + TRACED];
  }

  setTraced(shape: number, count: number): void {
    this.table[(shape << SHAPE_SHIFT) + TRACED] = count;
  }

  private index(shape: number): number {
    const [type, references, ints] = [this.type(shape), this.references(shape), this.ints(shape)];
    this.ids.set(key(type, references, ints), shape);
    if (type === this.untyped && isSmall(references, ints)) this.smallUntyped[references * SMALL + ints] = shape;
    return shape;
  }

  /** Whether the indexes still fit the table, as after going back to a time with the same shapes. */
  private isIndexed(): boolean {
    const { indexed, table } = this;
    if (indexed.length !== this.rows.length) return false;
    for (let at = 0; at < indexed.length; at++) if (indexed[at] !== table[at]) return false;
    return true;
  }

  private reindex(): void {
    this.ids.clear();
    this.smallUntyped.fill(NO_SHAPE);
    for (let shape = 1; this.isKnown(shape); shape++) this.index(shape);
    this.indexed = this.rows.save();
  }
}

function isSmall(references: number, ints: number): boolean {
  return (references | ints) >>> 0 < SMALL;
}

function key(type: number, references: number, ints: number): string {
  return `${type} ${references} ${ints}`;
}
