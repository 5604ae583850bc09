import type { ObjectKind } from '../../../protocol/dump';
import type { Theme } from '../host/use-theme';
import { formatBytes } from '../parts/format';
import { fitted } from '../tiles/fitted';
import { type Box, TITLE_HEIGHT } from './map-layout';

/** Labels tell the kinds apart too: a string is in quotes, a function has brackets, and the runtime's own is in italics. */
export const KIND_LOOKS: Record<ObjectKind, { readonly name: string; readonly color: string }> = {
  object: { name: 'objects', color: '--vscode-tricolor-marked' },
  string: { name: 'strings', color: '--vscode-tricolor-newlyAllocated' },
  function: { name: 'functions', color: '--vscode-tricolor-dead' },
  internal: { name: 'the runtime’s own', color: '--vscode-tricolor-free' },
  root: { name: 'roots', color: '--vscode-tricolor-forwarded' },
};

/** A Java class's package, which is the first thing to go from a label that does not fit. */
const PACKAGE = /\b(?:[a-z]\w*\.){2,}(?=[A-Z])/g;
const INSET = 4;
const MIN_LABEL_WIDTH = 30;

export function paintMap(pen: CanvasRenderingContext2D, theme: Theme, root: Box): void {
  const style = getComputedStyle(document.body);
  root.eachBefore((box) => {
    const { tile } = box.data;
    const rectangle = [box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0] as const;
    if (tile) {
      pen.fillStyle = theme.background;
      pen.fillRect(...rectangle);
      pen.fillStyle = pen.strokeStyle = style.getPropertyValue(KIND_LOOKS[tile.kind].color);
      pen.globalAlpha = box.children ? 0.14 : 0.32;
      pen.fillRect(...rectangle);
      pen.globalAlpha = 0.7;
      pen.strokeRect(rectangle[0] + 0.5, rectangle[1] + 0.5, rectangle[2] - 1, rectangle[3] - 1);
      pen.globalAlpha = 1;
    }
    paintLabel(pen, theme, box);
  });
}

/** The size follows the name in an open tile, and goes beneath it in one that has the room. */
function paintLabel(pen: CanvasRenderingContext2D, theme: Theme, { data, children, x0, x1, y0, y1 }: Box): void {
  const room = x1 - x0 - 2 * INSET;
  if (room < MIN_LABEL_WIDTH || y1 - y0 < TITLE_HEIGHT - 2) return;
  const [x, y] = [x0 + INSET, y0 + TITLE_HEIGHT / 2 + 0.5];
  pen.font = `${data.tile?.kind === 'internal' ? 'italic ' : ''}11px ${theme.font}`;
  pen.fillStyle = data.tile ? theme.text : theme.quiet;
  const isKeptWhole = data.tile?.kind === 'string' || pen.measureText(data.label).width <= room;
  const name = fitted(pen, isKeptWhole ? data.label : data.label.replace(PACKAGE, ''), room);
  pen.fillText(name, x, y);
  const indent = pen.measureText(name).width + 6;

  pen.font = `11px ${theme.font}`;
  pen.fillStyle = theme.quiet;
  const size = formatBytes(data.bytes);
  const { width } = pen.measureText(size);
  if (!children && y1 - y0 >= 2 * TITLE_HEIGHT && width <= room) pen.fillText(size, x, y + 14);
  else if (indent + width <= room) pen.fillText(size, x + indent, y);
}
