import type { VNode } from 'preact';
import type { Forwarding } from '../../../protocol/heap';
import { useKept } from '../host/use-kept';
import { CellLink } from '../parts/details';
import { formatCount, plural } from '../parts/format';

/** So many are listed until the user asks for the rest, which would push the header words out of sight. */
const FEW_SLOTS = 3;

export function StaleSlots({ forwarding: { staleSlots, staleSlotCount } }: { forwarding: Forwarding }): VNode {
  const [expanded, setExpanded] = useKept('all stale slots', false);
  if (staleSlotCount === 0) return <p class="quiet small">No reachable slot holds an old address of it.</p>;
  const listed = expanded ? staleSlots : staleSlots.slice(0, FEW_SLOTS);
  return (
    <section class="callout stale-slots" aria-label="Slots that hold an old address">
      <b>
        {plural(staleSlotCount, 'slot')} still {staleSlotCount === 1 ? 'holds' : 'hold'} an old address
      </b>
      <ul>
        {listed.map(({ holder, cell, holds }, index) => (
          <li key={index}>
            {cell === undefined ? holder : <CellLink cell={cell} text={holder} />} <span class="quiet">=</span>{' '}
            <code>{holds}</code>
          </li>
        ))}
      </ul>
      {staleSlots.length > FEW_SLOTS && (
        <button class="link" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          {expanded
            ? 'Show fewer'
            : `Show ${staleSlots.length < staleSlotCount ? 'the first' : 'all'} ${formatCount(staleSlots.length)}`}
        </button>
      )}
    </section>
  );
}
