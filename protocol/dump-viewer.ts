// What passes between a dump's panel, the extension, and the process that holds the dump.
import type { ComparisonRequests, DumpRequests } from './dump';

type Done = Record<string, never>;

export type Questions = DumpRequests & ComparisonRequests;

export interface HolderRequests extends Questions {
  open: { args: { path: string }; result: { stamp: string } };
  /** Compares these, oldest first, with the open dump as the last. With none, it stops comparing. */
  compare: { args: { paths: readonly string[] }; result: Done };
  /** Other questions are answered while a `cut` is searched for. This fails it, as does the next `cut`. */
  stopCut: { args: Done; result: Done };
}

/** Changes when the file does, and with it the meaning of every id. */
export function stampOf({ size, mtimeMs }: { size: number; mtimeMs: number }): string {
  return `${size} ${mtimeMs}`;
}

export interface DumpProgress {
  readonly step: 'reading' | 'retainers' | 'dominators' | 'distances' | 'classes';
  /** Of the whole job, from 0 to 1. */
  readonly fraction: number;
}

export interface ToHolder {
  readonly id: number;
  readonly name: keyof HolderRequests;
  readonly args: unknown;
}

/** Each request gets one result or error, after any progress. */
export type FromHolder = { readonly id: number } & (
  | { readonly kind: 'progress'; readonly progress: DumpProgress }
  | { readonly kind: 'result'; readonly result: unknown }
  | { readonly kind: 'error'; readonly message: string }
);

export type Loading =
  | ({ readonly status: 'opening' } & DumpProgress)
  | { readonly status: 'open'; readonly stamp: string }
  | { readonly status: 'cancelled' }
  /** `refused`: the file could not be read. `lost`: the process that held it has ended. */
  | { readonly status: 'refused' | 'lost'; readonly message: string };

export interface ShownDump {
  readonly name: string;
  readonly loading: Loading;
  /** The file is no longer the one that was read. */
  readonly hasChanged: boolean;
  /** The names of the earlier dumps, oldest first. */
  readonly comparison?: { readonly names: readonly string[]; readonly loading: Loading };
  /** What a command asked to see. The panel goes there once for each `ticket`. */
  readonly wanted?: { readonly ticket: string; readonly fileId?: string; readonly comparison?: boolean };
}

export type ViewerAction =
  'cancel' | 'reopen' | 'compareInFolder' | 'compareElsewhere' | 'reverseComparison' | 'stopComparing' | 'stopCut';

export interface ViewerRequests {
  askDump: { args: { question: keyof Questions; args: unknown }; result: unknown };
  actOnDump: { args: { action: ViewerAction }; result: Done };
}
