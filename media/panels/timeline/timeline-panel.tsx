import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useRef } from 'preact/hooks';
import type { ClockRange } from '../../../protocol/timeline';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { useHeldFocus } from '../host/use-held-focus';
import { useKept } from '../host/use-kept';
import { useWidth } from '../tiles/canvas';
import { rangeWithin } from './axis';
import { Heading, ZoomBar } from './bars';
import type { Helm } from './controls';
import { Plot } from './plot';
import { Scrubber } from './scrubber';
import { TextForm } from './text-form';
import { TimelineLegend } from './timeline-legend';
import './timeline.css';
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
      <h1 class="spoken">Timeline</h1>
      {helm && <Heading helm={helm} heap={heap} scrubber={scrubber} />}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <div ref={sheet}>{helm && width > 0 && <Plot helm={helm} width={width} />}</div>
      {helm && (
        <>
          <ZoomBar helm={helm} isZoomed={range !== undefined} />
          <TimelineLegend view={helm.view} />
          <p class="quiet small">The axis is the logical clock, not real time: threads take turns at its ticks.</p>
          <TextForm helm={helm} />
        </>
      )}
    </div>
  );
}
