import type { VNode } from 'preact';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { CellState } from '../../../protocol/heap';
import { cssVariable } from '../host/use-theme';
import { SHAPE_BOX, SHAPE_STROKE, SHAPES } from '../../../protocol/state-shapes';

export function StateIcon({ state }: { state: CellState }): VNode {
  const { stroke, fill } = SHAPES[state];
  return (
    <svg
      class="state-icon"
      viewBox={`0 0 ${SHAPE_BOX} ${SHAPE_BOX}`}
      style={{ color: `var(${cssVariable(STATE_LOOKS[state].color)})` }}
      aria-hidden="true"
    >
      {stroke && <path d={stroke} fill="none" stroke="currentColor" stroke-width={SHAPE_STROKE} />}
      {fill && <path d={fill} fill="currentColor" />}
    </svg>
  );
}

export function StateName({ state }: { state: CellState }): VNode {
  return (
    <span class="state-name" title={STATE_LOOKS[state].meaning}>
      <StateIcon state={state} />
      {STATE_LOOKS[state].label}
    </span>
  );
}
