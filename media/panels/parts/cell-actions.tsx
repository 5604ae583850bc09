import type { VNode } from 'preact';
import type { Selection } from '../../../protocol/webview';
import { request } from '../host/channel';
import './cell-actions.css';

/** What can be done with the selected cell or block, from any panel. */
export function CellActions({ selection, holdsObject }: { selection: Selection; holdsObject: boolean }): VNode {
  const run = (name: 'showStory' | 'breakWhen'): void => void request('command', { name, argument: { selection } });
  return (
    <span class="cell-actions">
      {holdsObject && (
        <button title="All that has happened to this object" onClick={() => run('showStory')}>
          Life Story
        </button>
      )}
      <button
        title={`Stop when something happens to this ${selection.cell === undefined ? 'block' : holdsObject ? 'object' : 'cell'}`}
        onClick={() => run('breakWhen')}
      >
        Break When…
      </button>
    </span>
  );
}
