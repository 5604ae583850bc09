import type { Selection } from '../../../protocol/webview';

/** How closely the map looks at the selection. */
export type Level = 'heap' | 'block' | 'cell';

export type ZoomTo = (level: Level, selection?: Selection) => void;

/** The wanted level, or the nearest that the selection reaches. */
export function levelFor(wanted: Level, selection: Selection | undefined): Level {
  if (!selection) return 'heap';
  return wanted === 'cell' && selection.cell === undefined ? 'block' : wanted;
}
