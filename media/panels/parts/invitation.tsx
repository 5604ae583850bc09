import type { VNode } from 'preact';
import type { ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { StateIcon } from '../states/state-icon';
import './invitation.css';

/** What a panel about the selected cell shows while there is none. `promise` completes "… to see". */
export function Invitation({ heap, title, promise }: { heap: ShownHeap; title: string; promise: string }): VNode {
  return (
    <section class="invitation">
      <h1>{title}</h1>
      <p class="quiet">
        Click a cell in the block map{heap.namedCells.length > 0 && ', or one of these variables,'} to see {promise}.
      </p>
      <ul class="variables">
        {heap.namedCells.map(({ name, block, cell, state }) => (
          <li key={`${name} ${cell}`}>
            <button class="state-name" onClick={() => select({ block, cell })}>
              <StateIcon state={state} />
              <code>{name}</code>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
