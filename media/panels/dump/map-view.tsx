import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MapLevel } from '../../../protocol/dump';
import { formatBytes, formatCount } from '../parts/format';
import { Canvas } from '../tiles/canvas';
import { useAsked } from './ask';
import { type Box, boxAfterKey, boxAt, layOut } from './map-layout';
import { KIND_LOOKS, paintMap } from './paint-map';
import { useNavigation } from './place';
import { Awaited } from './section';

const DEPTH = 4;
const TILES_PER_LEVEL = 60;
const HINT = 'Double-click or Enter zooms in, Backspace out. Arrows move, and Space picks.';

export function MapView(): VNode {
  const { place, go } = useNavigation();
  const { value: level, error } = useAsked('map', { tile: place.tile, depth: DEPTH, count: TILES_PER_LEVEL });
  if (!level) return <Awaited error={error} />;
  return (
    <>
      <nav class="map-trail" aria-label="Zoom">
        {level.trail.map(({ id, label }, at) => (
          <span key={id}>
            <button class="link" onClick={() => go({ tile: id })}>
              {label}
            </button>
            {at === 0 && level.trailOmitted > 0 && ` › ${formatCount(level.trailOmitted)} more`} ›{' '}
          </span>
        ))}
        <strong>{level.tile.label}</strong>
      </nav>
      <Tiles level={level} />
      <ul class="map-legend small quiet">
        {Object.values(KIND_LOOKS).map(({ name, color }) => (
          <li key={name} style={{ '--kind': `var(${color})` }}>
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}

function Tiles({ level: { tile, trail } }: { level: MapLevel }): VNode {
  const { picked, go, pick } = useNavigation();
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setSize([frame.current!.clientWidth, frame.current!.clientHeight]));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const root = useMemo(() => layOut(tile, width, height), [tile, width, height]);
  const canvas = useMemo(
    () => <Canvas width={width} height={height} paint={(pen, theme) => paintMap(pen, theme, root)} />,
    [root],
  );
  const [cursorId, setCursorId] = useState<string>();
  const boxOf = (id?: string): Box | undefined =>
    root.find(({ data }) => data.tile !== undefined && data.tile.id === id);
  const cursor = boxOf(cursorId) ?? root;

  const pointedAt = ({ clientX, clientY }: MouseEvent): Box => {
    const { left, top } = frame.current!.getBoundingClientRect();
    return boxAt(root, clientX - left, clientY - top);
  };
  const choose = ({ data }: Box): void => {
    const { object, classId, className } = data.tile!;
    pick(object ? { object: object.id } : { class: classId, name: className });
  };
  const zoomIn = ({ data }: Box): void => go({ tile: data.tile!.id });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = boxAfterKey(cursor, event.key);
    if (next) setCursorId(next.data.tile!.id);
    else if (event.key === ' ') choose(cursor);
    else if (event.key === 'Enter') zoomIn(cursor);
    else if (event.key === 'Backspace') go({ tile: trail.at(-1)?.id });
    else return;
    event.preventDefault();
  };
  const share = tile.retainedSize > 0 ? ((100 * cursor.data.bytes) / tile.retainedSize).toFixed(1) : 100;
  return (
    <>
      <div
        ref={frame}
        class="size-map"
        role="application"
        aria-label={`Map by retained size. ${HINT}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setCursorId(pointedAt(event).data.tile!.id)}
        onClick={(event) => event.detail === 1 && choose(pointedAt(event))}
        onDblClick={() => zoomIn(cursor)}
      >
        {canvas}
        <Outline look="picked" box={picked && 'object' in picked ? boxOf(picked.object) : undefined} />
        <Outline look="cursor" box={cursor} />
      </div>
      <p class="map-status" role="status">
        <strong>{cursor.data.label}</strong> retains {formatBytes(cursor.data.bytes)}
        {cursor !== root && `, ${share}% of this map`}
      </p>
      <p class="quiet small">A tile holds what only it keeps alive. {HINT}</p>
    </>
  );
}

function Outline({ look, box }: { look: string; box?: Box }): VNode | null {
  if (!box) return null;
  const { x0, x1, y0, y1 } = box;
  return (
    <div class={look} style={{ left: `${x0}px`, top: `${y0}px`, width: `${x1 - x0}px`, height: `${y1 - y0}px` }} />
  );
}
