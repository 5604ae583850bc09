import type { VNode } from 'preact';
import type { ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { VariableButtons } from './variable-buttons';
import './invitation.css';

/** What a panel about the selected cell shows while there is none. `promise` completes "… to see". */
export function Invitation({ heap, title, promise }: { heap: ShownHeap; title: string; promise: string }): VNode {
  return (
    <section class="invitation">
      <h2>{title}</h2>
      <p class="quiet">
        Click a cell in the block map{heap.namedCells.length > 0 && ', or one of these variables,'} to see {promise}.
      </p>
      <VariableButtons cells={heap.namedCells} onPick={({ block, cell }) => select({ block, cell })} />
    </section>
  );
}
