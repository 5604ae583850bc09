import type { Clue, Evidence, Invariant } from '../collectors/invariant';
import { type Address, NULL } from '../heap/address';
import type { Span } from '../language/diagnostic';
import type { OwnLine } from './supervisor';

/**
 * `collector` is for a user's own that throws, hangs or is not deterministic. `stall` is a deadlock or livelock of
 * threads that still run, which only a search can tell.
 */
export type FailureKind = 'assertion' | 'error' | 'out-of-memory' | 'deadlock' | 'violation' | 'collector' | 'stall';

/** Thrown to end a run. The heap and the frames stay as they were, for inspection. */
export class RunFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** The cell that it is about. */
    readonly cell?: Address,
  ) {
    super(message);
  }
}

/** A broken heap invariant: the collector's fault, never the script's. */
export class BrokenInvariant extends RunFailure {
  constructor(
    readonly invariant: Invariant,
    readonly detail: string,
    readonly evidence: Evidence,
  ) {
    super('violation', `invariant broken: ${invariant.statement} (${detail})`, evidence.objects?.[0]);
  }
}

/** A bare statement is an assertion in the collector's code, which has no name of its own. `about` may be one object. */
export function violation(invariant: Invariant | string, detail: string, about: Address | Evidence = {}): RunFailure {
  return new BrokenInvariant(
    typeof invariant === 'string' ? { name: 'assertion', statement: invariant } : invariant,
    detail,
    typeof about === 'number' ? { objects: [about] } : about,
  );
}

export function scriptError(message: string): RunFailure {
  return new RunFailure('error', message);
}

export function nonNull(address: Address): Address {
  if (address === NULL) throw scriptError('null dereference');
  return address;
}

export interface Failure {
  readonly kind: FailureKind;
  readonly message: string;
  /** The id of the thread that failed. */
  readonly thread: number;
  /** Where that thread stood, or for a collector thread the script thread that started the cycle. */
  readonly span: Span | undefined;
  readonly cell: Address | undefined;
  /** The calls of a user's own collector that led to it, innermost first. */
  readonly trace?: readonly OwnLine[];
  /** Set if that is its kind. */
  readonly violation?: Violation;
}

export interface Violation {
  /** Its name. */
  readonly invariant: string;
  readonly statement: string;
  readonly detail: string;
  /** There is no id for a free cell, nor in a run that keeps no identities. */
  readonly objects: readonly { readonly id: number | undefined; readonly address: Address }[];
  /** The one that came upon it, then those that the check names or that are in the middle of a protocol. */
  readonly threads: readonly { readonly id: number; readonly name: string; readonly protocol: string | undefined }[];
  readonly clues: readonly Clue[];
}

export interface Outcome {
  /** Undefined if the script succeeded. */
  readonly failure: Failure | undefined;
}

/** The process's exit status. */
export function exitStatus({ failure }: Outcome): number {
  if (failure === undefined) return 0;
  return ['violation', 'collector', 'stall'].includes(failure.kind) ? 3 : 1;
}
