import type { VNode } from 'preact';
import type { BlockSummary, HeapOverview, Space } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { Facts, Problem } from '../parts/details';
import { plural } from '../parts/format';
import { Glossed } from '../parts/glossed';
import { CellGrid } from './cell-grid';
import { Mosaic } from './mosaic';
import type { ZoomTo } from './zoom';

/** Up to this many blocks, with this many cells in use, each is drawn cell by cell. */
const FEW_BLOCKS = 10;
const FEW_CELLS = 1500;

interface ViewProps {
  heap: ShownHeap;
  zoomTo: ZoomTo;
}

export function HeapView({ heap, overview, zoomTo }: ViewProps & { overview: HeapOverview }): VNode {
  const spaces = overview.spaces.filter(({ blockCount }) => blockCount > 0);
  const blocks = spaces.reduce((sum, { blockCount }) => sum + blockCount, 0);
  const cellsInUse = Object.values({ ...overview.counts, free: 0 }).reduce((sum, count) => sum + count);
  const Blocks = overview.counts && blocks <= FEW_BLOCKS && cellsInUse <= FEW_CELLS ? BlockRows : Mosaic;
  // Where objects move, even a lone space's name says which side they are on.
  const namesSpaces = spaces.length > 1 || Blocks === Mosaic || overview.capabilities.includes('forwarding');
  // A mosaic's end can be hundreds of rows away, so there the facts go first.
  const facts = <Facts facts={overview.facts} />;
  return (
    <>
      {Blocks === Mosaic && facts}
      {spaces.length === 0 && <p class="quiet">The heap has no blocks. Step over an allocation to see one.</p>}
      {spaces.map((space) => (
        <section key={space.id} aria-label={space.name}>
          {namesSpaces && (
            <h2>
              <Glossed text={space.name} /> <span class="quiet">{plural(space.blockCount, 'block')}</span>
            </h2>
          )}
          <Blocks heap={heap} space={space} zoomTo={zoomTo} />
        </section>
      ))}
      {Blocks === BlockRows && facts}
    </>
  );
}

function BlockRows({ heap, space, zoomTo }: ViewProps & { space: Space }): VNode {
  const { value, error } = useAnswer(heap, 'blocks', { space: space.id, start: 0, count: space.blockCount });
  return (
    <>
      <Problem message={error} />
      {value?.blocks.map((summary) => (
        <BlockRow key={summary.id} heap={heap} summary={summary} zoomTo={zoomTo} />
      ))}
    </>
  );
}

function BlockRow({ heap, summary, zoomTo }: ViewProps & { summary: BlockSummary }): VNode {
  const { value: block } = useAnswer(heap, 'block', { block: summary.id });
  const open = (): void => zoomTo('block', heap.selection?.block === summary.id ? undefined : { block: summary.id });
  return (
    <div class="block-row">
      <button class="block-name" title="Zoom into this block" onClick={open}>
        <code>{summary.address}</code>
        <span class="quiet small">{summary.label}</span>
      </button>
      {block && <CellGrid heap={heap} block={block} bitmaps={[]} folded zoomTo={zoomTo} onOpenRun={open} />}
    </div>
  );
}
