// The points of a run at which it can stop, and how to tell one from another in a replay.
import type { Moment, PointName } from '../../protocol/time';
import type { Program } from '../language/bytecode';
import { eventName, type GcEvent } from '../machine/events';
import type { Watch } from '../machine/machine';
import type { ScriptThread } from '../machine/threads';

export type Point =
  | { readonly kind: 'statement'; readonly thread: ScriptThread; readonly pc: number }
  | { readonly kind: 'event'; readonly event: GcEvent }
  /** The run has written a line. */
  | { readonly kind: 'output' }
  /** Between two slices. If the run has failed, the one before was its last. */
  | { readonly kind: 'boundary' };

export const OUTPUT: Point = { kind: 'output' };
export const BOUNDARY: Point = { kind: 'boundary' };

/** False for a point that cannot matter. It keeps no state, never throws, and reads no frame but a statement's own. */
export type Sieve<Subject> = (subject: Subject) => boolean;

/** A watch that, of the events and statements which have a sieve, needs only those that get through. */
export interface SievedWatch extends Watch {
  readonly eventSieves?: ReadonlyMap<string, Sieve<GcEvent>>;
  readonly statementSieves?: ReadonlyMap<number, Sieve<ScriptThread>>;
}

/** Hears of the points that it watches, of each output and boundary, and of any that others watch. */
export interface Listener {
  readonly watch: SievedWatch;
  hear(point: Point): void;
}

export const NOTHING: Watch = { events: new Set(), statements: new Set() };
export const DEAF: Listener = { watch: NOTHING, hear: () => {} };
export const START: Moment = { clock: 0, slice: 0, legs: [] };

/** 0 for two moments within one tick of one slice, which only a replay can tell apart. */
export function compareRoughly(a: Moment, b: Moment): number {
  return a.slice - b.slice || a.clock - b.clock;
}

export function watchAll(...watches: SievedWatch[]): SievedWatch {
  const events = new Set(watches.flatMap((watch) => [...watch.events]));
  const eventSieves = joinSieves(watches.map((watch) => [watch.events, watch.eventSieves]));
  if (watches.some((watch) => watch.statements === 'all')) return { events, eventSieves, statements: 'all' };
  const pcsOf = (watch: Watch): ReadonlySet<number> => watch.statements as ReadonlySet<number>;
  const statements = new Set(watches.flatMap((watch) => [...pcsOf(watch)]));
  const statementSieves = joinSieves(watches.map((watch) => [pcsOf(watch), watch.statementSieves]));
  return { events, eventSieves, statements, statementSieves };
}

/** A point keeps a sieve only if all who watch it have one, and then gets through if any of theirs lets it. */
function joinSieves<Name, Subject>(
  watchers: readonly [ReadonlySet<Name>, ReadonlyMap<Name, Sieve<Subject>> | undefined][],
): Map<Name, Sieve<Subject>> {
  const joined = new Map<Name, Sieve<Subject>>();
  for (const [name, sieve] of watchers.flatMap(([, sieves]) => [...(sieves ?? [])])) {
    if (watchers.some(([names, sieves]) => names.has(name) && !sieves?.has(name))) continue;
    const other = joined.get(name);
    joined.set(name, other ? (subject) => other(subject) || sieve(subject) : sieve);
  }
  return joined;
}

/** A statement's pc, an event's name, or `output`. */
type Key = number | string;

function keyOf(point: Point): Key {
  if (point.kind === 'statement') return point.pc;
  return point.kind === 'event' ? eventName(point.event) : point.kind;
}

/** A stored moment names a statement by its place, which outlives any change to the compiler. */
function nameOf({ code }: Program, key: Key): PointName {
  return typeof key === 'string' ? key : { line: code[key].statement!.line, column: code[key].statement!.column };
}

/**
 * Keeps the way from the start of a slice to its latest point. Only watched points are heard, so counting starts afresh
 * whenever the watch changes.
 */
export class Trail {
  private settled: { key: Key; count: number }[] = [];
  /** The entry for the latest key is out of date: its count is `latestCount`. */
  private readonly counts = new Map<Key, number>();
  private latest: Key | undefined = undefined;
  private latestCount = 0;

  constructor(private readonly program: Program) {}

  clear(): void {
    if (this.settled.length > 0) this.settled = [];
    if (this.counts.size > 0) this.counts.clear();
    this.latest = undefined;
  }

  pass(point: Point): void {
    this.passKey(keyOf(point));
  }

  passKey(key: Key): void {
    if (key !== this.latest) {
      if (this.latest !== undefined) this.counts.set(this.latest, this.latestCount);
      this.latest = key;
      this.latestCount = this.counts.get(key) ?? 0;
    }
    this.latestCount++;
  }

  settle(): void {
    const way = this.way();
    this.clear();
    this.settled = way;
  }

  legs(): Moment['legs'] {
    return this.way().map(({ key, count }) => ({ point: nameOf(this.program, key), count }));
  }

  private way(): { key: Key; count: number }[] {
    const { settled, latest: key, latestCount: count } = this;
    if (key === undefined) return settled;
    const last = settled.at(-1);
    return last?.key === key ? settled.with(-1, { key, count: last.count + count }) : [...settled, { key, count }];
  }
}

/** Follows a moment's legs through the points of its slice. */
export class Approach {
  /** Every statement, since the compiled tier would be linked anew for any other set. */
  readonly watch: Watch;
  private leg = 0;
  private count = 0;

  constructor(
    private readonly program: Program,
    private readonly legs: Moment['legs'],
  ) {
    const events = legs.map(({ point }) => point).filter((point) => typeof point === 'string');
    this.watch = { events: new Set(events), statements: events.length < legs.length ? 'all' : new Set() };
  }

  get hasArrived(): boolean {
    return this.leg === this.legs.length;
  }

  /** Whether this point is the moment. Must be told of every point up to it. */
  reaches(point: Point): boolean {
    if (this.hasArrived) return false;
    const { point: wanted, count } = this.legs[this.leg];
    const key = keyOf(point);
    const place = typeof key === 'number' ? this.program.code[key].statement! : undefined;
    const matches =
      typeof wanted === 'string' ? wanted === key : wanted.line === place?.line && wanted.column === place.column;
    if (!matches || ++this.count < count) return false;
    this.leg++;
    this.count = 0;
    return this.hasArrived;
  }
}
