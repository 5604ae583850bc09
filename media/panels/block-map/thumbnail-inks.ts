// The pixels that thumbnails are made of. A pen draws each once, since only it can read and blend the theme's colours.
import { CELL_STATES, type CellState } from '../../../protocol/heap';
import type { Theme } from '../host/use-theme';
import { paintShape } from '../states/shapes';
import type { Tile } from '../tiles/layout';
import { paintLight } from './paint-light';

/** Each list is by state, in the order of CELL_STATES. */
export interface Inks {
  readonly plain: Uint32Array;
  /** While a site is lit: for the cells of other sites, and for its own. */
  readonly veiled: Uint32Array;
  readonly lit: Uint32Array;
  /** Squares with a state's shape. */
  readonly badges: readonly Uint32Array[];
  readonly badgeSide: number;
}

type Pen = CanvasRenderingContext2D;

const GROUND_ALPHA = 0.18;
const MARK_ALPHA = 0.9;
/** What the collector has yet to touch is the background of the picture, unless it is lit. */
const UNTOUCHED_ALPHA = { plain: 0.25, lit: 0.7 };

const made = new WeakMap<Theme, Map<number, Inks>>();

/** `badge` is a side in CSS pixels, each of which is `scale` of the screen's. */
export function inksFor(theme: Theme, badge: number, scale: number): Inks {
  const side = Math.round(badge * scale);
  const bySide = made.get(theme) ?? new Map<number, Inks>();
  if (!bySide.has(side)) made.set(theme, bySide.set(side, mixInks(theme, side, side - scale)));
  return bySide.get(side)!;
}

/** What lies under a block's cells, and stands for a block that is loading. */
export function paintGround(pen: Pen, theme: Theme, { x, y, width, height }: Tile): void {
  pen.globalAlpha = GROUND_ALPHA;
  pen.fillStyle = theme.states.free;
  pen.fillRect(x, y, width, height);
  pen.globalAlpha = 1;
}

function mixInks(theme: Theme, badgeSide: number, shapeSize: number): Inks {
  const pen = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  const square = { x: 0, y: 0, width: badgeSide, height: badgeSide };
  const cover = (colour: string, alpha: number): void => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, badgeSide, badgeSide);
  };
  const tint = (state: CellState, untouched: number): void => {
    if (state !== 'free') cover(theme.states[state], state === 'allocated' ? untouched : MARK_ALPHA);
  };
  const layers = CELL_STATES.map((state) => {
    pen.clearRect(0, 0, badgeSide, badgeSide);
    paintGround(pen, theme, square);
    tint(state, UNTOUCHED_ALPHA.plain);
    const [plain] = pixelsOf(pen, 1);
    paintLight(pen, theme, square, false);
    const [veiled] = pixelsOf(pen, 1);
    tint(state, UNTOUCHED_ALPHA.lit);
    const [lit] = pixelsOf(pen, 1);
    cover(theme.background, 1);
    paintShape(pen, state, theme.states[state], { x: badgeSide / 2, y: badgeSide / 2 }, shapeSize);
    return { plain, veiled, lit, badge: pixelsOf(pen, badgeSide) };
  });
  const inks = (layer: 'plain' | 'veiled' | 'lit'): Uint32Array => Uint32Array.from(layers, (each) => each[layer]);
  const badges = layers.map(({ badge }) => badge);
  return { plain: inks('plain'), veiled: inks('veiled'), lit: inks('lit'), badges, badgeSide };
}

function pixelsOf(pen: Pen, side: number): Uint32Array {
  return new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
}
