import { formatCount } from '../../protocol/format';
import { KEY_BOX, type LegendEntry, type Mark } from '../../protocol/graph';
import { CELL_STATES, type CellCounts } from '../../protocol/heap';
import { type Look, usualLook } from './colours';
import { centreOf, coordinates, grow, type Point } from './geometry';
import { arrowHead, changedCorner, line, rect, stateBox, stateName, stateShape } from './marks';
import type { PointerKind } from './scene';

export type ArrowKind = PointerKind | 'forwarding';

const SWATCH = grow({ x: 0, y: 0, ...KEY_BOX }, -1);
const ARROWS: Readonly<Record<ArrowKind, { label: string; dashes?: string }>> = {
  strong: { label: 'pointer' },
  weak: { label: 'weak', dashes: '5 3' },
  ambiguous: { label: 'ambiguous', dashes: '1.5 3' },
  forwarding: { label: 'forwarding' },
};

/** The kinds differ in their dashes and heads, and a changed arrow is thicker, so that none relies on colour. */
export function arrow(kind: ArrowKind, d: string, head: readonly [Point, Point], isChanged = false): Mark[] {
  const { dashes } = ARROWS[kind];
  const ink = kind === 'forwarding' ? 'state-forwarded' : isChanged ? 'changed' : 'text';
  const width = kind === 'forwarding' || isChanged ? 2.4 : 1.2;
  return [
    line(d, ink, { 'stroke-width': width, ...(dashes && { 'stroke-dasharray': dashes }) }),
    arrowHead(...head, ink, kind !== 'strong'),
  ];
}

export function legendOf(counts: CellCounts, drawn: readonly Look[], arrows: ReadonlySet<ArrowKind>): LegendEntry[] {
  const looks = CELL_STATES.filter((state) => state in counts).map(
    (state) => drawn.find((look) => look.state === state) ?? usualLook(state),
  );
  const ends = [0, KEY_BOX.width - 1].map((x) => ({ x, y: KEY_BOX.height / 2 })) as [Point, Point];
  return [
    ...looks.map((look) => ({
      label: `${stateName(look)} ${formatCount(counts[look.state]!)}`,
      marks: [stateBox(SWATCH, look, 3), ...stateShape(look, centreOf(SWATCH))],
    })),
    ...(Object.keys(ARROWS) as ArrowKind[])
      .filter((kind) => arrows.has(kind))
      .map((kind) => ({ label: ARROWS[kind].label, marks: arrow(kind, `M${ends.map(coordinates).join('L')}`, ends) })),
    { label: 'changed', marks: [rect(grow(SWATCH, -2), undefined, 'quiet'), changedCorner(grow(SWATCH, -2))] },
  ];
}
