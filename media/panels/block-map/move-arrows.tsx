// Arrows over the map, between the elements that stand for the trail's stations.
import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Tile } from '../tiles/layout';
import { curveBetween, type Curve } from './arrow-path';
import { Trail } from './trail';

const HEAD_LENGTH = 7;
const STUB_LENGTH = 12;

export function MoveArrows(): VNode {
  const stations = useContext(Trail);
  const overlay = useRef<SVGSVGElement>(null);
  const [ends, setEnds] = useState<readonly (Tile | undefined)[]>([]);
  useLayoutEffect(() => {
    const view = overlay.current!.parentElement!;
    const measure = (): void => {
      const next = stations.map((_, index) => tileIn(view, index));
      setEnds((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    };
    measure();
    if (stations.length === 0) return undefined;
    // Blocks arrive one by one, and each pushes the others about.
    const observers = [new MutationObserver(measure), new ResizeObserver(measure)];
    for (const observer of observers) observer.observe(view, { subtree: true, childList: true, attributes: true });
    return () => observers.forEach((observer) => observer.disconnect());
  }, [stations]);

  return (
    <svg ref={overlay} class="move-arrows" aria-hidden="true">
      {ends.slice(1).map((to, index) => {
        const isLatest = index === ends.length - 2;
        const from = ends[index];
        const start = from ?? (isLatest && to && offstage(to));
        const end = to ?? (isLatest && from && offstage(from));
        return start && end && <Arrow key={index} curve={curveBetween(start, end)} isLatest={isLatest} />;
      })}
    </svg>
  );
}

function tileIn(view: Element, station: number): Tile | undefined {
  const box = view.querySelector(`[data-station="${station}"]`)?.getBoundingClientRect();
  const origin = view.getBoundingClientRect();
  return box && { x: box.x - origin.x, y: box.y - origin.y, width: box.width, height: box.height };
}

/** Stands for an end whose block is not drawn: a tile just above the other end. */
function offstage(tile: Tile): Tile {
  return { ...tile, y: tile.y - STUB_LENGTH - tile.height };
}

function Arrow({ curve: [start, first, second, end], isLatest }: { curve: Curve; isLatest: boolean }): VNode {
  const back = Math.sign(second.y - end.y) * HEAD_LENGTH;
  const shaft = `M${start.x} ${start.y}C${first.x} ${first.y} ${second.x} ${second.y + back} ${end.x} ${end.y + back}`;
  return (
    <g class={isLatest ? 'latest' : 'earlier'}>
      <path class="halo" d={shaft} />
      <path class="shaft" d={shaft} />
      <circle cx={start.x} cy={start.y} r={2.5} />
      <path class="head" d={`M${end.x} ${end.y}l-5 ${back}h10Z`} />
    </g>
  );
}
