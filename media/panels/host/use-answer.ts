import { useLayoutEffect, useState } from 'preact/hooks';
import type { HeapRequest, HeapRequests } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from './channel';

export interface Answer<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/**
 * Asks again at every stop. The last answer stands until the next arrives, so that stepping does not flicker.
 * Without `args` there is no question, and no answer.
 */
export function useAnswer<Name extends HeapRequest>(
  heap: ShownHeap,
  name: Name,
  args: HeapRequests[Name]['args'] | undefined,
): Answer<HeapRequests[Name]['result']> {
  const [answer, setAnswer] = useState<Answer<HeapRequests[Name]['result']>>({});
  const paused = heap.status === 'paused';
  useLayoutEffect(() => {
    if (!args) return setAnswer({});
    if (!paused) return undefined;
    let wanted = true;
    request<HeapRequest>(name, args).then(
      (value) => wanted && setAnswer({ value }),
      (error: Error) => wanted && setAnswer({ error: error.message }),
    );
    return () => (wanted = false);
  }, [paused, heap.revision, name, JSON.stringify(args)]);
  // A request that crossed with a resume is refused, and that is nothing to report.
  return paused ? answer : { value: answer.value };
}
