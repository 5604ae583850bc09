import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** For the lane grid. When the run moves to a step that is out of sight, it scrolls there, with as much of its turn as fits. */
export function useCurrentInSight(slice: number): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const grid = ref.current!;
    const heightOf = (selector: string): number => grid.querySelector<HTMLElement>(selector)!.offsetHeight;
    // In a small panel the head has no box, and the names alone stay in view.
    const covered = (): number => heightOf('.lane-head') || heightOf('.lane-names');
    const measure = (): void => grid.style.setProperty('--covered', `${covered()}px`);
    const resizing = new ResizeObserver(measure);
    resizing.observe(grid);
    measure();
    const step = grid.querySelector('.step[aria-current]');
    const box = step?.getBoundingClientRect();
    if (step && box && (box.top < covered() || box.bottom > window.innerHeight))
      for (const element of [step.closest('.turn')!, step]) element.scrollIntoView({ block: 'nearest' });
    return () => resizing.disconnect();
  }, [slice]);
  return ref;
}
