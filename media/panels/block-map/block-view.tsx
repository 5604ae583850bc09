import type { VNode } from 'preact';
import type { BlockId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { CellActions } from '../parts/cell-actions';
import { Facts, Flags, Models, Problem } from '../parts/details';
import { formatBytes, plural } from '../parts/format';
import { Glossed } from '../parts/glossed';
import { ByteStrip } from './byte-strip';
import { CellGrid } from './cell-grid';
import type { ZoomTo } from './zoom';

export function BlockView({ heap, block: id, zoomTo }: { heap: ShownHeap; block: BlockId; zoomTo: ZoomTo }): VNode {
  const { value: block, error } = useAnswer(heap, 'block', { block: id });
  const [folded, setFolded] = useKept('folded', true);
  if (!block) return <Problem message={error} />;

  return (
    <>
      <div class="block-heading">
        <h2>
          {block.label}{' '}
          <span class="quiet">
            {plural(block.cells.length, 'cell')} in {formatBytes(block.bytes)}
          </span>
        </h2>
        <CellActions selection={{ block: block.id }} holdsObject={false} />
        <label class="quiet small">
          <input type="checkbox" checked={folded} onChange={() => setFolded(!folded)} /> Fold empty cells
        </label>
      </div>
      <ByteStrip block={block} />
      <Flags flags={block.flags} />
      <Facts facts={block.facts} />
      <CellGrid
        heap={heap}
        block={block}
        bitmaps={block.bitmaps}
        folded={folded}
        zoomTo={zoomTo}
        onOpenRun={() => setFolded(false)}
      />
      {block.bitmaps.map(({ name, stale, note }) => (
        <p key={name} class="small">
          <b>{name}</b> {stale && <span class="badge">stale</span>}{' '}
          <span class="quiet">
            <Glossed text={note} />
          </span>
        </p>
      ))}
      <Models upstream={block.upstream} />
    </>
  );
}
