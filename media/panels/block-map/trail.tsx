// The selected object's latest addresses, which the map joins with arrows.
import { createContext, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ShownHeap } from '../../../protocol/webview';
import { stationsOf, type Station } from '../forwarding/stations';
import { select } from '../host/channel';
import { useAnswer } from '../host/use-answer';

/** More would be a tangle; the Forwarding panel has them all. */
const MOVES_DRAWN = 2;

/** Oldest first. Whatever draws one of these stations marks it with `data-station` and its index. */
export const Trail = createContext<readonly Station[]>([]);

export function useTrail(heap: ShownHeap): { object?: string; stations: readonly Station[] } {
  const cell = heap.capabilities.includes('forwarding') ? heap.selection?.cell : undefined;
  const { value } = useAnswer(heap, 'forwarding', cell === undefined ? undefined : { cell });
  return useMemo(
    () => ({ object: value?.object, stations: value ? stationsOf(value).slice(-MOVES_DRAWN - 1) : [] }),
    [value],
  );
}

/** The arrows' text form, and the way to an end that is in another block. */
export function TrailText({ object, stations }: ReturnType<typeof useTrail>): VNode | null {
  if (stations.length === 0) return null;
  return (
    <p class="small">
      {object} moved{' '}
      {stations.map(({ address, block, cell }, index) => (
        <span key={index}>
          {index > 0 && (
            <span role="img" aria-label="to">
              {' → '}
            </span>
          )}
          {block === undefined || cell === undefined ? (
            <code>{address}</code>
          ) : (
            <button class="link" title="Select this cell" onClick={() => select({ block, cell })}>
              <code>{address}</code>
            </button>
          )}
        </span>
      ))}
    </p>
  );
}
