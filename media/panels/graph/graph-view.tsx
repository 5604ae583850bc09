import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Graph, GraphNode } from '../../../protocol/graph';
import type { CellId } from '../../../protocol/heap';
import { select } from '../host/channel';
import { Marks } from './marks';
import { nodeAfter } from './navigation';

/** A drawing is fitted to the panel within these scales. Below the first it could not be read, and scrolls instead. */
const MIN_FIT = 0.72;
const MAX_FIT = 1.25;

interface GraphViewProps {
  graph: Graph;
  selected: CellId | undefined;
  /** Times the size that fits. */
  zoom: number;
}

export function GraphView({ graph: { bounds, nodes, arrows }, selected, zoom }: GraphViewProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  // A root selects what it points to, and the keyboard must still be able to go on from the root.
  const [visited, setVisited] = useState<string>();
  const isSelected = ({ kind, cell }: GraphNode): boolean => kind !== 'root' && cell === selected;
  const active = nodes.find(({ key, cell }) => key === visited && cell === selected) ?? nodes.find(isSelected);
  const idOf = (node: GraphNode): string => `node-${encodeURIComponent(node.key)}`;

  useLayoutEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() => setRoom({ width: element.offsetWidth, height: element.offsetHeight }));
    observer.observe(element, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);
  const fit = Math.min((room.width - 2) / bounds.width, (room.height - 2) / bounds.height);
  const scale = Math.max(MIN_FIT, Math.min(MAX_FIT, fit)) * zoom;
  useEffect(() => {
    if (active) document.getElementById(idOf(active))?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [active?.key, active?.box.x, active?.box.y, bounds.x, bounds.y, scale]);

  const pick = ({ key, block, cell }: GraphNode): void => {
    setVisited(key);
    select({ block, cell });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = event.altKey || event.ctrlKey || event.metaKey ? undefined : nodeAfter(nodes, active, event.key);
    if (next === undefined) return;
    event.preventDefault();
    pick(next);
  };
  return (
    <div
      ref={frame}
      class="graph-view"
      role="listbox"
      aria-label="Roots and objects"
      aria-activedescendant={active && idOf(active)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <svg
        role="presentation"
        viewBox={`${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`}
        width={bounds.width * scale}
        height={bounds.height * scale}
      >
        <g aria-hidden="true">
          <Marks marks={arrows} />
        </g>
        {nodes.map((node) => (
          <g
            key={node.key}
            id={idOf(node)}
            class={node === active ? 'active' : undefined}
            role="option"
            aria-selected={isSelected(node)}
            onClick={() => pick(node)}
          >
            <title>{node.description}</title>
            <rect
              class="ring"
              rx={7}
              x={node.box.x - 4}
              y={node.box.y - 4}
              width={node.box.width + 8}
              height={node.box.height + 8}
            />
            <Marks marks={node.marks} />
          </g>
        ))}
      </svg>
    </div>
  );
}
