import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ClockRange, Stretch } from '../../../protocol/timeline';
import { formatBytes, formatCount, plural } from '../parts/format';
import { type Helm, KEY_HELP } from './controls';
import { countCollections, type Detail, describeRange, hitDetail, peakBytes, phaseDetail } from './details';

const MOST_LISTED = 60;

/** A sum that the range's edge cuts through counts in proportion. */
function ticksIn(stretches: readonly Stretch[], range: ClockRange): string {
  const share = ({ from, to }: Stretch): number => (Math.min(to, range.to) - Math.max(from, range.from)) / (to - from);
  return plural(Math.round(stretches.reduce((sum, each) => sum + (each.ticks && each.ticks * share(each)), 0)), 'tick');
}

/** What the canvas shows, in words, with a button for each place that a click on it could go to. */
export function TextForm({ helm }: { helm: Helm }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="text-form" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>As text, and keys</summary>
      <p id="timeline-keys" class="quiet">
        {KEY_HELP}
      </p>
      {isOpen && <Contents helm={helm} />}
    </details>
  );
}

function Contents({ helm: { view, go } }: { helm: Helm }): VNode {
  const list = (label: string, details: readonly Detail[]): VNode => (
    <ol aria-label={label}>
      {details.slice(0, MOST_LISTED).map(({ title, lines, moment }, index) => (
        <li key={index}>
          <button class="link" onClick={() => go({ moment: moment! })}>
            {title}
          </button>{' '}
          {lines[0]}
        </li>
      ))}
      {details.length > MOST_LISTED && <li>Zoom in for the other {formatCount(details.length - MOST_LISTED)}.</li>}
    </ol>
  );
  return (
    <>
      <ul aria-label="In view">
        <li>
          In view: {describeRange(view)}, with {plural(countCollections(view), 'collection')}.
        </li>
        <li>The world is stopped for {ticksIn(view.pauses, view)}.</li>
        {view.lanes.map(({ name, stretches }) => (
          <li key={name}>
            {name} runs for {ticksIn(stretches, view)}.
          </li>
        ))}
        <li>
          Blocks in use: at most {formatBytes(peakBytes(view))}, in a heap of {formatBytes(view.heap.limit)}.
        </li>
      </ul>
      {list(
        'Phases',
        view.phases.map((phase) => phaseDetail(view, phase)),
      )}
      {list('Breakpoint hits', view.hits.map(hitDetail))}
    </>
  );
}
