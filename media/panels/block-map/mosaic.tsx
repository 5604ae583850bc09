// A space of many blocks, each as a thumbnail. Only the pages in sight are fetched.
import type { VNode } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { BlockId, BlockSummary, Space } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { useKept } from '../host/use-kept';
import { Problem } from '../parts/details';
import { formatCount } from '../parts/format';
import { useWidth } from '../tiles/canvas';
import { flowTiles } from '../tiles/layout';
import { TileGrid } from '../tiles/tile-grid';
import { paintThumbnails, stateCounts } from './thumbnail';
import { Trail } from './trail';
import { type PagedBlock, useBlockPages } from './use-block-pages';
import type { ZoomTo } from './zoom';

const THUMBNAIL_SIZES = [
  { upTo: 24, side: 56 },
  { upTo: 100, side: 32 },
  { upTo: Infinity, side: 22 },
];
/** With more blocks, an element for each would cost more than all the painting. */
const MOST_LISTED = 500;

export function Mosaic({ heap, space, zoomTo }: { heap: ShownHeap; space: Space; zoomTo: ZoomTo }): VNode {
  const [element, width] = useWidth();
  const [sight, setSight] = useState({ start: 0, end: 0 });
  // Zooming back out returns to the block that was picked, though its page has yet to be fetched again.
  const [picked, setPicked] = useKept<{ block: BlockId; index: number } | undefined>(`picked ${space.id}`, undefined);
  const pages = useBlockPages(heap, space, sight);
  const { side } = THUMBNAIL_SIZES.find(({ upTo }) => space.blockCount <= upTo)!;
  const layout = useMemo(() => {
    const widths = new Array<number>(width > 0 ? space.blockCount : 0).fill(side);
    return flowTiles(widths, { left: 0, right: width, tileHeight: side, below: 0, gap: 3 });
  }, [space.blockCount, width]);

  const withBlock = (act: (block: BlockSummary) => void) => async (index: number) => {
    const block = await pages.fetch(index);
    if (!block) return;
    setPicked({ block: block.id, index });
    act(block);
  };
  const stations = useContext(Trail).map(({ block }) => pages.indexOf(block));
  const arrivedAt = pages.indexOf(heap.selection?.block);
  const selected = arrivedAt < 0 && picked && picked.block === heap.selection?.block ? picked.index : arrivedAt;
  return (
    <div ref={element}>
      <Problem message={pages.error} />
      <TileGrid
        label={`Blocks of ${space.name}`}
        width={width}
        layout={layout}
        selected={selected}
        stations={stations}
        describe={(index) => describeBlock(pages.at(index))}
        paint={(pen, theme, indices) =>
          paintThumbnails(
            pen,
            theme,
            indices.map((index) => ({ tile: layout.tiles[index], block: pages.at(index) })),
          )
        }
        isCrowded={space.blockCount > MOST_LISTED}
        contentOf={pages.at}
        isBusy={pages.isLoading}
        onSelect={withBlock(({ id }) => select({ block: id }))}
        onOpen={withBlock(({ id }) => zoomTo('block', { block: id }))}
        onSight={(start, end) => setSight({ start, end })}
      />
    </div>
  );
}

function describeBlock(block: PagedBlock | undefined): string {
  if (!block) return 'A block, loading';
  const counts = stateCounts(block).map(([state, count]) => `${formatCount(count)} ${STATE_LOOKS[state].label}`);
  if (block.changed > 0) counts.push(`${formatCount(block.changed)} changed`);
  if (block.lit) counts.push(`${formatCount(block.lit.replaceAll('0', '').length)} lit`);
  return `Block ${block.address}, ${block.label}: ${counts.join('; ')}`;
}
