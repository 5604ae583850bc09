import type { VNode } from 'preact';
import type { BlockId, CellId } from '../../../protocol/heap';
import type { ShownHeap, ZoomLevel } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import type { ZoomTo } from './zoom';

const HINTS: Record<ZoomLevel, string> = {
  heap: 'Click to select, double-click to zoom in',
  block: 'Esc zooms out',
  cell: 'Esc zooms out',
};

/** The path to the selection; each step of it is a zoom level. */
export function Breadcrumbs({ heap, level, zoomTo }: { heap: ShownHeap; level: ZoomLevel; zoomTo: ZoomTo }): VNode {
  const { selection } = heap;
  const crumb = (target: ZoomLevel, name: VNode | string): VNode => (
    <li>
      <button class="link" aria-current={target === level ? 'location' : undefined} onClick={() => zoomTo(target)}>
        {name}
      </button>
    </li>
  );
  return (
    <nav class="breadcrumbs" aria-label="Zoom">
      <ol>
        {crumb('heap', 'Heap')}
        {selection && crumb('block', <BlockName heap={heap} block={selection.block} />)}
        {selection?.cell !== undefined && crumb('cell', <CellName heap={heap} cell={selection.cell} />)}
      </ol>
      <span class="quiet small">{HINTS[level]}</span>
    </nav>
  );
}

function BlockName({ heap, block }: { heap: ShownHeap; block: BlockId }): VNode {
  return <>Block {useAnswer(heap, 'block', { block }).value?.address}</>;
}

function CellName({ heap, cell }: { heap: ShownHeap; cell: CellId }): VNode {
  const { value } = useAnswer(heap, 'cell', { cell, wordCount: 1 });
  return <>{value?.object ?? `Cell ${value?.address ?? ''}`}</>;
}
