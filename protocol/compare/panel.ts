// What passes between the Compare panel and the extension.
import type { Comparison } from './comparison';

/** The form, as it was typed. Lists have commas or spaces between their values. */
export interface CompareOrder {
  readonly collectors: readonly string[];
  readonly heaps: string;
  /** Empty if none is varied. */
  readonly option: string;
  readonly values: string;
  readonly findsSmallestHeap: boolean;
}

export interface OfferedCollector {
  /** A built-in one's name, or the path of a file. */
  readonly id: string;
  readonly description: string;
}

export interface OfferedOption {
  readonly name: string;
  readonly description: string;
  /** All its values, if they are few. */
  readonly values: readonly string[];
}

export interface CompareView {
  readonly script: string;
  readonly collectors: readonly OfferedCollector[];
  readonly options: readonly OfferedOption[];
  /** Whether the user's own collectors may run. */
  readonly isTrusted: boolean;
  /** The latest that was started. */
  readonly order: CompareOrder;
  readonly isRunning: boolean;
  readonly comparison?: Comparison;
  /** Whether the script or a collector has changed since. */
  readonly isOutOfDate: boolean;
  readonly error?: string;
}

type Done = Record<string, never>;

export interface CompareRequests {
  compare: { args: CompareOrder; result: Done };
  cancelComparison: { args: Done; result: Done };
  /** Asks the user for a file, and offers it from then on. */
  addCollector: { args: Done; result: { id?: string } };
  exportComparison: { args: { as: 'csv' | 'json' }; result: Done };
  /** Indices into the comparison's runs, and into that run's pauses. */
  openPause: { args: { run: number; pause: number }; result: Done };
}
