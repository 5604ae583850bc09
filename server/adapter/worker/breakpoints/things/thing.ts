// What the breakpoints on an object, a block or an address have in common.
import { NOTHING, type Point } from '../../../../../core/history/points';
import { eventNamesOf, type GcEvent } from '../../../../../core/machine/events';
import type { Machine, Watch } from '../../../../../core/machine/machine';
import { type FieldName, RUN_FIELDS, type Subject } from '../../../../../core/query/event-fields';
import type { Occasion, Report } from '../trigger';

/** Something that has happened to a thing. It is put into words only if the run stops for it. */
export interface Happening extends Subject {
  words(): Pick<Report, 'heading' | 'sentence'>;
}

export type Watcher = Pick<Occasion<Happening>, 'watch' | 'contextAt' | 'reset'>;

export interface ThingKind {
  /** Of the target, which follows the kind in a breakpoint's name. */
  readonly examples: string;
  /** What its condition can use, beside the run's fields. */
  readonly fields: readonly FieldName[];
  /** Undefined if the target is not written as the examples are. Throws a QueryError if it could never be hit. */
  watcher(machine: Machine, target: string): Watcher | undefined;
}

export function reportOf({ fields }: ThingKind, happening: Happening): Report {
  return { ...happening.words(), subject: happening, fields: [...fields, ...RUN_FIELDS] };
}

export function events(...names: string[]): Watch {
  return { ...NOTHING, events: new Set(names) };
}

/** A watcher that compares each point with the last must hear of all, or its stops would depend on other breakpoints. */
export function everyPoint({ definition }: Machine): Watch {
  const names = eventNamesOf(definition);
  return { events: new Set([...names, 'store']), statements: 'all' };
}

export function eventAt<Kind extends GcEvent['kind']>(
  point: Point,
  kind: Kind,
): (GcEvent & { kind: Kind }) | undefined {
  return point.kind === 'event' && point.event.kind === kind ? (point.event as GcEvent & { kind: Kind }) : undefined;
}

/** These points are heard whatever is watched, and one comes soon after anything that a collector does. */
export function endsPieceOfWork(point: Point): boolean {
  return point.kind === 'boundary' || !!eventAt(point, 'phase') || !!eventAt(point, 'collection-end');
}
