import { plural } from '../../protocol/format';
import type { Box, Mark } from '../../protocol/graph';
import { type Address, formatBytes, hex, NULL, WORD_BYTES } from '../heap/address';
import type { Caption } from './caption';
import { centreOf, grow } from './geometry';
import { legendOf } from './legend';
import { type MapCell, type MapRow, type MapScene, MAX_ROWS, ROW_BYTES } from './map-scene';
import {
  BOLD,
  CENTRED,
  changedCorner,
  clip,
  inkOn,
  line,
  rect,
  stateBox,
  stateName,
  stateShape,
  text,
  textWidth,
} from './marks';
import type { Sheet } from './sheets';

const WORD_WIDTH = 24;
const GUTTER = 56;
const ROW_WIDTH = (ROW_BYTES / WORD_BYTES) * WORD_WIDTH;
const CELL_HEIGHT = 46;
/** Above a row go the name of its space and the labels of its blocks. */
const HEADROOM = 32;
const PITCH = HEADROOM + CELL_HEIGHT + 10;
const SIZE = 10;

/** Memory to scale. Unless the series shows too many rows in all, each has one place throughout. */
export function mapSheets(steps: readonly { caption: Caption; scene: MapScene; before?: MapScene }[]): Sheet[] {
  const inAny = [...new Set(steps.flatMap(({ scene }) => [...scene.rows.keys()]))].sort((a, b) => a - b);
  return steps.map(({ caption, scene, before }) => {
    const addresses = inAny.length <= MAX_ROWS ? inAny : [...scene.rows.keys()];
    const marks = addresses.flatMap((address, index) => {
      const place = new RowPlace(address, index * PITCH + HEADROOM);
      const above = scene.rows.get(addresses[index - 1]);
      return [
        ...(index > 0 && addresses[index - 1] !== address - ROW_BYTES ? [drawBreak(place)] : []),
        ...drawRow(place, scene.rows.get(address), above),
        ...(scene.rows.get(address)?.cells ?? []).flatMap((cell) => drawCell(place, cell, scene, before)),
      ];
    });
    const omitted = scene.rowsLeftOut > 0 ? ` Left out: ${plural(scene.rowsLeftOut, 'row')} with objects.` : '';
    const cells = new Map([...scene.rows.values()].flatMap((row) => row.cells).map((cell) => [cell.address, cell]));
    return {
      ...caption,
      bounds: { x: 0, y: 0, width: GUTTER + ROW_WIDTH + 24, height: addresses.length * PITCH },
      marks,
      workLists: [],
      legend: legendOf(scene.counts, [...cells.values()], new Set()),
      extent: `A row is ${ROW_BYTES / WORD_BYTES} words.${omitted}`,
      description: [...cells.values()].filter(({ id }) => id !== 0).map(describeCell),
    };
  });
}

class RowPlace {
  constructor(
    readonly address: Address,
    readonly y: number,
  ) {}

  /** The part of a range that lies in this row. */
  boxOf(address: Address, bytes: number): Box {
    const [start, end] = [address, address + bytes].map(
      (at) => (Math.max(0, Math.min(ROW_BYTES, at - this.address)) / WORD_BYTES) * WORD_WIDTH,
    );
    return { x: GUTTER + 20 + start, y: this.y, width: end - start, height: CELL_HEIGHT };
  }
}

function drawBreak({ y }: RowPlace): Mark {
  return line(`M${GUTTER - 10} ${y - 26}v24`, 'quiet', { 'stroke-width': 2, 'stroke-dasharray': '2 6' });
}

function drawRow(place: RowPlace, row: MapRow | undefined, above: MapRow | undefined): Mark[] {
  const { address, y } = place;
  const whole = place.boxOf(address, ROW_BYTES);
  const spaces = row?.spaces.join(', ') ?? '';
  const isNamed = spaces !== '' && spaces !== above?.spaces.join(', ');
  return [
    text(hex(address), { x: whole.x - 8, y: y + 27 }, SIZE, 'quiet', { 'text-anchor': 'end' }),
    rect(whole, undefined, 'state-free', { 'stroke-width': 0.6, 'stroke-dasharray': '1 3' }),
    ...(isNamed ? [text(spaces, { x: whole.x, y: y - 19 }, 12, 'text', BOLD)] : []),
    ...(row?.blocks ?? []).flatMap((block) => {
      const box = place.boxOf(block.address, block.bytes);
      const goesOn = above?.blocks.some((other) => other.address === block.address);
      const label = clip(block.label, Math.floor((box.width - 4) / (textWidth('0123456789', SIZE) / 10)));
      return [rect(box, undefined, 'quiet'), ...(goesOn ? [] : [text(label, { x: box.x, y: y - 5 }, SIZE, 'quiet')])];
    }),
  ];
}

function drawCell(place: RowPlace, cell: MapCell, scene: MapScene, before: MapScene | undefined): Mark[] {
  const { address, bytes, state, id, successor } = cell;
  const box = grow(place.boxOf(address, bytes), -2.5, -3);
  const { x } = centreOf(box);
  const fits = (label: string): boolean => textWidth(label, SIZE) <= box.width;
  const name = [successor !== NULL && `#${id}→${hex(successor)}`, `#${id}`].find((label) => label && fits(label));
  const was = stateAt(before, place.address, address);
  const marks =
    state === 'free'
      ? [rect(box, 'paper', 'state-free', { rx: 3, 'stroke-width': 0.6 }), ...stateShape(cell, centreOf(box), 'quiet')]
      : [stateBox(box, cell, 3), ...stateShape(cell, { x, y: box.y + 13 })];
  const emphasis = address === scene.subject ? { ...BOLD, 'text-decoration': 'underline' } : {};
  if (id !== 0 && name) marks.push(text(name, { x, y: box.y + 33 }, SIZE, inkOn(cell), { ...CENTRED, ...emphasis }));
  return was === undefined || was === state ? marks : [...marks, changedCorner(box)];
}

/** Undefined if the scene does not say. */
function stateAt(scene: MapScene | undefined, row: Address, cell: Address): MapCell['state'] | undefined {
  if (scene === undefined) return undefined;
  if (!scene.rows.has(row)) return scene.rowsLeftOut === 0 ? 'free' : undefined;
  return scene.rows.get(row)!.cells.find(({ address }) => address === cell)?.state ?? 'free';
}

function describeCell(cell: MapCell): string {
  const { id, bytes, address, successor } = cell;
  const onwards = successor === NULL ? '' : `, now at ${hex(successor)}`;
  return `#${id}, ${formatBytes(bytes)} at ${hex(address)}: ${stateName(cell)}${onwards}.`;
}
