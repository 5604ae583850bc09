import { h, type VNode } from 'preact';
import { STATE_LOOKS } from '../../../protocol/cell-states';
import type { Ink, Mark } from '../../../protocol/graph';
import type { CellState } from '../../../protocol/heap';
import { cssVariable } from '../host/use-theme';

function colourOf(ink: Ink | undefined): string {
  if (ink === undefined) return 'none';
  const [, state] = ink.split('state-');
  return `var(${state === undefined ? `--ink-${ink}` : cssVariable(STATE_LOOKS[state as CellState].color)})`;
}

/** The adapter's drawing, in the theme's colours. */
export function Marks({ marks }: { marks: readonly Mark[] }): VNode {
  return (
    <>
      {marks.map(({ tag, attributes, fill, stroke, text }) =>
        h(tag, { ...attributes, style: { fill: colourOf(fill), stroke: colourOf(stroke) } }, text),
      )}
    </>
  );
}
