// An object's addresses from left to right. An address selects its cell, and an arrow chooses the move to look at.
import { Fragment, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CellId, Forwarding } from '../../../protocol/heap';
import { select } from '../host/channel';
import { formatCount } from '../parts/format';
import { stationsOf, type Station } from './stations';

const MOVES_IN_SIGHT = 3;

interface ChainProps {
  forwarding: Forwarding;
  selected: CellId;
  /** An index into the moves. */
  chosen: number;
  onChoose(index: number): void;
}

export function Chain({ forwarding, selected, chosen, onChoose }: ChainProps): VNode {
  const { moves } = forwarding;
  const stations = useMemo(() => stationsOf(forwarding), [forwarding]);
  // Pages are counted from the latest move, so that the last is full.
  const end = moves.length - Math.floor((moves.length - 1 - chosen) / MOVES_IN_SIGHT) * MOVES_IN_SIGHT;
  const start = Math.max(end - MOVES_IN_SIGHT, 0);
  return (
    <nav aria-label="Its addresses, oldest first">
      <div class="stations">
        <StationBox station={stations[start]} selected={selected} />
        {moves.slice(start, end).map(({ collection }, offset) => (
          <Fragment key={start + offset}>
            <button
              class="move"
              aria-label={`The move in GC ${collection}`}
              aria-pressed={start + offset === chosen}
              title={`Show the move in collection ${collection}`}
              onClick={() => onChoose(start + offset)}
            >
              GC {collection}
            </button>
            <StationBox station={stations[start + offset + 1]} selected={selected} />
          </Fragment>
        ))}
      </div>
      {moves.length > MOVES_IN_SIGHT && (
        <p class="more-moves small">
          <button class="link" disabled={start === 0} onClick={() => onChoose(start - 1)}>
            ‹ {formatCount(start)} earlier
          </button>
          <button class="link" disabled={end === moves.length} onClick={() => onChoose(end)}>
            {formatCount(moves.length - end)} later ›
          </button>
        </p>
      )}
    </nav>
  );
}

function StationBox({ station, selected }: { station: Station; selected: CellId }): VNode {
  const { address, role, cell, block } = station;
  const content = (
    <>
      <code>{address}</code> <span class="small">{role}</span>
    </>
  );
  if (cell === undefined || block === undefined) {
    return (
      <span class="station vacated" title="This address has since been freed, or used again.">
        {content}
      </span>
    );
  }
  return (
    <button
      class={role === 'now' ? 'station now' : 'station stale'}
      title="Select this cell"
      aria-current={cell === selected ? 'location' : undefined}
      onClick={() => select({ block, cell })}
    >
      {content}
    </button>
  );
}
