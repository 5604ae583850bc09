// What every panel shows when there is no paused heap to draw.
import type { ComponentChildren, ComponentType, VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { ShownHeap } from '../../../protocol/webview';
import { openChannel, request } from '../host/channel';
import { useKeptScroll } from '../host/use-kept';

interface FrameProps {
  panel: ComponentType<{ heap: ShownHeap }>;
  /** The panel moves the run itself, and must go on hearing the pointer while it does. */
  staysLive?: boolean;
}

export function Frame({ panel: Panel, staysLive = false }: FrameProps): VNode | null {
  const [told, setTold] = useState<{ heap?: ShownHeap }>();
  const [failure, retry] = useErrorBoundary();
  useLayoutEffect(() => openChannel({ onShow: (heap) => setTold({ heap }) }), []);
  useKeptScroll();

  if (!told) return null;
  const { heap } = told;
  if (failure) {
    return (
      <Notice title="This panel could not be drawn" action="Try Again" onAction={retry}>
        {String(failure)}
      </Notice>
    );
  }
  if (!heap || heap.status === 'ended') {
    return (
      <Notice
        title={heap ? 'The run has ended' : 'No script is running'}
        action="Debug the Script"
        onAction={() => void request('debug', {})}
        aside={
          <button class="link" onClick={() => void request('command', { name: 'openExample' })}>
            Open an Example…
          </button>
        }
      >
        {heap?.failure ?? (
          <>
            Press <kbd>F5</kbd> in a script to stop at its first collection and see the heap.
          </>
        )}
      </Notice>
    );
  }
  // Before the first stop, even a panel that stays live has nothing to show.
  const running = heap.status === 'running' && (!staysLive || heap.revision === 0);
  return (
    <main>
      <div class={running ? 'out-of-date' : undefined} inert={running}>
        <Panel key={heap.id} heap={heap} />
      </div>
      <div role="status">
        {running && (
          <h1 class="running">
            Running. <kbd>F6</kbd> pauses.
          </h1>
        )}
      </div>
    </main>
  );
}

interface NoticeProps {
  title: string;
  children: ComponentChildren;
  action: string;
  onAction(): void;
  aside?: VNode;
}

export function Notice({ title, children, action, onAction, aside }: NoticeProps): VNode {
  return (
    <main class="notice">
      <h1>{title}</h1>
      <p>{children}</p>
      <button class="primary" onClick={onAction}>
        {action}
      </button>
      {aside}
    </main>
  );
}
