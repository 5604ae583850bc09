import type { VNode } from 'preact';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { CellSummary, SourcePlace } from '../../../protocol/heap';
import { StateName } from '../states/state-icon';
import { PlaceLink } from './details';
import { formatBytes } from './format';

export function CellHeading({ cell, allocatedAt }: { cell: CellSummary; allocatedAt?: SourcePlace }): VNode {
  return (
    <header class="cell-heading">
      <h2>{cell.object ?? 'Cell'}</h2>
      <span>
        <StateName state={cell.state} />
        {cell.was && <span class="quiet"> (was {STATE_LOOKS[cell.was].label})</span>}
      </span>
      <span class="quiet">
        {formatBytes(cell.bytes)} at <code>{cell.address}</code>
      </span>
      {allocatedAt && <PlaceLink place={allocatedAt} text={`allocated at line ${allocatedAt.line}`} />}
    </header>
  );
}
