import type { Selection, ShownHeap, ZoomLevel } from '../../../protocol/webview';

export type ZoomTo = (level: ZoomLevel, selection?: Selection) => void;

/** The wanted level, or the nearest that the selection reaches. */
export function levelFor(wanted: ZoomLevel, selection: Selection | undefined): ZoomLevel {
  if (!selection) return 'heap';
  return wanted === 'cell' && selection.cell === undefined ? 'block' : wanted;
}

/** The user's last choice, and the revision of the heap when they made it. */
export interface ChosenZoom {
  readonly heap?: string;
  readonly level: ZoomLevel;
  readonly revision?: number;
}

/** The user's level or a tour's, whichever was asked for last. */
export function wantedLevel(chosen: ChosenZoom, { id, zoom }: ShownHeap): ZoomLevel {
  const stands = chosen.heap === id && (chosen.revision ?? 0) >= (zoom?.revision ?? 0);
  return stands ? chosen.level : (zoom?.level ?? 'heap');
}
