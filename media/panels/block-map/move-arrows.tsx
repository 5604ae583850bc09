// Arrows over the map, between the elements that stand for the trail's stations.
import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Tile } from '../tiles/layout';
import { curveBetween, type Curve } from './arrow-path';
import { Trail } from './trail';

const HEAD_LENGTH = 7;

export function MoveArrows(): VNode {
  const stations = useContext(Trail);
  const overlay = useRef<SVGSVGElement>(null);
  const [ends, setEnds] = useState<readonly (End | undefined)[]>([]);
  useLayoutEffect(() => {
    const view = overlay.current!.parentElement!;
    const measure = (): void => {
      const next = stations.map((_, index) => endIn(view, index));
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
      {ends.map((to, index) => {
        const from = ends[index - 1];
        if (!from || !to || (from.isText && to.isText)) return null;
        return <Arrow key={index} curve={curveBetween(from, to)} isLatest={index === ends.length - 1} />;
      })}
    </svg>
  );
}

type End = Tile & { readonly isText: boolean };

/** Where the map does not show a station, its address in the text stands in. */
function endIn(view: Element, station: number): End | undefined {
  const tile = view.querySelector(`[data-station="${station}"]`);
  const box = (tile ?? view.querySelector(`[data-stand-in="${station}"]`))?.getBoundingClientRect();
  const origin = view.getBoundingClientRect();
  return box && { x: box.x - origin.x, y: box.y - origin.y, width: box.width, height: box.height, isText: !tile };
}

function Arrow({ curve: [start, first, second, end], isLatest }: { curve: Curve; isLatest: boolean }): VNode {
  const back = Math.sign(second.y - end.y) * HEAD_LENGTH;
  const shaft = `M${start.x} ${start.y}C${first.x} ${first.y} ${second.x} ${second.y + back} ${end.x} ${end.y + back}`;
  return (
    <g class={isLatest ? 'latest' : 'earlier'}>
      <path class="halo" d={shaft} />
      <path class="shaft" d={shaft} />
      <circle cx={start.x} cy={start.y} r={3} />
      <path class="head" d={`M${end.x} ${end.y}l-5 ${back}h10Z`} />
    </g>
  );
}
