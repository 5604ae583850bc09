// A block's cells in address order, with each one's bits from the side bitmaps beneath it.
import type { VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { BlockDetail, CellBitmap } from '../../../protocol/heap';
import type { Selection, ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { namesOf } from '../parts/details';
import { useWidth } from '../tiles/canvas';
import { flowTiles } from '../tiles/layout';
import { TileGrid } from '../tiles/tile-grid';
import { describeRun, foldCells, markGaps, singleCells, smallestObject, stretchOf, type CellRun } from './cell-runs';
import { useLitCells } from './lit-site';
import { BIT_ROW_HEIGHT, paintBitmapNames, paintBits, paintCell } from './paint-cells';
import { paintLight } from './paint-light';
import { Trail } from './trail';
import type { ZoomTo } from './zoom';

/** The fewer the tiles, the larger each is drawn. */
const TILE_SIZES = [
  { upTo: 30, width: 54, height: 38, gap: 3, foldedWidth: 54 },
  { upTo: 160, width: 22, height: 22, gap: 3, foldedWidth: 97 },
  { upTo: 1100, width: 14, height: 14, gap: 2, foldedWidth: 78 },
  { upTo: Infinity, width: 9, height: 11, gap: 1, foldedWidth: 79 },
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
  const runs = useMemo(() => markGaps(folded ? foldCells(cells, bitmaps) : singleCells(cells), cells), [block, folded]);
  const layout = useMemo(() => {
    const size = TILE_SIZES.find(({ upTo }) => runs.length <= upTo)!;
    const smallest = smallestObject(cells);
    const widthOf = ({ first, count, isGap }: CellRun): number => {
      if (count > 1 || isGap) return size.foldedWidth;
      return Math.round((size.width + size.gap) * stretchOf(cells[first].bytes, smallest)) - size.gap;
    };
    const widths = width > 0 ? runs.map(widthOf) : [];
    const below = bitmaps.length > 0 ? bitmaps.length * BIT_ROW_HEIGHT + 4 : 0;
    return flowTiles(widths, { left, right: width, tileHeight: size.height, below, gap: size.gap });
  }, [runs, width]);

  const selectedCell = cells.findIndex(({ id }) => id === heap.selection?.cell);
  const runOf = (cell: number): number => runs.findLastIndex(({ first }) => first <= cell);
  const stations = useContext(Trail).map(({ block: id, address }) => {
    const offset = Number(address) - Number(block.address);
    return id === block.id ? runOf(cells.findLastIndex((cell) => cell.offset <= offset)) : -1;
  });
  const cellAt = (index: number): BlockDetail['cells'][number] => cells[runs[index].first];
  const lit = useLitCells(heap, block.id);
  const isLit = (index: number): boolean => lit?.[runs[index].first] === '1';
  const selectionAt = (index: number): Selection => ({ block: block.id, cell: cellAt(index).id });
  return (
    <div ref={element} class="cell-grid">
      <TileGrid
        label={`Cells of block ${block.address}`}
        width={width}
        layout={layout}
        selected={runOf(selectedCell)}
        stations={stations}
        describe={(index) =>
          describeRun(runs[index], cellAt(index), bitmaps, namesOf(heap, cellAt(index).id)) +
          (isLit(index) ? '; lit' : '')
        }
        paint={(pen, theme, indices) => {
          for (const index of indices) {
            const tile = layout.tiles[index];
            paintCell(pen, theme, tile, cellAt(index), runs[index], namesOf(heap, cellAt(index).id));
            if (lit !== undefined) paintLight(pen, theme, tile, isLit(index));
            paintBits(pen, theme, tile, bitmaps, runs[index]);
            if (tile.x === left) paintBitmapNames(pen, theme, tile, bitmaps, cellAt(index).address);
          }
        }}
        onSelect={(index) => select(selectionAt(index))}
        onOpen={(index) => (runs[index].count > 1 ? onOpenRun() : zoomTo('cell', selectionAt(index)))}
      />
    </div>
  );
}
