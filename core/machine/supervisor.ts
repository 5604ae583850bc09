// How the machine runs a collector that is the user's own code. The server that loaded it supplies the supervisor.
import type { Collector, CollectorDefinition } from '../collectors/collector';
import type { Machine, Observer } from './machine';

/** A line of the user's source, and the function that it is in. */
export interface OwnLine {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly name: string;
}

/** Watches over one machine's collector. */
export interface Supervisor {
  /** The calls of the user's code that led to the run's failure, innermost first. */
  readonly trace: readonly OwnLine[];
  /** An observer is no part of the run, whatever it calls or throws. */
  shield(observer: Observer): Observer;
  create(): Collector;
  /** Throws a RunFailure if the collector throws, hangs or is not deterministic. */
  runSlice(slice: () => void): void;
}

export interface OwnDefinition extends CollectorDefinition {
  /** Its main file, and a hash of that and of the user's other files that it imports. */
  readonly source: { readonly path: string; readonly hash: string };
  supervise(machine: Machine): Supervisor;
}

export function isOwn(definition: CollectorDefinition): definition is OwnDefinition {
  return 'supervise' in definition;
}
