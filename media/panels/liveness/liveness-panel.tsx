import type { VNode } from 'preact';
import type { CellId } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request, select } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { AskBox } from '../parts/ask-box';
import { CellHeading } from '../parts/cell-heading';
import { Problem } from '../parts/details';
import { Glossed } from '../parts/glossed';
import { Invitation } from '../parts/invitation';
import './liveness.css';
import { ReachabilityCard } from './reachability-card';
import { VerdictCard, VerdictTests } from './verdict-card';

export function LivenessPanel({ heap }: { heap: ShownHeap }): VNode {
  const cell = heap.selection?.cell;
  return (
    <div class="sheet">
      <AskBox
        placeholder="Ask about an expression, #id or address"
        action="Why?"
        onAsk={(text) => request('find', { text }).then(select)}
      />
      {cell === undefined ? (
        <Invitation
          heap={heap}
          title="Is it live, and why?"
          promise="what the collector makes of it and what really keeps it alive"
        />
      ) : (
        <Explanation heap={heap} cell={cell} />
      )}
    </div>
  );
}

function Explanation({ heap, cell }: { heap: ShownHeap; cell: CellId }): VNode {
  const { value: liveness, error } = useAnswer(heap, 'liveness', { cell });
  if (!liveness) return <Problem message={error} />;
  const { difference, verdict, reachable } = liveness;
  return (
    <>
      <CellHeading cell={liveness.cell} block={liveness.block} allocatedAt={liveness.allocatedAt} />
      <p class="spoken" role="status">
        {liveness.cell.object ?? liveness.cell.address}: {verdict.brief}; {reachable ? 'reachable' : 'unreachable'}
      </p>
      <div class="cards">
        <VerdictCard verdict={verdict} />
        <ReachabilityCard liveness={liveness} />
      </div>
      {difference && (
        <p class="callout difference">
          <b>
            <Glossed text={difference.title} />.
          </b>{' '}
          <Glossed text={difference.text} />
        </p>
      )}
      <VerdictTests verdict={verdict} />
    </>
  );
}
