// Where each part of the timeline goes. Painting and pointing both read it.
import type { BreakpointMark, ClockRange, Lane, PhaseSpan, TimelineView } from '../../../protocol/timeline';
import { Axis, clamp, spread } from './axis';

export const FONT_SIZE = 11;
const HIT_WIDTH = 12;
export const GAP = 3;
const TAG = { height: 16, padding: 5, leader: 9, mostRows: 2 };
const HEIGHTS = { ruler: 20, hits: 16, phases: 18, pauses: 10, lane: 14, heap: 48 };
const NAMES = { least: 62, most: 130, padding: 8 };
const RIGHT_MARGIN = 8;

export interface Row {
  readonly top: number;
  readonly height: number;
}

export interface Box extends Row {
  readonly x: number;
  readonly width: number;
}

export interface Scene {
  readonly view: TimelineView;
  readonly axis: Axis;
  readonly height: number;
  readonly rows: Readonly<Record<'ruler' | 'hits' | 'phases' | 'pauses' | 'heap', Row>>;
  readonly lanes: readonly (Row & { readonly lane: Lane })[];
  readonly phases: readonly PhaseSpan[];
  /** The phases' names, above their bands, or only the widest phases' if not all fit. A phase may take no time. */
  readonly tags: readonly (Box & { readonly phase: PhaseSpan })[];
  readonly hits: readonly (Box & { readonly hit: BreakpointMark })[];
}

/** The view may be of an earlier range than `range`, while the next is on its way. */
export function layOut(view: TimelineView, range: ClockRange, width: number, measure: (text: string) => number): Scene {
  const longestName = Math.max(...view.lanes.map(({ name }) => measure(name)));
  const axis = new Axis(
    range,
    Math.ceil(clamp(longestName + NAMES.padding, NAMES.least, NAMES.most)),
    width - RIGHT_MARGIN,
  );
  let height = 0;
  const row = (rowHeight: number): Row => ({ top: (height += rowHeight + GAP) - rowHeight - GAP, height: rowHeight });

  const ruler = row(HEIGHTS.ruler);
  const hitRow = row(HEIGHTS.hits);
  // This room is always kept, so that nothing moves under the pointer during a zoom.
  const tagRow = row(TAG.mostRows * (TAG.height + 2) + TAG.leader - 2 - GAP);
  const [phaseRow, pauses] = [row(HEIGHTS.phases), row(HEIGHTS.pauses)];
  const lanes = view.lanes.map((lane) => ({ ...row(HEIGHTS.lane), lane }));
  height += GAP;
  const rows = { ruler, hits: hitRow, phases: phaseRow, pauses, heap: row(HEIGHTS.heap) };

  const phases = view.phases.filter(({ from, to }) => to >= range.from && from <= range.to);
  const tagWidths = view.phaseKinds.map(({ name }) => Math.ceil(measure(name)) + 2 * TAG.padding);
  const isWide = ({ from, to, kind }: PhaseSpan): boolean =>
    axis.clampedX(to) - axis.clampedX(from) >= tagWidths[kind] / 2;
  const hits = view.hits.filter(({ moment: { clock } }) => clock >= range.from && clock <= range.to);
  const wishes = hits.map(({ moment }) => ({ x: axis.x(moment.clock) - HIT_WIDTH / 2, width: HIT_WIDTH }));
  const edges = spread(wishes, axis.left - HIT_WIDTH / 2, axis.right + HIT_WIDTH / 2);
  return {
    view,
    axis,
    height,
    rows,
    lanes,
    phases,
    tags: placeTags(phases, tagWidths, axis, tagRow) ?? placeTags(phases.filter(isWide), tagWidths, axis, tagRow) ?? [],
    hits: hits.map((hit, index) => ({ ...hitRow, x: edges?.[index] ?? wishes[index].x, width: HIT_WIDTH, hit })),
  };
}

/** In one row if they fit, and else in turns in two. */
function placeTags(
  phases: readonly PhaseSpan[],
  widths: readonly number[],
  axis: Axis,
  room: Row,
): Scene['tags'] | undefined {
  const boxes = phases.map(({ from, to, kind }) => {
    const middle = (axis.clampedX(from) + axis.clampedX(to)) / 2;
    return { x: middle - widths[kind] / 2, width: widths[kind] + GAP };
  });
  for (let count = 1; count <= TAG.mostRows; count++) {
    const rows = Array.from({ length: count }, (_, row) =>
      spread(
        boxes.filter((_, index) => index % count === row),
        axis.left,
        axis.right + GAP,
      ),
    );
    if (rows.includes(undefined)) continue;
    return phases.map((phase, index) => ({
      phase,
      x: Math.round(rows[index % count]![Math.floor(index / count)]),
      width: widths[phase.kind],
      top: room.top + (count === 1 ? TAG.height / 2 : (index % count) * (TAG.height + 2)),
      height: TAG.height,
    }));
  }
  return undefined;
}
