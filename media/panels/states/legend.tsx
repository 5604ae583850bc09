import type { VNode } from 'preact';
import { CELL_STATES, type CellCounts, type CellState } from '../../../protocol/heap';
import { formatCount } from '../parts/format';
import { StateName } from './state-icon';

/** `counts` is undefined while the cells are being counted. */
export function Legend({ states, counts }: { states: readonly CellState[]; counts?: CellCounts }): VNode {
  return (
    <ul class="legend" aria-label="Cells by state" aria-busy={!counts}>
      {CELL_STATES.filter((state) => states.includes(state)).map((state) => (
        <li key={state} class={counts?.[state] !== 0 ? undefined : 'quiet'}>
          <StateName state={state} /> <b>{counts ? formatCount(counts[state] ?? 0) : '…'}</b>
        </li>
      ))}
      <li class="quiet state-name" title="In another state than at the last stop.">
        <span class="changed-mark" /> changed
      </li>
    </ul>
  );
}
