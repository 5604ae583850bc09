// A list of tiles of any length. Only those in sight are painted, and each of them also gets a transparent element,
// which is what the mouse, the keyboard and a screen reader deal with.
import type { RefObject, VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Theme } from '../host/use-theme';
import { Canvas } from './canvas';
import { tileAfterKey, tilesBetween, type Tile, type TileLayout } from './layout';

interface TileGridProps {
  label: string;
  width: number;
  layout: TileLayout;
  /** -1 for none. */
  selected: number;
  /** For each station of the trail, the tile that stands for it, or -1. Arrows need it even when it is out of sight. */
  stations: readonly number[];
  describe(index: number): string;
  paint(pen: CanvasRenderingContext2D, theme: Theme, index: number): void;
  onSelect(index: number): void;
  onOpen(index: number): void;
  onSight?(start: number, end: number): void;
}

/** The band in sight moves in steps of this many pixels, so that most scrolling repaints nothing. */
const BAND_STEP = 128;

export function TileGrid(props: TileGridProps): VNode {
  const { label, width, layout, selected, stations, describe, paint, onSelect, onOpen, onSight } = props;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const { top, bottom } = useBandInSight(element, layout.height);
  const { start, end } = bottom > top ? tilesBetween(layout.tiles, top - BAND_STEP, bottom) : { start: 0, end: 0 };
  useEffect(() => onSight?.(start, end), [start, end]);

  // Keys can come faster than the selection returns from the extension, so the cursor is our own.
  const [cursor, setCursor] = useState(selected);
  useLayoutEffect(() => setCursor(selected), [selected]);
  const current = cursor < layout.tiles.length ? cursor : -1;
  const inSight = Array.from({ length: end - start }, (_, offset) => start + offset);
  const offered = current < 0 || inSight.includes(current) ? inSight : [...inSight, current];
  useEffect(() => {
    document.getElementById(`${id}-${current}`)?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  const moveTo = (index: number): void => {
    setCursor(index);
    onSelect(index);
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
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
    >
      <Canvas
        width={width}
        height={bottom - top}
        top={top}
        paint={(pen, theme) => inSight.forEach((index) => paint(pen, theme, index))}
      />
      {stations.map(
        (index, station) =>
          layout.tiles[index] && (
            <div key={`station ${station}`} data-station={station} style={boxOf(layout.tiles[index])} />
          ),
      )}
      {offered.map((index) => {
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
            style={boxOf(layout.tiles[index])}
            onClick={() => moveTo(index)}
            onDblClick={() => onOpen(index)}
          />
        );
      })}
    </div>
  );
}

function boxOf({ x, y, width, height }: Tile): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

function useBandInSight(element: RefObject<HTMLElement | null>, height: number): { top: number; bottom: number } {
  const [top, setTop] = useState(0);
  const [bottom, setBottom] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const above = -(element.current?.getBoundingClientRect().top ?? 0);
      setTop((Math.floor(above / BAND_STEP) - 1) * BAND_STEP);
      setBottom((Math.ceil((above + window.innerHeight) / BAND_STEP) + 1) * BAND_STEP);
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
  const clamp = (y: number): number => Math.min(Math.max(y, 0), height);
  return { top: clamp(top), bottom: clamp(bottom) };
}
