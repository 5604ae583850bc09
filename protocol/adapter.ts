// What the debug adapter adds to DAP. docs/debugging.md says which requests need the run to be paused.
import type { BlockId, CellId, CellState, HeapRequest, HeapRequests, SourcePlace } from './heap';
import type { Moment } from './time';
import type { Landmark } from './tour';

export const DEBUG_TYPE = 'tricolor';

/** A variable of a paused mutator frame, or a global, that leads to a cell. */
export interface InlineVerdict {
  readonly path: string;
  readonly variable: string;
  /** The variable's name in the assignment nearest above where its frame stands, else in its declaration. From 1. */
  readonly line: number;
  readonly column: number;
  /** The lines in which the name means this variable, for hovers. */
  readonly scope: { readonly firstLine: number; readonly lastLine: number };
  readonly cell: CellId;
  readonly block: BlockId;
  readonly state: CellState;
  readonly live: boolean;
  /** Such as `#42 Node`. */
  readonly object: string;
  /** Such as `live: marked`. */
  readonly brief: string;
  /** Set for a tracker whose object has been freed. `cell` is where that was: it may hold another now, or be gone. */
  readonly freed?: boolean;
  /** Set for a weak reference that has lost its referent. All else is then about the reference object itself. */
  readonly cleared?: boolean;
}

/** Added to the `stopped` and `terminated` events, since `output` events say nothing of going back. */
export interface WithLastOutput {
  /** The run's failure, or else the last line that the script had printed by this point, which may be empty. */
  readonly lastOutput?: { readonly category: 'stdout' | 'stderr'; readonly output: string };
}

/** Of the `terminated` event. */
export interface TerminatedBody extends WithLastOutput {
  /** A sentence, if the run is over because the adapter or its machine has died. */
  readonly failure?: string;
}

export interface ShownViolation {
  readonly invariant: string;
  /** Where the script stood. */
  readonly place?: SourcePlace;
  /** Whether a replay has anything to look for. */
  readonly hasClues: boolean;
}

interface ControlRequests {
  /** The broken invariant that the run is paused on, if it is. */
  'tricolor/violation': { args: Record<string, never>; result: { violation?: ShownViolation } };
  /** Finds the step that caused it, with progress. If that is an earlier one, it emits `continued`, then `stopped`. */
  'tricolor/goToCause': { args: Record<string, never>; result: { sentence: string; hasMoved: boolean } };
  /** One entry per variable: from `frameId`'s frame for its function, else from each function's innermost frame. */
  'tricolor/inlineVerdicts': { args: { frameId?: number }; result: { verdicts: readonly InlineVerdict[] } };
  /** Runs to the next phase boundary, GC event or collection, or the last. Emits `continued`, then `stopped`. */
  'tricolor/step': { args: { to: 'phase' | 'event' | 'collection'; back?: boolean }; result: Record<string, never> };
  /** At atomic grain, takes one step of one thread while the others stand still. It changes the run from there on. */
  'tricolor/stepThread': { args: { threadId: number }; result: Record<string, never> };
  /** Writes the stop to a file that `launch` takes as its `program`. */
  'tricolor/saveMoment': { args: { path: string }; result: Record<string, never> };
  /** From the start of the run, the moment of each landmark after the one before. The run stays where it is. */
  'tricolor/locate': { args: { landmarks: readonly Landmark[] }; result: { moments: readonly Moment[] } };
  /** The kinds of GC event. `gc:NAME` is a function breakpoint on one; all but a collector's own are filters too. */
  'tricolor/events': {
    args: Record<string, never>;
    result: { events: readonly { name: string; description: string; fields: readonly string[] }[] };
  };
}

export type CustomRequests = ControlRequests & { [Name in HeapRequest as `tricolor/${Name}`]: HeapRequests[Name] };

/** Added to a DAP variable or evaluation that leads to a cell; `__vscodeVariableMenuContext` is then `cell`. */
export interface CellVariable {
  /** The cell's address, which `tricolor/find` accepts. */
  readonly memoryReference: string;
}
