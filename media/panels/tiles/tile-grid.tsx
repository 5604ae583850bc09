// A list of tiles of any length. Only those in sight are painted, and as a rule each of them also gets a transparent
// element, which is what the mouse, the keyboard and a screen reader deal with.
import type { RefObject, VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Theme } from '../host/use-theme';
import { Canvas, type Paint } from './canvas';
import { tileAfterKey, tileAt, tilesBetween, type Tile, type TileLayout } from './layout';

interface TileGridProps {
  label: string;
  width: number;
  layout: TileLayout;
  /** -1 for none. */
  selected: number;
  /** For each station of the trail, the tile that stands for it, or -1. Arrows need it even when it is out of sight. */
  stations: readonly number[];
  describe(index: number): string;
  /** Paints all the tiles of one canvas. */
  paint(pen: CanvasRenderingContext2D, theme: Theme, indices: readonly number[]): void;
  /** Only the selected tile, and the one under the pointer, then get elements. */
  isCrowded?: boolean;
  /**
   * All that `describe` and `paint` make a tile from. With it, tiles are drawn again only when that is another.
   * It is undefined while a tile is loading.
   */
  contentOf?(index: number): unknown;
  onSelect(index: number): void;
  onOpen(index: number): void;
  /** Whether some tile in sight is loading. */
  isBusy?: boolean;
  onSight?(start: number, end: number): void;
}

const STRIP_HEIGHT = 64;
/** Kept ready beyond each edge of the window. It is also more than the height of any row. */
const MARGIN = 2 * STRIP_HEIGHT;
/** How far above its tile a stroke may reach. Multiples of this are whole device pixels at the usual zooms. */
const BLEED = 4;

export function TileGrid(props: TileGridProps): VNode {
  const { label, layout, selected, stations, isCrowded, onSelect, onOpen, onSight } = props;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const { top, bottom } = useBandInSight(element, layout.height);
  const { start, end } = tilesBetween(layout.tiles, top, bottom);
  useLayoutEffect(() => onSight?.(start, end), [start, end]);

  // Keys can come faster than the selection returns from the extension, so the cursor is our own.
  const [cursor, setCursor] = useState(selected);
  useLayoutEffect(() => setCursor(selected), [selected]);
  const current = cursor < layout.tiles.length ? cursor : -1;
  const [pointed, setPointed] = useState(-1);
  const isInStrip = !isCrowded && current >= start && current < end;
  const loners = [...new Set([isInStrip ? -1 : current, isCrowded ? pointed : -1])].filter(
    (index) => layout.tiles[index],
  );
  const firstStrip = top / STRIP_HEIGHT;
  const strips = Array.from({ length: end > start ? (bottom - top) / STRIP_HEIGHT : 0 }, (_, n) => firstStrip + n);
  useEffect(() => {
    document.getElementById(`${id}-${current}`)?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  const moveTo = (index: number): void => {
    setCursor(index);
    onSelect(index);
  };
  /** A handler for the whole grid, since a tile's own could be out of date, and not every tile has an element. */
  const onTile = (act: (index: number) => void) => (event: MouseEvent) => {
    const position = (event.target as Element).getAttribute('aria-posinset');
    const { x, y } = element.current!.getBoundingClientRect();
    const index = position ? Number(position) - 1 : tileAt(layout.tiles, event.clientX - x, event.clientY - y);
    if (index >= 0) act(index);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (layout.tiles.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const from = Math.max(current, 0);
    const next = event.key === ' ' ? from : tileAfterKey(layout.tiles, from, event.key);
    if (event.key === 'Enter') onOpen(from);
    else if (next === undefined) return;
    else moveTo(current < 0 && event.key !== 'End' ? 0 : next);
    event.preventDefault();
  };

  return (
    <div
      ref={element}
      class="tile-grid"
      style={{ height: `${layout.height}px` }}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-busy={props.isBusy}
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
      onClick={onTile(moveTo)}
      onDblClick={onTile(onOpen)}
      onMouseMove={isCrowded ? onTile(setPointed) : undefined}
    >
      {strips.map((strip) => (
        <Strip key={strip} grid={props} id={id} top={strip * STRIP_HEIGHT} current={current} />
      ))}
      {loners.map((index) => optionFor(props, id, index, current, boxOf(layout.tiles[index])))}
      {stations.map(
        (index, station) =>
          layout.tiles[index] && (
            <div
              key={`station ${station}`}
              data-station={station}
              style={`${boxOf(layout.tiles[index])};pointer-events:none`}
            />
          ),
      )}
    </div>
  );
}

/** The tiles whose tops lie in one strip, on a canvas of their own, so that scrolling paints only what is new. */
function Strip({ grid, id, top, current }: { grid: TileGridProps; id: string; top: number; current: number }): VNode {
  const { layout, width, paint, contentOf, isCrowded } = grid;
  const { start, end } = tilesBetween(layout.tiles, top, top + STRIP_HEIGHT);
  const indices = Array.from({ length: end - start }, (_, offset) => start + offset);
  const contents = indices.map((index) => (contentOf ? contentOf(index) : grid));
  const offered = isCrowded
    ? []
    : indices.filter((index) => contents[index - start] !== undefined || index === current);
  const draw = (): VNode => {
    const from = Math.max(top - BLEED, 0);
    const to = Math.min(BLEED * Math.ceil((layout.tiles[end]?.y ?? Infinity) / BLEED), layout.height);
    const paintAll: Paint = (pen, theme) => paint(pen, theme, indices);
    // A positioned element costs a layer, so margins take each from the one before it to its place.
    let bottom = top;
    const options = offered.map((index) => {
      const { x, y, width, height } = layout.tiles[index];
      const style = `margin:${y - bottom}px 0 0 ${x}px;width:${width}px;height:${height}px`;
      bottom = y + height;
      return optionFor(grid, id, index, current, style);
    });
    return (
      <>
        {end > start && <Canvas width={width} height={to - from} top={from} paint={paintAll} />}
        <div class="strip" role="presentation" style={{ top: `${top}px` }}>
          {options}
        </div>
      </>
    );
  };
  return useMemo(draw, [layout, width, offered.indexOf(current), ...contents]);
}

function optionFor(
  { layout, describe }: TileGridProps,
  id: string,
  index: number,
  current: number,
  style: string,
): VNode {
  const description = describe(index);
  return (
    <div
      key={index}
      id={`${id}-${index}`}
      role="option"
      title={description}
      aria-label={description}
      aria-selected={index === current}
      aria-posinset={index + 1}
      aria-setsize={layout.tiles.length}
      style={style}
    />
  );
}

function boxOf({ x, y, width, height }: Tile): string {
  return `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}

/** Its edges are those of strips. */
function useBandInSight(element: RefObject<HTMLElement | null>, height: number): { top: number; bottom: number } {
  const [top, setTop] = useState(0);
  const [bottom, setBottom] = useState(0);
  useLayoutEffect(() => {
    // Until the grids have their heights, every one of them seems to be in sight.
    if (height === 0) return undefined;
    const measure = (): void => {
      const above = -(element.current?.getBoundingClientRect().top ?? 0);
      setTop(Math.floor(above / STRIP_HEIGHT) * STRIP_HEIGHT - MARGIN);
      setBottom(Math.ceil((above + window.innerHeight) / STRIP_HEIGHT) * STRIP_HEIGHT + MARGIN);
    };
    const growth = new ResizeObserver(measure);
    growth.observe(document.body);
    const listening = new AbortController();
    for (const type of ['scroll', 'resize']) window.addEventListener(type, measure, { signal: listening.signal });
    measure();
    return () => {
      growth.disconnect();
      listening.abort();
    };
  }, [height]);
  const clamp = (y: number): number => Math.min(Math.max(y, 0), Math.ceil(height / STRIP_HEIGHT) * STRIP_HEIGHT);
  return { top: clamp(top), bottom: clamp(bottom) };
}
