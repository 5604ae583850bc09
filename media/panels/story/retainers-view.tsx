import type { VNode } from 'preact';
import type { PathLink } from '../../../protocol/heap';
import type { Retainers } from '../../../protocol/story';
import { useKept } from '../host/use-kept';
import { CellLink, PlaceLink } from '../parts/details';
import { formatBytes, plural } from '../parts/format';
import { type Hop, PathChain } from '../parts/path-chain';

const WEAKER_HOLDS: Record<Exclude<Retainers['hold'], 'strong'>, string> = {
  ambiguous: 'No true root leads to it, only an ambiguous word, which a conservative collector honours.',
  finalizer: 'No root leads to it. It is kept for a finalizer that has yet to run.',
  weak: 'No root leads to it strongly, only through a reference object, an ephemeron or a weak handle.',
  none: 'Nothing leads to it. It is garbage whose cell has not been freed yet.',
};

export function RetainersView({ retainers }: { retainers: Retainers }): VNode {
  const { hold, paths, rootCount, holderCount, retained } = retainers;
  const [isOpen, setOpen] = useKept('paths', true);
  return (
    <details class="retainers" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <h3>{hold === 'strong' ? 'Why is it still alive?' : 'Why is it still in the heap?'}</h3>{' '}
        {retained && (
          <span class="quiet" title="What would be unreachable without it, itself included">
            It retains {plural(retained.objects, 'object')}, {formatBytes(retained.bytes)}.
          </span>
        )}
      </summary>
      <p class="quiet">
        {hold === 'strong'
          ? `It is reached from ${plural(rootCount, 'root')}, and held directly by ${plural(holderCount, 'reference')}.`
          : WEAKER_HOLDS[hold]}
      </p>
      <ul class="path-list" aria-label="Retaining paths, the shortest first">
        {paths.map((path, index) => (
          <li key={index}>
            <PathChain hops={path.map(hopOf)} />
          </li>
        ))}
      </ul>
    </details>
  );
}

function hopOf({ via, cell, object, place, skipped }: PathLink): Hop {
  return {
    via: place ? <PlaceLink place={place} text={via} /> : via,
    target: <CellLink cell={cell} text={object} />,
    skipped,
  };
}
