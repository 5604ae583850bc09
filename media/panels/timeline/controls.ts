// What the keys and the buttons do.
import type { Moment } from '../../../protocol/time';
import type { ClockRange, TimelineView } from '../../../protocol/timeline';
import { clamp, rangeWithin, zoomed } from './axis';
import type { Destination } from './scrubber';

const STEPS_IN_VIEW = 100;
const PAN_SHARE = 0.25;
const COLLECTION_MARGIN = 0.1;

export interface Helm {
  readonly view: TimelineView;
  readonly range: ClockRange;
  /** Where the marker is drawn. */
  readonly present: number;
  /** The clock value that was last asked for. The run stops at it or, inside a long packet, after it. */
  readonly aim: number | undefined;
  show(range: ClockRange | undefined): void;
  go(destination: Destination): void;
}

export function zoom({ view, range, present, show }: Helm, factor: number, anchor?: number): void {
  const centre = present >= range.from && present <= range.to ? present : (range.from + range.to) / 2;
  show(zoomed(range, factor, anchor ?? centre, view.furthest));
}

export function pan({ view, range: { from, to }, show }: Helm, ticks: number): void {
  show(rangeWithin(from + ticks, to - from, view.furthest));
}

export function showCollection({ view: { nearestCollection, furthest }, show }: Helm): void {
  if (nearestCollection === undefined) return;
  const { from, to } = nearestCollection;
  const margin = Math.max(1, (to - from) * COLLECTION_MARGIN);
  show(rangeWithin(from - margin, to - from + 2 * margin, furthest));
}

function step({ view, range, present, aim = present, go }: Helm, direction: 1 | -1): void {
  const ticks = Math.max(1, Math.round((range.to - range.from) / STEPS_IN_VIEW));
  const start = direction < 0 ? Math.min(aim, present) : present;
  const clock = clamp(start + direction * ticks, 0, view.furthest);
  if (clock !== start) go({ clock });
}

function visit({ go }: Helm, moment: Moment | undefined): void {
  if (moment) go({ moment });
}

/** By `KeyboardEvent.key`. */
export const KEYS: Readonly<Record<string, (helm: Helm) => void>> = {
  ArrowLeft: (helm) => step(helm, -1),
  ArrowRight: (helm) => step(helm, 1),
  'Shift+ArrowLeft': (helm) => pan(helm, -PAN_SHARE * (helm.range.to - helm.range.from)),
  'Shift+ArrowRight': (helm) => pan(helm, PAN_SHARE * (helm.range.to - helm.range.from)),
  PageUp: (helm) => visit(helm, helm.view.nearPhases.previous),
  PageDown: (helm) => visit(helm, helm.view.nearPhases.next),
  'Shift+PageUp': (helm) => visit(helm, helm.view.nearHits.previous),
  'Shift+PageDown': (helm) => visit(helm, helm.view.nearHits.next),
  Home: ({ go }) => go({ clock: 0 }),
  End: ({ go, view }) => go({ clock: view.furthest }),
  '+': (helm) => zoom(helm, 0.5),
  '=': (helm) => zoom(helm, 0.5),
  '-': (helm) => zoom(helm, 2),
  '0': ({ show }) => show(undefined),
  c: showCollection,
};

export const KEY_HELP =
  'Drag, or press ← and →, to move the run. Page Up and Page Down go by phase; with Shift, by breakpoint hit. ' +
  'Ctrl+wheel, + and − zoom. Shift+wheel and Shift+arrows pan. C shows this collection, and 0 the whole run.';
