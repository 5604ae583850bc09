import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type ClockRange, MAX_TIMELINE_COLUMNS, type TimelineView } from '../../../protocol/timeline';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import type { Answer } from '../host/use-answer';

const WHILE_RUNNING_MS = 300;

/**
 * Asks again at every stop, for every new range, and now and then while the run goes on. One question is out at a
 * time, so a zoom or a pan never queues up work. `revision` is that of the stop for which the answer was asked.
 */
export function useView(
  heap: ShownHeap,
  range: ClockRange | undefined,
  width: number,
): Answer<TimelineView> & { revision?: number } {
  const [answer, setAnswer] = useState<Answer<TimelineView> & { revision?: number }>({});
  const line = useRef<{ isBusy: boolean; next?: () => Promise<void> }>({ isBusy: false }).current;
  const { status, revision } = heap;

  const ask = async (): Promise<void> => {
    if (width === 0) return;
    const whole = range && { from: Math.floor(range.from), to: Math.ceil(range.to) };
    line.next = () =>
      request('timeline', { range: whole, columns: Math.min(width, MAX_TIMELINE_COLUMNS) }).then(
        (value) => setAnswer({ value, revision }),
        (error: Error) => setAnswer(({ value }) => ({ value, error: error.message })),
      );
    if (line.isBusy) return;
    line.isBusy = true;
    while (line.next) {
      const question: () => Promise<void> = line.next;
      line.next = undefined;
      await question();
    }
    line.isBusy = false;
  };
  useLayoutEffect(() => void ask(), [revision, range, width]);
  useEffect(() => {
    if (status !== 'running') return undefined;
    const timer = setInterval(ask, WHILE_RUNNING_MS);
    return () => clearInterval(timer);
  }, [status, range, width]);
  return answer;
}
