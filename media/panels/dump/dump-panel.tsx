// A dump's page: what it shows until the dump is open, and then the viewer.
import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { ShownDump } from '../../../protocol/dump-viewer';
import { openChannel } from '../host/channel';
import { Notice } from '../parts/frame';
import { act, asSentence } from './ask';
import './dump.css';
import { Progress } from './progress';
import { Viewer } from './viewer';

export function DumpPanel(): VNode | null {
  const [dump, setDump] = useState<ShownDump>();
  const [failure, retry] = useErrorBoundary();
  useLayoutEffect(() => openChannel({ onDump: setDump }), []);
  if (!dump) return null;
  if (failure) {
    return (
      <Notice title="This dump could not be drawn" action="Try Again" onAction={retry}>
        {String(failure)}
      </Notice>
    );
  }
  const { name, loading } = dump;
  if (loading.status === 'open') return <Viewer key={loading.stamp} dump={dump} stamp={loading.stamp} />;
  if (loading.status === 'opening') {
    return (
      <main class="notice">
        <h1>Opening {name}</h1>
        <Progress progress={loading} />
        <button class="primary" onClick={() => void act('cancel')}>
          Cancel
        </button>
      </main>
    );
  }
  const title = { cancelled: 'was not opened', refused: 'cannot be read', lost: 'is no longer open' }[loading.status];
  return (
    <Notice title={`${name} ${title}`} action="Open Again" onAction={() => void act('reopen')}>
      <span role="alert">{loading.status === 'cancelled' ? 'You cancelled it.' : asSentence(loading.message)}</span>
    </Notice>
  );
}
