import type { CellState } from './heap';

/** SVG paths in a box of this side, drawn alike on canvas, in a page and in a figure. */
export const SHAPE_BOX = 12;
export const SHAPE_STROKE = 1.6;

const CIRCLE = 'M2 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z';
const TRIANGLE = 'M2.5 2L10 6L2.5 10Z';

/** The same shapes as the glyphs in STATE_LOOKS. */
export const SHAPES: Readonly<Record<CellState, { readonly stroke?: string; readonly fill?: string }>> = {
  free: { fill: 'M4.8 6a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0-2.4 0Z' },
  allocated: { stroke: CIRCLE },
  'newly-allocated': { fill: 'M4.6 1.4h2.8v3.2h3.2v2.8H7.4v3.2H4.6V7.4H1.4V4.6h3.2Z' },
  grey: { stroke: CIRCLE, fill: 'M6 2a4 4 0 0 0 0 8Z' },
  marked: { stroke: CIRCLE, fill: CIRCLE },
  dead: { stroke: 'M2.2 2.2l7.6 7.6M9.8 2.2l-7.6 7.6' },
  zapped: { stroke: `${CIRCLE}M1.5 10.5l9-9` },
  'being-forwarded': { stroke: TRIANGLE },
  forwarded: { stroke: TRIANGLE, fill: TRIANGLE },
};
