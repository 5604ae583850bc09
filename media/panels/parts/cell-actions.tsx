import type { VNode } from 'preact';
import type { Selection } from '../../../protocol/webview';
import { request } from '../host/channel';

/** What can be done with the selected cell or block, from any panel. */
export function CellActions({ selection, holdsObject }: { selection: Selection; holdsObject: boolean }): VNode {
  const run = (name: 'showStory' | 'breakWhen'): void => void request('command', { name, argument: { selection } });
  return (
    <span class="cell-actions">
      {holdsObject && <button onClick={() => run('showStory')}>Life Story</button>}
      <button onClick={() => run('breakWhen')}>Break When…</button>
    </span>
  );
}
