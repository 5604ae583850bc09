// The page's only line to the extension.
import type { CompareRequests, CompareView } from '../../../protocol/compare/panel';
import type { ShownDump, ViewerRequests } from '../../../protocol/dump-viewer';
import type { LiveRequests } from '../../../protocol/live';
import type { GuideRequests, ShownTour } from '../../../protocol/tour';
import type { FromPanel, PanelRequest, PanelRequests } from '../../../protocol/webview';
import type { Selection, ShownHeap, ToPanel } from '../../../protocol/webview';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

const editor = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let nextId = 0;
let shownHeap: string | undefined;

interface Listener {
  /** Gets the heap to show, now and whenever it changes. */
  onShow?(heap: ShownHeap | undefined): void;
  onDump?(dump: ShownDump): void;
  onCompare?(view: CompareView): void;
  onTour?(tour: ShownTour): void;
  onPaste?(text: string): void;
}

/** Starts listening. A page does so once. */
export function openChannel({ onShow, onDump, onCompare, onTour, onPaste }: Listener): void {
  window.addEventListener('message', ({ data: message }: MessageEvent<ToPanel>) => {
    if (message.kind === 'show') shownHeap = message.heap?.id;
    if (message.kind === 'show') return onShow?.(message.heap);
    if (message.kind === 'dump') return onDump?.(message.dump);
    if (message.kind === 'compare') return onCompare?.(message.view);
    if (message.kind === 'tour') return onTour?.(message.tour);
    if (message.kind === 'paste') return onPaste?.(message.text);
    const asker = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === 'result') asker?.resolve(message.result);
    else asker?.reject(new Error(message.message));
  });
  editor.postMessage({ kind: 'ready' });
}

type Requests = PanelRequests & LiveRequests & ViewerRequests & GuideRequests & CompareRequests;

export function request<Name extends keyof Requests>(
  name: Name,
  args: Requests[Name]['args'],
): Promise<Requests[Name]['result']> {
  return new Promise((resolve, reject) => {
    const id = nextId++;
    waiting.set(id, { resolve, reject });
    editor.postMessage({ kind: 'request', id, heap: shownHeap, name, args } as PanelRequest);
  });
}

export function select(selection: Selection): void {
  void request('select', selection);
}

/** A hidden panel's page is thrown away; what is kept here is there for the next one. */
export function keep(key: string, value: unknown): void {
  editor.setState({ ...editor.getState(), [key]: value });
}

export function kept<Value>(key: string): Value | undefined {
  return editor.getState()?.[key] as Value | undefined;
}
