import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import type { ClockRange } from '../../../protocol/timeline';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { useKept } from '../host/use-kept';
import { formatCount } from '../parts/format';
import { useWidth } from '../tiles/canvas';
import { rangeWithin } from './axis';
import { type Helm, pan, showCollection, zoom } from './controls';
import { Plot } from './plot';
import { Scrubber } from './scrubber';
import { TextForm } from './text-form';
import { TimelineLegend } from './timeline-legend';
import './timeline.css';
import { useHeldFocus } from './use-held-focus';
import { useView } from './use-view';

export function TimelinePanel({ heap }: { heap: ShownHeap }): VNode {
  const [sheet, width] = useWidth();
  const [kept, keep] = useKept<{ heap?: string; range?: ClockRange }>('zoom', {});
  const range = kept.heap === heap.id ? kept.range : undefined;
  const show = (next: ClockRange | undefined): void => keep({ heap: heap.id, range: next });
  const { value: view, error, revision } = useView(heap, range, width);

  const [, redraw] = useReducer((count: number, _: void) => count + 1, 0);
  const scrubber = useMemo(() => new Scrubber((destination) => request('jump', destination), redraw), []);
  useLayoutEffect(() => scrubber.stopped(), [heap.revision]);
  const holdFocus = useHeldFocus(heap.revision);
  const isByKey = useRef(false);

  // A stop out of sight comes into view. So does the run's end, if stepping a thread by hand has cut it short.
  useLayoutEffect(() => {
    if (!view || !range || scrubber.isOnItsWay) return;
    const ticks = range.to - range.from;
    const isInSight = view.present >= range.from && view.present <= range.to;
    show(rangeWithin(isInSight ? range.from : view.present - ticks / 2, ticks, view.furthest));
  }, [revision]);

  const isMoving = scrubber.isOnItsWay || revision !== heap.revision;
  const helm: Helm | undefined = view && {
    view,
    range: range ?? { from: 0, to: Math.max(1, view.furthest) },
    present: (isMoving ? scrubber.aim : undefined) ?? view.present,
    aim: scrubber.aim,
    show,
    go(destination) {
      if (isByKey.current) holdFocus();
      scrubber.go(destination);
    },
  };
  const problem = scrubber.problem ?? (heap.status === 'paused' ? error : undefined);
  return (
    <div
      class="sheet timeline"
      onKeyDownCapture={() => (isByKey.current = true)}
      onPointerDownCapture={() => (isByKey.current = false)}
    >
      {helm && <Toolbar helm={helm} heap={heap} isZoomed={range !== undefined} scrubber={scrubber} />}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <div ref={sheet}>{helm && width > 0 && <Plot helm={helm} width={width} />}</div>
      {helm && (
        <>
          {range && <Panner helm={helm} />}
          <TimelineLegend view={helm.view} />
          <p class="quiet small">The axis is the logical clock, not real time: threads take turns at its ticks.</p>
          <TextForm helm={helm} />
        </>
      )}
    </div>
  );
}

interface ToolbarProps {
  helm: Helm;
  heap: ShownHeap;
  isZoomed: boolean;
  scrubber: Scrubber;
}

function Toolbar({ helm, heap: { status, progress }, isZoomed, scrubber }: ToolbarProps): VNode {
  const { view, present } = helm;
  const cancel = (job: string): void => {
    scrubber.giveUp();
    void request('cancelJob', { job });
  };
  return (
    <header>
      {progress && status === 'running' ? (
        <p class="journey">
          <progress value={progress.fraction} aria-label={progress.title} title={progress.title} />
          <button onClick={() => cancel(progress.job)}>Cancel</button>
        </p>
      ) : (
        <h2>
          Clock {formatCount(present)}{' '}
          <span class="quiet">
            {present !== view.present ? '' : status === 'running' && !scrubber.isOnItsWay ? 'running' : view.status}
          </span>
        </h2>
      )}
      <button aria-label="Zoom out" title="Zoom out (−)" disabled={!isZoomed} onClick={() => zoom(helm, 2)}>
        −
      </button>
      <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => zoom(helm, 0.5)}>
        +
      </button>
      <button
        title="Zoom to the nearest collection (C)"
        disabled={!view.nearestCollection}
        onClick={() => showCollection(helm)}
      >
        Collection
      </button>
      <button title="Show the whole run (0)" disabled={!isZoomed} onClick={() => helm.show(undefined)}>
        All
      </button>
      <button disabled={status !== 'paused'} onClick={() => void request('command', { name: 'saveMoment' })}>
        Save Moment…
      </button>
    </header>
  );
}

/** Which part of the run is in view. */
function Panner({ helm }: { helm: Helm }): VNode {
  const { from, to } = helm.range;
  return (
    <input
      class="panner"
      type="range"
      aria-label="First clock value in view"
      step="any"
      max={helm.view.furthest - (to - from)}
      value={from}
      style={{ '--share': `${(100 * (to - from)) / helm.view.furthest}%` }}
      onInput={(event) => pan(helm, event.currentTarget.valueAsNumber - from)}
    />
  );
}
