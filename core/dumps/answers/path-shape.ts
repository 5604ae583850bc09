/** A step that was taken within this many before counts as another turn of the same loop. */
const LOOP_LENGTH = 6;
/** On a path that is longer than this, any step that comes again does. */
const DEEP = 24;

/**
 * A sequence of sorts of step, in which each walk through a list or a tree is one part. Shapes that grow from one empty
 * shape are the same object if they are equal.
 */
export class Shape<Sort extends number | string> {
  private readonly extensions = new Map<Sort, Shape<Sort>>();
  private readonly depth: number;
  private readonly loopsAfter = new Map<string, Shape<Sort>>();

  /** Its last part is the one of `sorts`, or if it `loops`, any number of them in any order. */
  constructor(
    readonly before?: Shape<Sort>,
    readonly sorts: readonly Sort[] = [],
    readonly loops = false,
  ) {
    this.depth = before ? before.depth + 1 : 0;
  }

  /** Only a named step starts a loop: two arrays on a path are no list. */
  extend(sort: Sort, isNamed: boolean): Shape<Sort> {
    if (this.loops && this.sorts.includes(sort)) return this;
    let longer = this.extensions.get(sort);
    if (!longer) {
      const reach = this.depth > DEEP ? DEEP : isNamed ? LOOP_LENGTH : 0;
      longer = Shape.closeLoop(this, sort, reach) ?? new Shape(this, [sort]);
      this.extensions.set(sort, longer);
    }
    return longer;
  }

  private static closeLoop<Sort extends number | string>(
    shape: Shape<Sort>,
    sort: Sort,
    reach: number,
  ): Shape<Sort> | undefined {
    const passed = new Set<Sort>();
    for (let back = 0; shape.before && back < reach; back++, shape = shape.before) {
      for (const each of shape.sorts) passed.add(each);
      if (!passed.has(sort)) continue;
      const sorts = [...passed].sort();
      const { loopsAfter } = shape.before;
      if (!loopsAfter.has(sorts.join())) loopsAfter.set(sorts.join(), new Shape(shape.before, sorts, true));
      return loopsAfter.get(sorts.join());
    }
    return undefined;
  }
}

/** Such as `.next ×*` or `(.left | .right) ×*`, for each part. */
export function wordShape(shape: Shape<string>, viaOf: (sort: string) => string): string[] {
  const parts: string[] = [];
  for (let part = shape; part.before; part = part.before) {
    const vias = [...new Set(part.sorts.map(viaOf))].sort();
    parts.unshift(`${vias.length > 1 ? `(${vias.join(' | ')})` : vias[0]}${part.loops ? ' ×*' : ''}`);
  }
  return parts;
}
