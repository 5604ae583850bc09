import type { Shapes } from '../heap/shapes';

export type ReferenceKind = 'weakref' | 'softref' | 'phantomref' | 'ephemeron';

/** Reference objects have these types in the shape table, below those of scripts. */
export const REFERENCE_TYPES: Readonly<Record<ReferenceKind, number>> = {
  weakref: -2,
  softref: -3,
  phantomref: -4,
  ephemeron: -5,
};
const KINDS = Object.keys(REFERENCE_TYPES) as ReferenceKind[];

export function kindOfType(type: number): ReferenceKind | undefined {
  return type > REFERENCE_TYPES.weakref ? undefined : KINDS[REFERENCE_TYPES.weakref - type];
}

export function slotNames(kind: ReferenceKind): readonly string[] {
  return kind === 'ephemeron' ? ['key', 'value'] : ['referent'];
}

/** A shape with slots that collectors do not follow. */
export function internReferenceShape(shapes: Shapes, kind: ReferenceKind): number {
  const shape = shapes.intern(REFERENCE_TYPES[kind], slotNames(kind).length, 0);
  shapes.setTraced(shape, 0);
  return shape;
}
