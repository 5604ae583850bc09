import { type Address, NULL } from '../heap/address';
import type { Span } from '../language/diagnostic';

export type FailureKind = 'assertion' | 'error' | 'out-of-memory' | 'deadlock' | 'violation';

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
export function violation(invariant: string, detail: string, cell?: Address): RunFailure {
  return new RunFailure('violation', `invariant broken: ${invariant} (${detail})`, cell);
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
}

export interface Outcome {
  /** Undefined if the script succeeded. */
  readonly failure: Failure | undefined;
}

/** The process's exit status. */
export function exitStatus({ failure }: Outcome): number {
  if (failure === undefined) return 0;
  return failure.kind === 'violation' ? 3 : 1;
}
