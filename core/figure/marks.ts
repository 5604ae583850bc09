// The few kinds of mark from which the graph and the map are drawn.
import { STATE_LOOKS } from '../../protocol/cell-states';
import type { Box, Ink, Mark } from '../../protocol/graph';
import type { CellState } from '../../protocol/heap';
import { SHAPE_BOX, SHAPE_STROKE, SHAPES } from '../../protocol/state-shapes';
import type { Look } from './colours';
import { between, coordinates, distance, type Point, round } from './geometry';

type Attributes = Mark['attributes'];

/** Text is set in a fixed-width font, whose characters are this much of its size wide, so that nothing is measured. */
const CHARACTER_WIDTH = 0.61;
const HEAD_LENGTH = 8;
const CORNER = 11;

const NAMED_WITH_COLOUR: readonly CellState[] = ['allocated', 'newly-allocated', 'marked'];
const GIVEN_UP: readonly CellState[] = ['dead', 'zapped', 'forwarded'];

export function stateName({ state, colour }: Look): string {
  return `${STATE_LOOKS[state].label}${NAMED_WITH_COLOUR.includes(state) ? ` (${colour})` : ''}`;
}

export function textWidth(text: string, size: number): number {
  return Math.ceil(text.length * size * CHARACTER_WIDTH);
}

export function clip(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, Math.max(0, length - 1)).join('')}…` : text;
}

export function text(content: string, { x, y }: Point, size: number, fill: Ink, more: Attributes = {}): Mark {
  return { tag: 'text', text: content, fill, attributes: { x: round(x), y: round(y), 'font-size': size, ...more } };
}

export const CENTRED = { 'text-anchor': 'middle' };
export const BOLD = { 'font-weight': 'bold' };

export function rect({ x, y, width, height }: Box, fill: Ink | undefined, stroke?: Ink, more: Attributes = {}): Mark {
  const attributes = { x: round(x), y: round(y), width: round(width), height: round(height), ...more };
  return { tag: 'rect', fill, stroke, attributes };
}

export function line(d: string, stroke: Ink, more: Attributes = {}): Mark {
  return { tag: 'path', stroke, attributes: { d, ...more } };
}

export function arrowHead(from: Point, tip: Point, ink: Ink, isHollow = false): Mark {
  const base = between(tip, from, HEAD_LENGTH / (distance(from, tip) || 1));
  const [dx, dy] = [(tip.y - base.y) * 0.42, (base.x - tip.x) * 0.42];
  const corners = [tip, { x: base.x + dx, y: base.y + dy }, { x: base.x - dx, y: base.y - dy }];
  const attributes = { d: `M${corners.map(coordinates).join('L')}Z` };
  return { tag: 'path', fill: isHollow ? 'paper' : ink, stroke: ink, attributes };
}

/** What has been given up has a broken border. */
export function stateBox(box: Box, { state, colour }: Look, radius = 4): Mark {
  const dashes: Attributes = GIVEN_UP.includes(state) ? { 'stroke-dasharray': '5 3' } : {};
  return rect(box, colour, `state-${state}`, { rx: radius, 'stroke-width': 1.6, ...dashes });
}

/** What can be read on `stateBox`. */
export function inkOn({ colour }: Look): Ink {
  return colour === 'black' ? 'white' : 'black';
}

export function stateShape(look: Look, centre: Point, ink = inkOn(look)): Mark[] {
  const { stroke, fill } = SHAPES[look.state];
  const transform = `translate(${coordinates({ x: centre.x - SHAPE_BOX / 2, y: centre.y - SHAPE_BOX / 2 })})`;
  return [
    ...(stroke ? [line(stroke, ink, { transform, 'stroke-width': SHAPE_STROKE })] : []),
    ...(fill ? [{ tag: 'path' as const, fill: ink, attributes: { d: fill, transform } }] : []),
  ];
}

/** It juts out and has a rim, so that it shows on any fill, and without colour. */
export function changedCorner({ x, y, width }: Box): Mark {
  const d = `M${coordinates({ x: x + width + 3, y: y - 3 })}v${CORNER}l-${CORNER} -${CORNER}Z`;
  return { tag: 'path', fill: 'changed', stroke: 'paper', attributes: { d } };
}
