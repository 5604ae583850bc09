// A guided tour: a script, and the stops of its run at which there is something to look at.
import type { PanelKind, ZoomLevel } from './webview';

/** A GC event, with a condition as a breakpoint takes it; or the statement on the first line that starts with this text. */
export type Landmark = { readonly event: string; readonly when?: string } | { readonly before: string };

interface TourStop {
  readonly title: string;
  /** Its first occurrence after the stop before. */
  readonly at: Landmark;
  /** An expression, identity or address. */
  readonly select: string;
  readonly zoom: ZoomLevel;
  /** Shown with the block map. */
  readonly panel: PanelKind;
  /** Paragraphs on what is happening. Here and in `look`, backticks mark code. */
  readonly text: readonly string[];
  /** Where on the screen to see it. */
  readonly look: string;
}

/** The content of `examples/tours/NAME.json`. Its script is `NAME.gcs`, beside it. */
export interface Tour {
  readonly title: string;
  readonly summary: string;
  readonly stops: readonly TourStop[];
}

export interface ShownTour {
  readonly tour: Tour;
  readonly index: number;
  /** The user may have taken the run `elsewhere`, or `ended` it. */
  readonly run: 'moving' | 'here' | 'elsewhere' | 'ended';
  /** The title of the tour that follows this one. */
  readonly sequel?: string;
  readonly problem?: string;
}

type Done = Record<string, never>;

/** What the tour's page can ask. */
export interface GuideRequests {
  goToStop: { args: { index: number }; result: Done };
  takeSequel: { args: Done; result: Done };
  endTour: { args: Done; result: Done };
}

export type GuideRequest = {
  [Name in keyof GuideRequests]: { kind: 'request'; id: number; name: Name; args: GuideRequests[Name]['args'] };
}[keyof GuideRequests];
