// The messages between the extension and a panel. Every request gets exactly one reply: a result or an error.
import type { CompareView } from './compare/panel';
import type { Decoded, LayoutList } from './decode';
import type { ShownDump } from './dump-viewer';
import type { FaultAction, ListedFault } from './faults';
import type { BlockId, CellId, CellState, HeapOverview, HeapRequests, SourcePlace } from './heap';
import type { ShownTour } from './tour';

export const PANEL_KINDS = [
  'blockMap',
  'liveness',
  'forwarding',
  'weak',
  'decode',
  'faults',
  'graph',
  'timeline',
  'story',
  'lanes',
] as const;
export type PanelKind = (typeof PANEL_KINDS)[number];
/** With the pages that show no simulated heap. */
export type PageKind = PanelKind | 'nodeTimeline' | 'dump' | 'tour' | 'compare';

/** What is picked, in every panel and in the editor at once. */
export interface Selection {
  readonly block: BlockId;
  readonly cell?: CellId;
}

/** How closely the block map looks at the selection. */
export type ZoomLevel = 'heap' | 'block' | 'cell';

/** A cell that a variable of the script leads to. */
export interface NamedCell {
  readonly name: string;
  readonly block: BlockId;
  readonly cell: CellId;
  readonly state: CellState;
}

/** Only a `paused` heap answers requests. */
export type HeapStatus = 'running' | 'paused' | 'ended';

export interface ShownHeap {
  readonly id: string;
  /** Only while there are others to tell it from. */
  readonly name?: string;
  readonly status: HeapStatus;
  /** A sentence on why it has ended, if that was through a failure of ours. */
  readonly failure?: string;
  /** Changes whenever earlier answers may have become false. */
  readonly revision: number;
  /** Empty until the first stop. */
  readonly capabilities: HeapOverview['capabilities'];
  readonly selection?: Selection;
  readonly namedCells: readonly NamedCell[];
  /** The allocation site whose cells the map lights. */
  readonly litSite?: string;
  /** The level at which a tour wants the map, and the revision at which it said so. The user can zoom on from there. */
  readonly zoom?: { readonly level: ZoomLevel; readonly revision: number };
  /** The object whose life story is wanted, such as `#42`. */
  readonly storyOf?: string;
  /** How far a long request or a jump has got, from 0 to 1. */
  readonly progress?: { readonly job: string; readonly title: string; readonly fraction: number };
}

/** The commands that a panel's buttons can run. */
export const PANEL_COMMANDS = [
  'showStory',
  'breakWhen',
  'saveFigure',
  'saveMoment',
  'lightSite',
  'explore',
  'openExample',
] as const;

type Done = Record<string, never>;

interface EditorRequests {
  select: { args: Selection; result: Done };
  /** Shows a place in its script. */
  reveal: { args: SourcePlace; result: Done };
  /** Starts the script that is in view. */
  debug: { args: Done; result: Done };
  command: { args: { name: (typeof PANEL_COMMANDS)[number]; argument?: unknown }; result: Done };
  /** These need no heap. */
  layouts: { args: Done; result: LayoutList };
  decode: { args: { layout: string; text: string }; result: Decoded };
  faults: { args: Done; result: readonly ListedFault[] };
  useFault: { args: { name: string; action: FaultAction }; result: Done };
}

export type PanelRequests = HeapRequests & EditorRequests;
type PanelRequestName = keyof PanelRequests;

export type PanelRequest = {
  [Name in PanelRequestName]: {
    readonly kind: 'request';
    readonly id: number;
    /** The heap that the page was showing. Another may have the focus by the time that this arrives. */
    readonly heap?: string;
    readonly name: Name;
    readonly args: PanelRequests[Name]['args'];
  };
}[PanelRequestName];

export type PanelReply =
  | { readonly kind: 'result'; readonly id: number; readonly result: unknown }
  | { readonly kind: 'error'; readonly id: number; readonly message: string };

/** A panel's page is loaded afresh each time it comes into view, and then says `ready`. */
export type FromPanel = { readonly kind: 'ready' } | PanelRequest;
export type ToPanel =
  | { readonly kind: 'show'; readonly heap?: ShownHeap }
  | { readonly kind: 'dump'; readonly dump: ShownDump }
  | { readonly kind: 'compare'; readonly view: CompareView }
  | { readonly kind: 'tour'; readonly tour: ShownTour }
  /** Text for the paste box. */
  | { readonly kind: 'paste'; readonly text: string }
  | PanelReply;
