import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { formatBytes } from '../../../protocol/format';
import type { LiveTimeline, LiveView } from '../../../protocol/live';
import type { ClockRange } from '../../../protocol/timeline';
import { openChannel, request } from '../host/channel';
import { useWidth } from '../tiles/canvas';
import { zoomed } from '../timeline/axis';
import { Swatch } from '../timeline/timeline-legend';
import '../timeline/timeline.css';
import './node-timeline.css';
import { inkOfSpace, layersOf } from './paint';
import { Plot } from './plot';
import { describeCollections, formatTime } from './wording';

const REFRESH_MS = 300;
/** So that the first samples are not stretched across the panel. */
const LEAST_SPAN_MS = 1000;
const MOST_MARKS_LISTED = 20;

export function NodeTimeline(): VNode {
  const [sheet, width] = useWidth();
  const [view, setView] = useState<LiveView>();
  const [zoom, show] = useState<ClockRange>();
  useLayoutEffect(() => openChannel({}), []);
  useEffect(() => show(undefined), [view?.id]);
  useEffect(() => {
    const ask = (): void => void request('liveTimeline', { range: zoom, columns: Math.max(1, width) }).then(setView);
    const timer = setInterval(ask, REFRESH_MS);
    ask();
    return () => clearInterval(timer);
  }, [zoom, width]);

  const furthest = view?.timeline.furthest ?? 0;
  const range = zoom ?? { from: 0, to: Math.max(LEAST_SPAN_MS, furthest) };
  const zoomBy = (factor: number): void => show(zoomed(range, factor, range.to, furthest));
  return (
    <main class="sheet timeline node-timeline">
      <h1 class="spoken">Node Timeline</h1>
      {view && (
        <header class="bar">
          <h2>
            {formatBytes(view.timeline.spaces.reduce((sum, { used }) => sum + used, 0))} in use{' '}
            <span class="quiet">
              {view.status === 'ended' ? 'recording ended' : view.status} · {view.name}
            </span>
          </h2>
          <button aria-label="Zoom out" title="Zoom out (−)" disabled={!zoom} onClick={() => zoomBy(2)}>
            −
          </button>
          <button aria-label="Zoom in" title="Zoom in (+)" onClick={() => zoomBy(0.5)}>
            +
          </button>
          <button title="Show the whole run (0)" disabled={!zoom} onClick={() => show(undefined)}>
            Whole Run
          </button>
        </header>
      )}
      <div ref={sheet}>{view && width > 0 && <Plot timeline={view.timeline} {...{ range, width, show }} />}</div>
      {view && <Figures timeline={view.timeline} />}
    </main>
  );
}

/** The legend, which is also the plot's text form. */
function Figures({ timeline }: { timeline: LiveTimeline }): VNode {
  const { spaces, major, minor, marks } = timeline;
  return (
    <>
      <ul class="timeline-legend" aria-label="Collections in view">
        <li title="Mark-compact, of the whole heap. The time is that of its final pause.">
          <Swatch ink={(inks) => inks.pause} /> {describeCollections('major', major)}
        </li>
        <li title="Of the young generation alone.">
          <Swatch ink={(inks) => inks.script} /> {describeCollections('minor', minor)}
        </li>
      </ul>
      <table>
        <thead>
          <tr>
            <th>Space</th>
            <th>In use now</th>
            <th>Committed</th>
          </tr>
        </thead>
        <tbody>
          {layersOf(timeline)
            .reverse()
            .map((space) => (
              <tr key={space}>
                <td>
                  <Swatch ink={(inks) => inkOfSpace(inks, timeline, space)} /> {spaces[space].name}
                </td>
                <td>{formatBytes(spaces[space].used)}</td>
                <td>{formatBytes(spaces[space].size)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      <ul class="small" aria-label="Latest events in view">
        {marks.slice(-MOST_MARKS_LISTED).map(({ at, kind, text }, index) => (
          <li key={index}>
            <span class={kind} aria-hidden>
              {kind === 'hit' ? '●' : '◆'}
            </span>{' '}
            {formatTime(at)}: {kind === 'hit' ? `breakpoint: ${text}` : text}
          </li>
        ))}
      </ul>
      <p class="quiet small">
        Real time since recording began, without the time spent paused. Spaces are sampled ten times a second, and after
        collections.
      </p>
    </>
  );
}
