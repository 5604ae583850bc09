import type { VNode } from 'preact';
import { CELL_STATES, type CellCounts } from '../../../protocol/heap';
import { formatCount } from '../parts/format';
import { StateName } from './state-icon';

export function Legend({ counts }: { counts: CellCounts }): VNode {
  return (
    <ul class="legend" aria-label="Cells by state">
      {CELL_STATES.filter((state) => state in counts).map((state) => (
        <li key={state} class={counts[state] ? undefined : 'quiet'}>
          <StateName state={state} /> <b>{formatCount(counts[state] ?? 0)}</b>
        </li>
      ))}
      <li class="quiet state-name" title="In another state than at the last stop.">
        <span class="changed-mark" /> changed
      </li>
    </ul>
  );
}
