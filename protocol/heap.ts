// What a panel can ask about a heap. Nothing here names a collector: each describes itself in these terms.
// Ids are opaque. All text is plain text, and may come from a user's script.
import type { LaneRequests } from './explore';
import type { GraphRequests } from './graph';
import type { SiteRequests } from './sites';
import type { StoryRequests } from './story';
import type { ThingRequests } from './things';
import type { TimeRequests } from './time';
import type { TimelineRequests } from './timeline';

export const CELL_STATES = [
  'free',
  'allocated',
  'newly-allocated',
  'grey',
  'marked',
  'dead',
  'zapped',
  'being-forwarded',
  'forwarded',
] as const;
/** `dead` is dead but unswept: the collector has given the object up, and its bytes are still there. */
export type CellState = (typeof CELL_STATES)[number];
export type CellCounts = Partial<Record<CellState, number>>;

export type BlockId = string;
export type CellId = string;

/** The upstream code that something models. */
export interface Upstream {
  readonly file: string;
  readonly symbol: string;
}

export interface SourcePlace {
  readonly path: string;
  /** From 1. */
  readonly line: number;
  readonly column: number;
}

export interface Fact {
  readonly name: string;
  readonly value: string;
  /** One line on what it means. */
  readonly note?: string;
}

export interface Flag {
  readonly name: string;
  readonly set: boolean;
  readonly note: string;
}

export interface Phase {
  readonly name: string;
  /** What the phase is about to do, in a sentence or two. */
  readonly summary: string;
  readonly upstream?: Upstream;
}

export interface Space {
  readonly id: string;
  readonly name: string;
  readonly blockCount: number;
  readonly upstream?: Upstream;
}

export interface HeapOverview {
  /** What is shown: a script's or a dump's name. */
  readonly title: string;
  /** One line on where the run stands, such as `jsc · full collection 2`. */
  readonly status: string;
  /** Why the run stopped here. */
  readonly stop?: string;
  /** The phases of a cycle in order, and the name of the one in progress. */
  readonly phases: readonly Phase[];
  readonly phase?: string;
  readonly facts: readonly Fact[];
  readonly spaces: readonly Space[];
  /** For the legend: every state that this heap can show. */
  readonly states: readonly CellState[];
  /** The number of cells in each. Of a large heap it is left out, until the request `counts` has been answered. */
  readonly counts?: CellCounts;
  /** The cell or block that the stop is about. */
  readonly focus?: { readonly block: BlockId; readonly cell?: CellId };
  readonly capabilities: readonly ('blocks' | 'bits' | 'verdicts' | 'reachability' | 'forwarding' | 'weak' | 'lanes')[];
}

export interface BlockSummary {
  readonly id: BlockId;
  readonly address: string;
  readonly bytes: number;
  /** What it holds, such as `32 B cells`. */
  readonly label: string;
  /** One digit per cell in address order: an index into CELL_STATES. */
  readonly states: string;
  /** The size of its last cell, if that is free and larger than the one before: the room that nothing divides yet. */
  readonly tailBytes?: number;
  /** How many of its cells changed state since the last stop at which the heap was shown; 0 if unknown. */
  readonly changed: number;
}

export interface CellSummary {
  readonly id: CellId;
  readonly address: string;
  /** From the start of its block, in bytes. */
  readonly offset: number;
  readonly bytes: number;
  readonly state: CellState;
  /** Its state when the heap was last shown, if that was another. */
  readonly was?: CellState;
  /** The object in it, such as `#42 Node`. */
  readonly object?: string;
}

/** A side bitmap of a block, reduced to the bit of each cell. */
export interface CellBitmap {
  readonly name: string;
  /** One `0` or `1` per cell. */
  readonly bits: string;
  /** Whether its bits are out of date, and a line on why. */
  readonly stale: boolean;
  readonly note: string;
}

export interface BlockDetail extends BlockSummary {
  readonly space: string;
  readonly cells: readonly CellSummary[];
  /** The parts of the block that are not cells, such as a footer. */
  readonly reserved: readonly { readonly name: string; readonly offset: number; readonly bytes: number }[];
  readonly facts: readonly Fact[];
  readonly flags: readonly Flag[];
  readonly bitmaps: readonly CellBitmap[];
  readonly upstream?: Upstream;
}

export interface BitField {
  readonly name: string;
  /** Its lowest bit; bit 0 is the word's least significant. */
  readonly low: number;
  readonly width: number;
  /** Its value and what that means. */
  readonly meaning: string;
  /** The cell that it points to. */
  readonly target?: CellId;
}

export interface Word {
  /** From the start of the cell, in bytes. */
  readonly offset: number;
  /** Sixteen hex digits, most significant first. */
  readonly hex: string;
  /** From the low bits up. Bits that no field covers are unused. */
  readonly fields: readonly BitField[];
}

export interface CellDetail extends CellSummary {
  readonly block: BlockId;
  readonly allocatedAt?: SourcePlace;
  /** The cell's bits in its block's side bitmaps, and the like. */
  readonly facts: readonly Fact[];
  readonly wordCount: number;
  readonly words: readonly Word[];
}

/** One test that the collector's own liveness code made. */
export interface LivenessTest {
  readonly question: string;
  /** The values that it read. */
  readonly values: string;
  readonly answer: boolean;
}

export interface Verdict {
  readonly live: boolean;
  /** A few words for the end of a line, such as `live: marked`. */
  readonly brief: string;
  /** The deciding branch, in a sentence. */
  readonly reason: string;
  /** In the order made; the last one decided. */
  readonly tests: readonly LivenessTest[];
  /** Another thread is changing what the tests read; `caveats` says which. */
  readonly provisional: boolean;
  readonly caveats: readonly string[];
  readonly upstream?: Upstream;
}

/** The first link is a root, such as `list in main()`; each later one is a field, such as `.next`. */
export interface PathLink {
  readonly via: string;
  readonly cell: CellId;
  readonly object: string;
  /** Where a root's variable is declared. */
  readonly place?: SourcePlace;
  /** How many links before this one were left out of a long path. */
  readonly skipped?: number;
}

export interface CellVerdict {
  readonly cell: CellSummary;
  readonly block: BlockId;
  readonly allocatedAt?: SourcePlace;
  readonly verdict: Verdict;
}

export interface Liveness extends CellVerdict {
  readonly reachable: boolean;
  /** A shortest path from a root. For an unreachable cell: the path, if any, from a root that is not a true one. */
  readonly path: readonly PathLink[];
  /** Why the verdict, reachability and the bytes do not tell the same story, such as `Floating garbage`. */
  readonly difference?: { readonly title: string; readonly text: string };
}

export interface DecodedWord {
  /** Sixteen hex digits, most significant first. */
  readonly hex: string;
  readonly fields: readonly BitField[];
}

export interface Move {
  readonly collection: number;
  readonly from: string;
  readonly to: string;
  /** An object that `slid` left no forwarding word behind, and has no `words`. */
  readonly kind: 'forwarded' | 'slid';
  /** The name of the thread whose copy became the object. */
  readonly winner: string;
  /** The other threads that tried. `discarded` is the address of a copy that the thread had made and threw away. */
  readonly rivals: readonly { readonly thread: string; readonly spun: boolean; readonly discarded?: string }[];
  /** Each header word: in the original as it was copied, in the original once forwarded, and in the copy. */
  readonly words: readonly {
    readonly name: string;
    readonly before: DecodedWord;
    readonly after: DecodedWord;
    readonly copy: DecodedWord;
  }[];
  /** The ends of the move, where they are still this object or its stale copy. */
  readonly fromCell?: { readonly cell: CellId; readonly block: BlockId };
  readonly toCell?: { readonly cell: CellId; readonly block: BlockId };
  /** The blocks that now hold those addresses, whatever is in them, for arrows on the map. */
  readonly fromBlock?: BlockId;
  readonly toBlock?: BlockId;
}

export interface Forwarding {
  /** Such as `#42 Node`. */
  readonly object: string;
  /** Where it is now. */
  readonly cell: CellId;
  readonly block: BlockId;
  /** Oldest first. */
  readonly moves: readonly Move[];
  /** Set if there may have been earlier moves, which are no longer on record; it says why. */
  readonly incomplete?: string;
  /** Reachable slots that still hold an old address of the object: the first few, and their number. */
  readonly staleSlots: readonly { readonly holder: string; readonly cell?: CellId; readonly holds: string }[];
  readonly staleSlotCount: number;
}

export interface WeakEntry {
  /** Such as `handle 3`, or `#7 weakref`. */
  readonly name: string;
  /** Its referent, such as `#42 Node`, even if that has since been cleared. */
  readonly object?: string;
  /** The referent's cell, while it is still there. */
  readonly cell?: CellId;
  readonly block?: BlockId;
  /** What the collection in progress, or else the last, did with it. */
  readonly fate: 'pending' | 'kept' | 'updated' | 'cleared' | 'skipped' | 'resurrected';
  readonly why: string;
}

export interface WeakPhase extends Phase {
  /** Such as `serial` or `OopStorage`. */
  readonly kind: string;
  readonly status: 'waiting' | 'running' | 'done';
  /** Such as the numbers of entries visited, cleared and updated. */
  readonly counts: readonly Fact[];
  readonly entryCount: number;
}

export interface InspectionRequests {
  forwarding: { args: { cell: CellId }; result: Forwarding };
  /** In the order in which they run. */
  weakPhases: { args: Record<string, never>; result: { status: string; phases: readonly WeakPhase[] } };
  weakEntries: { args: { phase: string; start: number; count: number }; result: { entries: readonly WeakEntry[] } };
  overview: { args: Record<string, never>; result: HeapOverview };
  counts: { args: Record<string, never>; result: CellCounts };
  blocks: { args: { space: string; start: number; count: number }; result: { blocks: readonly BlockSummary[] } };
  block: { args: { block: BlockId }; result: BlockDetail };
  cell: { args: { cell: CellId; firstWord?: number; wordCount?: number }; result: CellDetail };
  /** Never waits for a trace of the heap, and so may lack what only that can tell. */
  verdict: { args: { cell: CellId }; result: CellVerdict | Liveness };
  /** In a large heap it reports progress, and other requests overtake it. */
  liveness: { args: { cell: CellId }; result: Liveness };
  /** Finds the cell for an address (`0x4020`), an identity (`#42`) or an expression (`list.next`). */
  find: { args: { text: string }; result: { cell: CellId; block: BlockId } };
}

export type HeapRequests = InspectionRequests &
  GraphRequests &
  LaneRequests &
  SiteRequests &
  StoryRequests &
  ThingRequests &
  TimeRequests &
  TimelineRequests;
export type HeapRequest = keyof HeapRequests;

/** A heap that can be asked. A request that cannot be answered rejects, with a message for the user. */
export interface HeapSource {
  request<Name extends HeapRequest>(
    name: Name,
    args: HeapRequests[Name]['args'],
  ): Promise<HeapRequests[Name]['result']>;
}
