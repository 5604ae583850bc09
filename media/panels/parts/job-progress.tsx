import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import './job-progress.css';

/** The error of a request whose work was cancelled. */
export const CANCELLED = 'cancelled';

export function JobProgress({ job, title, fraction }: NonNullable<ShownHeap['progress']>): VNode {
  const id = useId();
  return (
    <p class="job-progress">
      <label for={id}>{title}</label>
      <progress id={id} value={fraction} />
      <button class="primary" onClick={() => void request('cancelJob', { job })}>
        Cancel
      </button>
    </p>
  );
}
