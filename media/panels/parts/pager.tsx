import type { VNode } from 'preact';
import { formatCount } from './format';

interface PagerProps {
  /** What is paged, in the plural. */
  noun: string;
  start: number;
  size: number;
  total: number;
  onTurn(start: number): void;
}

/** The nearest page that exists, for a list that may have shrunk since `start` was chosen. */
export function pageStart(start: number, size: number, total: number): number {
  return Math.min(start, Math.max(Math.ceil(total / size) - 1, 0) * size);
}

export function Pager({ noun, start, size, total, onTurn }: PagerProps): VNode | null {
  if (total <= size) return null;
  const end = Math.min(start + size, total);
  return (
    <p class="pager">
      {/* A button that became disabled would drop the focus. */}
      <button aria-disabled={start === 0} onClick={() => start > 0 && onTurn(start - size)}>
        Previous
      </button>
      <button aria-disabled={end === total} onClick={() => end < total && onTurn(end)}>
        Next
      </button>
      <span class="quiet" role="status">
        {noun} {formatCount(start + 1)} to {formatCount(end)} of {formatCount(total)}
      </span>
    </p>
  );
}
