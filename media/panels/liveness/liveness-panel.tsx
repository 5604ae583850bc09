import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CellId, CellVerdict, Liveness } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { request, select } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { AskBox } from '../parts/ask-box';
import { CellHeading } from '../parts/cell-heading';
import { Problem } from '../parts/details';
import { Glossed } from '../parts/glossed';
import { Invitation } from '../parts/invitation';
import { CANCELLED, JobProgress } from '../parts/job-progress';
import './liveness.css';
import { ReachabilityCard } from './reachability-card';
import { VerdictCard, VerdictTests } from './verdict-card';

export function LivenessPanel({ heap }: { heap: ShownHeap }): VNode {
  const cell = heap.selection?.cell;
  return (
    <div class="sheet">
      <h1 class="spoken">Liveness</h1>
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
  const { value, error } = useAnswer(heap, 'verdict', { cell });
  const [attempt, setAttempt] = useState(0);
  if (!value) return <Problem message={error} />;
  if ('reachable' in value) return <Findings liveness={value} truth={<ReachabilityCard liveness={value} />} />;
  const key = `${heap.revision} ${value.cell.id} ${attempt}`;
  return <AwaitedFindings key={key} heap={heap} judged={value} onRetry={() => setAttempt(attempt + 1)} />;
}

/** In a large heap, the verdict is shown while the trace goes on. */
function AwaitedFindings({ heap, judged, onRetry }: { heap: ShownHeap; judged: CellVerdict; onRetry(): void }): VNode {
  const { value, error } = useAnswer(heap, 'liveness', { cell: judged.cell.id });
  if (value) return <Findings liveness={value} truth={<ReachabilityCard liveness={value} />} />;
  const truth = (
    <section class="card" aria-label="True reachability" aria-busy={error === undefined}>
      <h3>
        In truth <strong>not yet known</strong>
      </h3>
      {error === undefined && heap.progress && <JobProgress {...heap.progress} />}
      {error === CANCELLED && (
        <p>
          The trace was cancelled.{' '}
          <button class="link" onClick={onRetry}>
            Go on from where it stopped
          </button>
        </p>
      )}
      <Problem message={error === CANCELLED ? undefined : error} />
    </section>
  );
  return <Findings liveness={judged} truth={truth} />;
}

function Findings({ liveness, truth }: { liveness: CellVerdict & Partial<Liveness>; truth: VNode }): VNode {
  const { difference, verdict, reachable } = liveness;
  return (
    <>
      <CellHeading cell={liveness.cell} block={liveness.block} allocatedAt={liveness.allocatedAt} />
      <p class="spoken" role="status">
        {liveness.cell.object ?? liveness.cell.address}: {verdict.brief}
        {reachable !== undefined && (reachable ? '; reachable' : '; unreachable')}
      </p>
      <div class="cards">
        <VerdictCard verdict={verdict} />
        {truth}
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
