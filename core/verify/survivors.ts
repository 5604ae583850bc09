import type { Shapes } from '../heap/shapes';
import { KEY, VALUE } from '../weak/ephemerons';
import { kindOfType } from '../weak/reference-kinds';
import { FIRST_SHADOW, intsFor, NO_SHADOW, type Shadow, SHAPE, SLOTS } from './shadow-layout';

/** The shadows that one prune keeps, copied breadth first. A copied shadow's old SHAPE holds its new place, negated. */
export class Survivors {
  end = FIRST_SHADOW;
  private scanned = FIRST_SHADOW;
  /** The values of ephemerons whose keys have yet to be copied, and those keys once they have been. All are old places. */
  private readonly valuesOf = new Map<Shadow, Shadow[]>();
  private readonly reachedKeys: Shadow[] = [];
  private readonly weakSlots: number[] = [];

  constructor(
    private readonly shapes: Shapes,
    private readonly old: Int32Array,
    private readonly items: Int32Array,
  ) {}

  /** Gives its new place. */
  keep(shadow: Shadow): Shadow {
    if (shadow === NO_SHADOW) return NO_SHADOW;
    const { old, items, end: place } = this;
    const shape = old[shadow + SHAPE];
    if (shape < 0) return -shape;
    const ints = intsFor(this.shapes, shape);
    for (let index = 0; index < ints; index++) items[place + index] = old[shadow + index];
    this.end = place + ints;
    old[shadow + SHAPE] = -place;
    if (this.valuesOf.size > 0 && this.valuesOf.has(shadow)) this.reachedKeys.push(shadow);
    return place;
  }

  /** Gives each its new place. */
  keepAll(shadows: Int32Array): void {
    for (let index = 0; index < shadows.length; index++) shadows[index] = this.keep(shadows[index]);
  }

  /** Keeps all that those kept so far lead to, by strong slots and by ephemerons whose keys are kept. */
  close(): void {
    for (this.scan(); this.reachedKeys.length > 0; this.scan())
      for (const value of this.valuesOf.get(this.reachedKeys.pop()!)!) this.keep(value);
  }

  /** Keeps all that they lead to in any way. */
  closeWeakly(): void {
    this.scan();
    for (const index of this.weakSlots) {
      this.items[index] = this.keep(this.items[index]);
      this.scan();
    }
  }

  private scan(): void {
    const { items, shapes } = this;
    let shadow = this.scanned;
    while (shadow < this.end) {
      const shape = items[shadow + SHAPE];
      const first = shadow + SLOTS;
      const end = first + shapes.references(shape);
      const kind = kindOfType(shapes.type(shape));
      if (kind === undefined) for (let index = first; index < end; index++) items[index] = this.keep(items[index]);
      else for (let index = first; index < end; index++) this.weakSlots.push(index);
      if (kind === 'ephemeron') this.meetEphemeron(items[first + KEY], items[first + VALUE]);
      shadow = end + shapes.ints(shape);
    }
    this.scanned = shadow;
  }

  private meetEphemeron(key: Shadow, value: Shadow): void {
    if (key === NO_SHADOW) return;
    if (this.old[key + SHAPE] < 0) this.keep(value);
    else if (this.valuesOf.has(key)) this.valuesOf.get(key)!.push(value);
    else this.valuesOf.set(key, [value]);
  }
}
