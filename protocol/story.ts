// What the Life Story panel asks. An object is named by its identity, such as `#42`, which outlasts its cell.
import type { BlockId, CellId, CellState, PathLink, SourcePlace } from './heap';
import type { Moment } from './time';

/** `omitted` stands for a run of like entries that were left out. */
export type StoryKind =
  | 'allocated'
  | 'marked'
  | 'moved'
  | 'unreachable'
  | 'resurrected'
  | 'cleared'
  | 'finalized'
  | 'destroyed'
  | 'freed'
  | 'reused'
  | 'omitted';

export const STORY_PAGE = 50;

export interface StoryEntry {
  readonly kind: StoryKind;
  /** A word or two, such as `Marked`, and the rest of the sentence, in which `#7` is another object. */
  readonly title: string;
  readonly text: string;
  readonly thread?: string;
  /** Such as `collection 2, mark`. */
  readonly during?: string;
  /** The step of the collector's listing. */
  readonly step?: string;
  /** The statement that did it. */
  readonly source?: { readonly place: SourcePlace; readonly text: string };
  /** For a change in reachability, the last point before it. */
  readonly moment: Moment;
  readonly when: 'past' | 'now' | 'future';
}

export interface Story {
  /** Such as `#42 Node`. */
  readonly object: string;
  readonly bytes: number;
  /** How it stands at the present stop. */
  readonly standing: 'not yet allocated' | 'reachable' | 'unreachable' | 'freed';
  readonly cell?: { readonly cell: CellId; readonly block: BlockId; readonly state: CellState };
  /** When it died and what killed it, in one sentence; and the entry for that, if it has been known to die. */
  readonly summary: string;
  readonly death?: StoryEntry;
  /** One page, in the run's order. `start` is the index of its first among the `total`. */
  readonly entries: readonly StoryEntry[];
  readonly start: number;
  readonly total: number;
  /** The index of the first entry that is not past; `total` if all are. */
  readonly present: number;
  /** How many marks and moves there are, whether or not they are left out. */
  readonly routineCount: number;
  /** The clock value up to which the story is known. Unset if nothing more can happen. */
  readonly knownUntil?: number;
  /** Says what may be missing. */
  readonly caveat?: string;
}

export interface Retainers {
  /** Such as `#42 Node`. */
  readonly object: string;
  /** The strongest kind of path that leads to it. `paths` are all of that kind. */
  readonly hold: 'strong' | 'ambiguous' | 'finalizer' | 'weak' | 'none';
  /** The shortest first. Each starts at another root, or ends in another slot. */
  readonly paths: readonly (readonly PathLink[])[];
  /** How many roots lead to it, and how many roots and slots point straight at it. */
  readonly rootCount: number;
  readonly holderCount: number;
  /** What would be unreachable without it, itself included. Set only if it is strongly reachable. */
  readonly retained?: { readonly objects: number; readonly bytes: number };
}

export interface StoryRequests {
  /** Takes what `find` does, and also knows objects that have been freed, or are yet to be allocated. */
  identify: { args: { text: string }; result: { object: string } };
  /**
   * May need a long replay, which shows its progress under the name `job`, and which `cancelJob` ends. The page is the
   * one with entry number `around`, or else the present. `brief` leaves out marks and moves.
   */
  story: { args: { object: string; job?: string; around?: number; brief?: boolean }; result: Story };
  retainers: { args: { object: string }; result: Retainers };
}
