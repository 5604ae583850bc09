import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { HeapOverview } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { PanelProblem } from '../parts/details';
import { Legend } from '../states/legend';
import './block-map.css';
import { BlockView } from './block-view';
import { Breadcrumbs } from './breadcrumbs';
import { CellView } from './cell-view';
import { HeapView } from './heap-view';
import { LitSite } from './lit-site';
import { MoveArrows } from './move-arrows';
import { PhaseStrip } from './phase-strip';
import { Trail, TrailText, useTrail } from './trail';
import { type ChosenZoom, levelFor, wantedLevel, type ZoomTo } from './zoom';

export function BlockMap({ heap }: { heap: ShownHeap }): VNode {
  const { value: overview, error } = useAnswer(heap, 'overview', {});
  const [zoom, setZoom] = useKept<ChosenZoom>('zoom', { level: 'heap' });
  const { selection } = heap;
  const level = levelFor(wantedLevel(zoom, heap), selection);
  const trail = useTrail(heap);
  const view = useRef<HTMLDivElement>(null);

  const zoomTo: ZoomTo = (next, target) => {
    if (target) select(target);
    if (next !== level) window.scrollTo(0, 0);
    setZoom({ heap: heap.id, level: next, revision: heap.revision });
    // What had the focus is about to go.
    view.current?.focus({ preventScroll: true });
  };
  useEffect(() => void (heap.zoom && window.scrollTo(0, 0)), [heap.zoom?.level]);
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape' || key === 'Backspace') zoomTo(level === 'cell' ? 'block' : 'heap');
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  });

  if (!overview) return <PanelProblem message={error} />;
  return (
    <div class={level === 'heap' ? 'block-map' : 'block-map zoomed'}>
      <PhaseStrip overview={overview} />
      <Breadcrumbs heap={heap} level={level} zoomTo={zoomTo} />
      <div ref={view} class="view" tabIndex={-1} onKeyDown={handArrowsToGrid}>
        <Trail.Provider value={trail.stations}>
          {level === 'heap' && <HeapView heap={heap} overview={overview} zoomTo={zoomTo} />}
          {level === 'block' && selection && <BlockView heap={heap} block={selection.block} zoomTo={zoomTo} />}
          <MoveArrows />
        </Trail.Provider>
        {level === 'cell' && selection?.cell !== undefined && (
          <CellView key={selection.cell} heap={heap} cell={selection.cell} />
        )}
      </div>
      <footer>
        <LitSite heap={heap} />
        <TrailText {...trail} />
        {overview.counts ? (
          <Legend {...overview} />
        ) : (
          <AwaitedLegend key={heap.revision} heap={heap} overview={overview} />
        )}
      </footer>
    </div>
  );
}

/** A large heap is drawn before its cells have been counted. */
function AwaitedLegend({ heap, overview }: { heap: ShownHeap; overview: HeapOverview }): VNode {
  return <Legend states={overview.states} counts={useAnswer(heap, 'counts', {}).value} />;
}

/** After a zoom the view itself has the focus, and a key meant for its tiles should still reach them. */
function handArrowsToGrid(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || !/^(Arrow|Enter)/.test(event.key)) return;
  const view = event.currentTarget as HTMLElement;
  const grid = view.querySelector<HTMLElement>('[aria-activedescendant]') ?? view.querySelector('.tile-grid');
  if (!grid) return;
  event.preventDefault();
  grid.focus({ preventScroll: true });
  grid.dispatchEvent(new KeyboardEvent('keydown', { key: event.key }));
}
