import type { VNode } from 'preact';
import type { Liveness, PathLink } from '../../../protocol/heap';
import { request } from '../host/channel';
import { CellLink, PlaceLink } from '../parts/details';
import { plural } from '../parts/format';
import { Glossed } from '../parts/glossed';

/** What the object graph says, whatever the collector believes. */
export function ReachabilityCard({ liveness }: { liveness: Liveness }): VNode {
  const { reachable, path, block, cell } = liveness;
  const showStory = (): void =>
    void request('command', { name: 'showStory', argument: { selection: { block, cell: cell.id } } });
  return (
    <section class={`card ${reachable ? 'yes' : 'no'}`} aria-label="True reachability">
      <h3>
        In truth <strong>{reachable ? 'reachable' : 'unreachable'}</strong>
      </h3>
      <p>
        <Glossed text={introduction(liveness)} />
      </p>
      <ol class="path">
        {path.map((link, index) => (
          <Step key={index} link={link} />
        ))}
      </ol>
      {cell.object && (
        <button class="link" onClick={showStory}>
          {reachable ? 'Why is it still alive?' : 'When did it die?'}
        </button>
      )}
    </section>
  );
}

function introduction({ reachable, path, cell }: Liveness): string {
  if (reachable) return 'A shortest path from a root:';
  if (path.length > 0) return 'No true root leads here, only this:';
  return cell.object ? 'No path from a root leads here.' : 'The cell holds no object.';
}

function Step({ link: { via, cell, object, place, skipped } }: { link: PathLink }): VNode {
  return (
    <>
      {skipped ? <li class="skipped quiet small">{plural(skipped, 'more link')}</li> : null}
      <li>
        <code>{place ? <PlaceLink place={place} text={via} /> : via}</code> <span class="quiet">→</span>{' '}
        <CellLink cell={cell} text={object} />
      </li>
    </>
  );
}
