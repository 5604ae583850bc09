// A block's cells in address order, with each one's bits from the side bitmaps beneath it.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { BlockDetail, CellBitmap } from '../../../protocol/heap';
import type { Selection, ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { namesOf } from '../parts/details';
import { useWidth } from '../tiles/canvas';
import { flowTiles } from '../tiles/layout';
import { TileGrid } from '../tiles/tile-grid';
import { describeRun, foldCells, singleCells } from './cell-runs';
import { BIT_ROW_HEIGHT, paintBitmapNames, paintBits, paintCell } from './paint-cells';
import type { ZoomTo } from './zoom';

/** The fewer the tiles, the larger each is drawn. */
const TILE_SIZES = [
  { upTo: 30, width: 54, height: 38, gap: 3, foldedWidth: 62 },
  { upTo: 160, width: 22, height: 22, gap: 3, foldedWidth: 97 },
  { upTo: Infinity, width: 14, height: 14, gap: 2, foldedWidth: 78 },
];
const BITMAP_NAMES_WIDTH = 78;

interface CellGridProps {
  heap: ShownHeap;
  block: BlockDetail;
  bitmaps: readonly CellBitmap[];
  folded: boolean;
  zoomTo: ZoomTo;
  onOpenRun(): void;
}

export function CellGrid({ heap, block, bitmaps, folded, zoomTo, onOpenRun }: CellGridProps): VNode {
  const [element, width] = useWidth();
  const { cells } = block;
  const left = bitmaps.length > 0 ? BITMAP_NAMES_WIDTH : 0;
  const runs = useMemo(() => (folded ? foldCells(cells, bitmaps) : singleCells(cells)), [block, folded]);
  const layout = useMemo(() => {
    const size = TILE_SIZES.find(({ upTo }) => runs.length <= upTo)!;
    const widths = width > 0 ? runs.map(({ count }) => (count > 1 ? size.foldedWidth : size.width)) : [];
    const below = bitmaps.length > 0 ? bitmaps.length * BIT_ROW_HEIGHT + 4 : 0;
    return flowTiles(widths, { left, right: width, tileHeight: size.height, below, gap: size.gap });
  }, [runs, width]);

  const selectedCell = cells.findIndex(({ id }) => id === heap.selection?.cell);
  const cellAt = (index: number): BlockDetail['cells'][number] => cells[runs[index].first];
  const selectionAt = (index: number): Selection => ({ block: block.id, cell: cellAt(index).id });
  return (
    <div ref={element} class="cell-grid">
      <TileGrid
        label={`Cells of block ${block.address}`}
        width={width}
        layout={layout}
        selected={runs.findLastIndex(({ first }) => first <= selectedCell)}
        describe={(index) => describeRun(runs[index], cellAt(index), bitmaps, namesOf(heap, cellAt(index).id))}
        paint={(pen, theme, index) => {
          const tile = layout.tiles[index];
          paintCell(pen, theme, tile, cellAt(index), runs[index].count, namesOf(heap, cellAt(index).id));
          paintBits(pen, theme, tile, bitmaps, runs[index]);
          if (tile.x === left) paintBitmapNames(pen, theme, tile, bitmaps, cellAt(index).address);
        }}
        onSelect={(index) => select(selectionAt(index))}
        onOpen={(index) => (runs[index].count > 1 ? onOpenRun() : zoomTo('cell', selectionAt(index)))}
      />
    </div>
  );
}
