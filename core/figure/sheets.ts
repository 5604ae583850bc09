// A drawing on its page: the caption above, and the work lists and the legend below.
import { type Box, type Graph, type GraphWorkList, KEY_BOX, type LegendEntry, type Mark } from '../../protocol/graph';
import type { Caption } from './caption';
import { coordinates, enclose, type Point } from './geometry';
import { BOLD, clip, line, rect, text, textWidth } from './marks';
import { escapeXml, FONT, toSvg } from './svg';

export interface Sheet extends Caption {
  readonly bounds: Box;
  readonly marks: readonly Mark[];
  readonly workLists: readonly GraphWorkList[];
  readonly legend: readonly LegendEntry[];
  readonly extent: string;
  /** The drawing in words, a line for each part. */
  readonly description: readonly string[];
}

const MARGIN = 16;
const MIN_WIDTH = 760;
const HEADER = 58;
const ROW = 22;
const SIZE = 11;
const HEADING_SIZE = 15;

export function graphSheet(caption: Caption, { nodes, arrows, ...graph }: Graph): Sheet {
  const marks = [...arrows, ...nodes.flatMap((node) => node.marks)];
  return { ...caption, ...graph, marks, description: nodes.map(({ description }) => description) };
}

/** An SVG document for each. All have one size and one origin, so that nothing shifts from slide to slide. */
export function printSheets(sheets: readonly Sheet[]): string[] {
  const bounds = enclose(sheets.map((sheet) => sheet.bounds));
  const captions = sheets.flatMap(({ title, status, extent }) => [
    textWidth(title, HEADING_SIZE),
    textWidth(`${status} · ${extent}`, SIZE),
  ]);
  const inner = Math.max(MIN_WIDTH, bounds.width, ...captions);
  const listsTop = HEADER + bounds.height + 10;
  const legendTop = listsTop + ROW * Math.max(...sheets.map(({ workLists }) => workLists.length)) + 4;
  const legends = sheets.map(({ legend }) => flow(legend, inner));
  const width = inner + 2 * MARGIN;
  const height = legendTop + Math.max(...legends.flat().map(({ y }) => y)) + ROW + MARGIN / 2;
  const origin = { x: MARGIN + Math.floor((inner - bounds.width) / 2) - bounds.x, y: HEADER - bounds.y };

  return sheets.map(({ title, status, extent, marks, workLists, legend, description }, index) =>
    [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" role="img">`,
      `<title>${escapeXml(title)}</title>`,
      `<desc>${[status, extent, ...description].map(escapeXml).join('\n')}</desc>`,
      ...[
        rect({ x: 0, y: 0, width, height }, 'paper'),
        text(title, { x: MARGIN, y: 27 }, HEADING_SIZE, 'text', BOLD),
        text(`${status} · ${extent}`, { x: MARGIN, y: 45 }, SIZE, 'quiet'),
        line(`M${MARGIN} ${listsTop - 8}h${inner}`, 'state-free', { 'stroke-width': 0.6 }),
      ].map(toSvg),
      group(origin, marks),
      ...workLists.map((list, row) =>
        group({ x: MARGIN, y: listsTop + row * ROW }, drawWorkList(list, workLists, inner)),
      ),
      ...legend.map(({ label, marks: sample }, entry) =>
        group({ x: MARGIN + legends[index][entry].x, y: legendTop + legends[index][entry].y }, [
          ...sample,
          text(label, { x: KEY_BOX.width + 5, y: 12 }, SIZE, 'text'),
        ]),
      ),
      '</svg>\n',
    ].join('\n'),
  );
}

function group(origin: Point, marks: readonly Mark[]): string {
  return [`<g transform="translate(${coordinates(origin)})">`, ...marks.map(toSvg), '</g>'].join('\n');
}

function flow(legend: readonly LegendEntry[], room: number): Point[] {
  let [x, y] = [0, 0];
  return legend.map(({ label }) => {
    const width = KEY_BOX.width + 5 + textWidth(label, SIZE);
    if (x + width > room) [x, y] = [0, y + ROW];
    const at = { x, y };
    x += width + 14;
    return at;
  });
}

function drawWorkList({ name, length, entries }: GraphWorkList, all: readonly GraphWorkList[], room: number): Mark[] {
  const marks = [text(name, { x: 0, y: 12 }, SIZE, 'text', BOLD)];
  let x = Math.max(...all.map((list) => textWidth(list.name, SIZE))) + 10;
  let drawn = 0;
  for (const label of entries.map((entry) => clip(entry.label, 24))) {
    const width = textWidth(label, SIZE) + 10;
    if (x + width > room - textWidth(`and ${length} more`, SIZE)) break;
    marks.push(rect({ x, y: -1, width, height: 18 }, 'paper', 'text'), text(label, { x: x + 5, y: 12 }, SIZE, 'text'));
    x += width + 4;
    drawn++;
  }
  const rest = length === 0 ? 'empty' : length > drawn ? `and ${length - drawn} more` : undefined;
  return rest === undefined ? marks : [...marks, text(rest, { x, y: 12 }, SIZE, 'quiet')];
}
