// What `tricolor faults --json` prints. Listing the faults needs no run.

export interface ListedFault {
  readonly name: string;
  /** The collector that it runs on when none is named. */
  readonly collector: string;
  /** A script that shows it, relative to the package. */
  readonly example: string;
  /** The URL of the upstream report or fix. */
  readonly source: string;
  readonly sourceTitle: string;
  readonly kind: 'race' | 'sequential';
  readonly wentWrong: string;
  readonly safeguard: string;
  /** The invariant that the example breaks: its name, and what it says. */
  readonly breaks: string;
  readonly statement: string;
}

/** What the gallery can do with a fault's example. */
export type FaultAction = 'open' | 'debug' | 'search';
