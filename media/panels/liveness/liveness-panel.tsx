import type { VNode } from 'preact';
import type { CellId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { select } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { CellHeading } from '../parts/cell-heading';
import { Problem } from '../parts/details';
import { StateIcon } from '../states/state-icon';
import { AskBox } from './ask-box';
import './liveness.css';
import { ReachabilityCard } from './reachability-card';
import { VerdictCard, VerdictTests } from './verdict-card';

export function LivenessPanel({ heap }: { heap: ShownHeap }): VNode {
  const cell = heap.selection?.cell;
  return (
    <div class="liveness">
      <AskBox />
      {cell === undefined ? <Invitation heap={heap} /> : <Explanation heap={heap} cell={cell} />}
    </div>
  );
}

function Invitation({ heap }: { heap: ShownHeap }): VNode {
  return (
    <section class="invitation">
      <h1>Is it live, and why?</h1>
      <p class="quiet">
        Click a cell in the block map{heap.namedCells.length > 0 && ', or one of these variables,'} to see what the
        collector makes of it and what really keeps it alive.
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

function Explanation({ heap, cell }: { heap: ShownHeap; cell: CellId }): VNode {
  const { value: liveness, error } = useAnswer(heap, 'liveness', { cell });
  if (!liveness) return <Problem message={error} />;
  const { difference, verdict, reachable } = liveness;
  return (
    <>
      <CellHeading cell={liveness.cell} allocatedAt={liveness.allocatedAt} />
      <p class="spoken" role="status">
        {liveness.cell.object ?? liveness.cell.address}: {verdict.brief}; {reachable ? 'reachable' : 'unreachable'}
      </p>
      <div class="cards">
        <VerdictCard verdict={verdict} />
        <ReachabilityCard liveness={liveness} />
      </div>
      {difference && (
        <p class="difference">
          <b>{difference.title}.</b> {difference.text}
        </p>
      )}
      <VerdictTests verdict={verdict} />
    </>
  );
}
