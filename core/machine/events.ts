import type { Phase } from '../../protocol/heap';
import type { Address } from '../heap/address';
import type { Handle } from '../weak/handles';
import type { NextStep, Step, Steps } from './steps';

export interface EventKind {
  readonly name: string;
  readonly description: string;
}

/** The events that every collector reports. */
export const EVENT_KINDS = [
  { name: 'phase', description: 'A collection enters a phase' },
  { name: 'collection', description: 'A collection starts' },
  { name: 'collection-end', description: 'A collection has finished' },
  { name: 'allocate', description: 'An object has been allocated' },
  { name: 'mark', description: 'An object has been marked' },
  { name: 'forward', description: 'An object has been forwarded to its copy' },
  { name: 'lost-race', description: 'A thread has lost the race to forward an object' },
  { name: 'barrier', description: 'A barrier takes its slow path' },
  { name: 'weak-clear', description: 'A reference, an ephemeron or a weak handle is about to be cleared' },
  { name: 'finalize', description: "An object's finalizer is about to run" },
  { name: 'sweep', description: 'A block is about to be swept' },
  { name: 'destroy', description: "An object's destructor runs" },
  { name: 'free', description: "An object's memory is about to be freed" },
  { name: 'exit', description: 'The script is about to end' },
] as const satisfies readonly EventKind[];

/** The names of the common events, and of the collector's own. */
export function eventNamesOf({ events }: { readonly events: readonly EventKind[] }): string[] {
  return [...EVENT_KINDS, ...events].map(({ name }) => name);
}

export type EventName = (typeof EVENT_KINDS)[number]['name'];

/**
 * The script has stored to a slot of `cell` or, with no cell, to a global. It travels as events do, so that a replay can
 * stop there again, but it is no GC event. `old` is what the slot held when the store's barrier began.
 */
export interface StoreEvent {
  readonly kind: 'store';
  readonly cell: Address | undefined;
  readonly slot: Address;
  readonly old: number;
  readonly value: number;
}

/** The running thread has taken a step, or with none has run up to a protocol's first. It is no GC event either. */
export interface SteppedEvent {
  readonly kind: 'stepped';
  readonly step: Step | undefined;
}

/** `step` is the line of the collector's listing at which the event happened. */
export type GcEvent =
  | StoreEvent
  | SteppedEvent
  | { readonly kind: 'phase'; readonly phase: Phase }
  | { readonly kind: 'collection' | 'collection-end' | 'exit' }
  | { readonly kind: 'allocate' | 'finalize'; readonly cell: Address }
  /** `from` is the object whose slot led to the cell, or NULL for a root. */
  | { readonly kind: 'mark'; readonly cell: Address; readonly from: Address; readonly step: Step }
  /** `cell` is the referent or key of the reference object `from` or, if that is NULL, of `handle`. */
  | {
      readonly kind: 'weak-clear';
      readonly cell: Address;
      readonly from: Address;
      readonly handle?: Handle;
      readonly step: Step;
    }
  /** `from` is the object's old address. */
  | { readonly kind: 'forward'; readonly cell: Address; readonly from: Address; readonly step: Step }
  | { readonly kind: 'lost-race' | 'barrier' | 'destroy' | 'free'; readonly cell: Address; readonly step: Step }
  | { readonly kind: 'sweep'; readonly block: Address; readonly step: Step }
  /** One that the collector declares in its definition. */
  | {
      readonly kind: 'own';
      readonly name: string;
      readonly step: Step;
      readonly cell?: Address;
      readonly block?: Address;
    };

export function eventName(event: GcEvent): string {
  return event.kind === 'own' ? event.name : event.kind;
}

const FLAGS = [...EVENT_KINDS.map(({ name }) => name), 'store', 'stepped'] as const;

/**
 * Delivers events at once, in the middle of whatever the collector is doing. The listener pauses the run by not
 * returning, so a stop costs the collector no code and cannot change what it does.
 */
export class Events {
  /** Test these before building an event on a hot path. */
  readonly watched = Object.fromEntries(FLAGS.map((name) => [name, false])) as Record<(typeof FLAGS)[number], boolean>;
  private names: ReadonlySet<string> = new Set();
  /** One of the names, or none. Events of a kind come in long runs, and this spares them the lookup. */
  private lastDelivered = '';
  private stepInProgress: Step | undefined = undefined;

  constructor(private readonly listener: (event: GcEvent) => void) {}

  watch(names: Iterable<string>): void {
    this.names = new Set(names);
    this.lastDelivered = '';
    for (const name of FLAGS) this.watched[name] = this.names.has(name);
  }

  stored(cell: Address | undefined, slot: Address, old: number, value: number): void {
    if (this.watched.store) this.listener({ kind: 'store', cell, slot, old, value });
  }

  /** Runs the protocol through `step`, before which it is suspended, and tells of that. */
  takeStep<Result>(steps: Steps<Result>, step: Step | undefined): IteratorResult<NextStep, Result> {
    this.stepInProgress = step;
    const next = steps.next();
    this.stepped();
    return next;
  }

  /** Also for just before a change of phase, so that what a step has done so far is seen in the phase that it was for. */
  stepped(): void {
    if (this.watched.stepped) this.listener({ kind: 'stepped', step: this.stepInProgress });
  }

  /** Does what the protocol's plain form does, and tells of each step. */
  stepThrough<Result>(steps: Steps<Result>): Result {
    for (let step: Step | undefined; ;) {
      const next: IteratorResult<NextStep, Result> = this.takeStep(steps, step);
      if (next.done) return next.value;
      ({ step } = next.value);
    }
  }

  emit(event: GcEvent): void {
    const name = eventName(event);
    if (name !== this.lastDelivered) {
      if (!this.names.has(name)) return;
      this.lastDelivered = name;
    }
    this.listener(event);
  }
}
