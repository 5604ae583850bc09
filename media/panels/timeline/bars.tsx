// The rows of controls above and below the plot.
import type { VNode } from 'preact';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { formatCount } from '../parts/format';
import { type Helm, pan, showCollection, zoom } from './controls';
import type { Scrubber } from './scrubber';

export function Heading({ helm, heap, scrubber }: { helm: Helm; heap: ShownHeap; scrubber: Scrubber }): VNode {
  const { view, present } = helm;
  const { status, progress } = heap;
  const runsFreely = status === 'running' && !scrubber.isOnItsWay;
  const cancel = (job: string): void => {
    scrubber.giveUp();
    void request('cancelJob', { job });
  };
  return (
    <header class="bar">
      {progress && status === 'running' ? (
        <p class="journey">
          <span>{progress.title}</span>
          <progress value={progress.fraction} aria-label={progress.title} />
          <button onClick={() => cancel(progress.job)}>Cancel</button>
        </p>
      ) : (
        <h2>
          Clock {formatCount(present)}{' '}
          {present === view.present && <span class="quiet">{runsFreely ? 'running' : view.status}</span>}
        </h2>
      )}
      <button disabled={status !== 'paused'} onClick={() => void request('command', { name: 'saveMoment' })}>
        Save Moment…
      </button>
    </header>
  );
}

export function ZoomBar({ helm, isZoomed }: { helm: Helm; isZoomed: boolean }): VNode {
  const { from, to } = helm.range;
  const { furthest, nearestCollection } = helm.view;
  return (
    <div class="bar">
      <input
        class="panner"
        type="range"
        aria-label="First clock value in view"
        disabled={!isZoomed}
        step="any"
        max={furthest - (to - from)}
        value={from}
        style={{ '--share': `${(100 * (to - from)) / furthest}%` }}
        onInput={(event) => pan(helm, event.currentTarget.valueAsNumber - from)}
      />
      <button aria-label="Zoom out" title="Zoom out (−)" disabled={!isZoomed} onClick={() => zoom(helm, 2)}>
        −
      </button>
      <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => zoom(helm, 0.5)}>
        +
      </button>
      <button
        title="Zoom to the nearest collection (C)"
        disabled={!nearestCollection}
        onClick={() => showCollection(helm)}
      >
        This Collection
      </button>
      <button title="Show the whole run (0)" disabled={!isZoomed} onClick={() => helm.show(undefined)}>
        Whole Run
      </button>
    </div>
  );
}
