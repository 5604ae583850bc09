import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { KEY_BOX, type LegendEntry } from '../../../protocol/graph';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { CellActions } from '../parts/cell-actions';
import { PanelProblem } from '../parts/details';
import './graph.css';
import { GraphView } from './graph-view';
import { Marks } from './marks';
import { WorkLists } from './work-lists';

const ZOOM_STEP = 1.25;
const MAX_ZOOM_STEPS = 6;
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 1, '=': 1, '-': -1 };

export function GraphPanel({ heap }: { heap: ShownHeap }): VNode {
  const { selection } = heap;
  const cell = selection?.cell;
  const [edition, setEdition] = useState(0);
  const [zoom, setZoom] = useKept('zoom', 0);
  const { value: overview } = useAnswer(heap, 'overview', {});
  const { value: graph, error } = useAnswer(heap, 'graph', { cell, edition });
  if (!graph) return <PanelProblem message={error} />;

  const zoomBy = (steps: number): void => setZoom(Math.max(-MAX_ZOOM_STEPS, Math.min(MAX_ZOOM_STEPS, zoom + steps)));
  const onKeyDown = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (ctrlKey || metaKey) return;
    if (key === '0') setZoom(0);
    else if (key in ZOOM_KEYS) zoomBy(ZOOM_KEYS[key]);
  };
  const tidy = (): void => void request('graph', { cell, tidy: true }).then(() => setEdition(edition + 1));
  const selected = graph.nodes.find((node) => node.kind !== 'root' && node.cell === cell);
  return (
    <div class="graph-panel" onKeyDown={onKeyDown}>
      <header>
        <div class="where" aria-live="polite">
          <h1>{[overview?.status, overview?.phase].filter(Boolean).join(' · ')}</h1>
          <span class="quiet" title={overview?.stop}>
            {overview?.stop}
          </span>
        </div>
        <div class="tools">
          <span class={graph.isWhole ? 'extent quiet' : 'extent'} title={graph.extent}>
            {graph.extent}
          </span>
          <button aria-label="Zoom Out" title="Zoom Out (-)" onClick={() => zoomBy(-1)}>
            −
          </button>
          <button aria-label="Zoom In" title="Zoom In (+)" onClick={() => zoomBy(1)}>
            +
          </button>
          <button title="Lay the graph out afresh" onClick={tidy}>
            Tidy
          </button>
          <button
            title="Save the graph or the block map as SVG"
            onClick={() => void request('command', { name: 'saveFigure' })}
          >
            Save Figure…
          </button>
        </div>
      </header>
      {graph.nodes.length > 0 ? (
        <GraphView graph={graph} selected={cell} zoom={ZOOM_STEP ** zoom} />
      ) : (
        <p class="empty quiet">The heap holds no objects.</p>
      )}
      <footer>
        <WorkLists lists={graph.workLists} />
        <div class="picked">
          <span class="quiet" title={selected?.description}>
            {selected?.description ??
              (graph.isWhole ? 'No object is selected.' : 'Select an object to see what is around it.')}
          </span>
          {selection && selected && <CellActions selection={selection} holdsObject />}
        </div>
        <GraphLegend entries={graph.legend} />
      </footer>
    </div>
  );
}

function GraphLegend({ entries }: { entries: readonly LegendEntry[] }): VNode {
  return (
    <ul class="graph-legend" aria-label="Legend, with the numbers drawn">
      {entries.map(({ label, marks }) => (
        <li key={label}>
          <svg viewBox={`0 0 ${KEY_BOX.width} ${KEY_BOX.height}`} aria-hidden="true">
            <Marks marks={marks} />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
