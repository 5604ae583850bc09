import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Pause } from '../../../protocol/compare/comparison';
import { formatCount, plural } from '../parts/format';
import { Tip } from './parts';
import { nearest, percent } from './scales';
import { nameOf, type Shown } from './series';

/** A pointer within this many pixels of a pause is on it. */
const REACH = 14;

export type OpenPause = (run: number, pause: number) => void;

interface Props {
  readonly shown: Shown;
  /** Completes "the pauses of …". */
  readonly order: string;
  /** Where a pause starts and ends, from 0 to 1. */
  readonly place: (pause: Pause) => readonly [from: number, to: number];
  readonly onOpen: OpenPause;
  readonly children: ComponentChildren;
}

function origin({ collection, scope, phase, stalled }: Pause): string {
  const parts = [`${scope ?? ''} collection ${collection}`.trim(), phase && `mostly ${phase}`, stalled && 'a stall'];
  return parts.filter(Boolean).join(', ');
}

/** The debugger moves the panel to a smaller place. Until the user next acts, the element stays in sight there. */
function keepInSight(element: Element): void {
  const acted = new AbortController();
  const { signal } = acted;
  window.addEventListener('resize', () => element.scrollIntoView({ block: 'center' }), { signal });
  for (const type of ['wheel', 'keydown', 'pointerdown'])
    window.addEventListener(type, () => acted.abort(), { signal, capture: true, passive: true });
}

/** Lets the pointer or the arrow keys pick one of the pauses that its children draw. A screen reader hears each. */
export function PausePicker({ shown, order, place, onOpen, children }: Props): VNode {
  const { pauses } = shown.run.measurement!;
  const items = pauses
    .map((pause, index) => ({ pause, index, span: place(pause) }))
    .sort((a, b) => a.span[0] - b.span[0]);
  const longest = nearest(items, ({ pause }) => -pause.length);
  const [chosen, choose] = useState<number>();
  const current = Math.min(chosen ?? longest, items.length - 1);
  const { pause, index, span } = items[current];

  const under = ({ clientX, currentTarget }: MouseEvent): number | undefined => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const x = (clientX - left) / width;
    const pixels = ({ span: [from, to] }: (typeof items)[number]): number => width * Math.max(from - x, x - to, 0);
    // Of several under the pointer, the longest is the one that is seen.
    const found = nearest(items, (item) => Math.max(2, pixels(item)) - item.pause.length / items[longest].pause.length);
    return pixels(items[found]) <= REACH ? found : undefined;
  };
  const open = ({ currentTarget }: Event, picked: number): void => {
    keepInSight(currentTarget as Element);
    onOpen(shown.index, picked);
  };
  const onClick = (event: MouseEvent): void => {
    const found = under(event);
    if (found !== undefined) open(event, items[found].index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const moves = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -10,
      PageUp: 10,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key as keyof typeof moves];
    if (event.key === 'Enter' || event.key === ' ') open(event, index);
    else if (event.key === 'Escape') choose(undefined);
    else if (move !== undefined) choose(Math.max(0, Math.min(items.length - 1, current + move)));
    else return;
    event.preventDefault();
  };
  return (
    <div
      class={chosen === undefined ? 'pause-picker' : 'pause-picker picking'}
      role="slider"
      tabIndex={0}
      aria-label={`The pauses of ${nameOf(shown)}, ${order}. Enter opens one in the debugger.`}
      aria-valuemin={1}
      aria-valuemax={items.length}
      aria-valuenow={current + 1}
      aria-valuetext={`${plural(pause.length, 'unit')} at ${formatCount(pause.start)}, ${origin(pause)}`}
      onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && choose(current)}
      onBlur={() => choose(undefined)}
      onPointerMove={(event) => choose(under(event))}
      onPointerLeave={() => choose(undefined)}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {children}
      {chosen !== undefined && (
        <>
          <i class="picked-pause" style={{ left: percent(span[0]), width: percent(span[1] - span[0]) }} />
          <Tip at={span[0]}>
            <b>{plural(pause.length, 'unit')}</b> <span class="quiet">at {formatCount(pause.start)}</span>
            <div>{origin(pause)}</div>
            <div class="quiet">Click, or press Enter, to debug from here</div>
          </Tip>
        </>
      )}
    </div>
  );
}
