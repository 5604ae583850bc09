import type { VNode } from 'preact';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { CellDetail, CellSummary } from '../../../protocol/heap';
import { StateName } from '../states/state-icon';
import { CellActions } from './cell-actions';
import { PlaceLink } from './details';
import { formatBytes } from './format';

type CellHeadingProps = { cell: CellSummary } & Pick<CellDetail, 'block' | 'allocatedAt'>;

export function CellHeading({ cell, block, allocatedAt }: CellHeadingProps): VNode {
  return (
    <header class="with-actions">
      <div class="cell-heading">
        <h2>{cell.object ?? 'Cell'}</h2>
        <span>
          <StateName state={cell.state} />
          {cell.was && <span class="quiet"> (was {STATE_LOOKS[cell.was].label})</span>}
        </span>
        <span class="quiet">
          {formatBytes(cell.bytes)} cell at <code>{cell.address}</code>
        </span>
        {allocatedAt && <PlaceLink place={allocatedAt} text={`allocated at line ${allocatedAt.line}`} />}
      </div>
      <CellActions selection={{ block, cell: cell.id }} holdsObject={cell.object !== undefined} />
    </header>
  );
}
