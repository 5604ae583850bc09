import type { VNode } from 'preact';
import type { CellId, Forwarding } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { CellHeading } from '../parts/cell-heading';
import { Problem } from '../parts/details';
import { plural } from '../parts/format';
import { Glossed } from '../parts/glossed';
import { Invitation } from '../parts/invitation';
import { Chain } from './chain';
import './forwarding.css';
import { MoveView } from './move-view';
import { StaleSlots } from './stale-slots';

export function ForwardingPanel({ heap }: { heap: ShownHeap }): VNode | null {
  const cell = heap.selection?.cell;
  if (heap.capabilities.length === 0) return null;
  if (!heap.capabilities.includes('forwarding')) {
    return (
      <section class="invitation">
        <h1>Nothing moves here</h1>
        <p class="quiet">In this heap an object keeps its address for life.</p>
      </section>
    );
  }
  return (
    <div class="sheet">
      <h1 class="spoken">Forwarding</h1>
      {cell === undefined ? (
        <Invitation heap={heap} title="Where has it been?" promise="its addresses, its header words and who moved it" />
      ) : (
        <Subject heap={heap} cell={cell} />
      )}
    </div>
  );
}

function Subject({ heap, cell }: { heap: ShownHeap; cell: CellId }): VNode {
  const { value: detail, error } = useAnswer(heap, 'cell', { cell, wordCount: 1 });
  const { value: forwarding, error: refusal } = useAnswer(heap, 'forwarding', { cell });
  if (!detail) return <Problem message={error} />;
  return (
    <>
      <CellHeading cell={detail} block={detail.block} allocatedAt={detail.allocatedAt} />
      {detail.object === undefined ? <p class="quiet">The cell holds no object.</p> : <Problem message={refusal} />}
      {detail.state === 'being-forwarded' && (
        <p class="callout">
          <Glossed text="A copy is under way, and has not been published." />
        </p>
      )}
      {forwarding && <History heap={heap} forwarding={forwarding} selected={cell} />}
    </>
  );
}

function History({ heap, forwarding, selected }: { heap: ShownHeap; forwarding: Forwarding; selected: CellId }): VNode {
  const { object, moves, incomplete } = forwarding;
  // A choice lasts until the object moves again.
  const subject = `${heap.id} ${object} ${moves.length} ${moves.at(-1)?.collection}`;
  const [choice, setChoice] = useKept('move', { subject: '', index: 0 });
  const chosen = choice.subject === subject ? choice.index : moves.length - 1;
  const note = incomplete && <p class="quiet small">{incomplete}</p>;
  return (
    <>
      <p class={moves.length > 0 ? 'spoken' : 'quiet'} role="status">
        {moves.length > 0
          ? `${object} has moved ${plural(moves.length, 'time')}, last to ${moves.at(-1)!.to}.`
          : `${incomplete ? `No move of ${object} is on record` : `${object} has not moved`}. It stays selected when it does.`}
      </p>
      {moves.length > 0 && (
        <>
          <Chain
            forwarding={forwarding}
            selected={selected}
            chosen={chosen}
            onChoose={(index) => setChoice({ subject, index })}
          />
          <StaleSlots forwarding={forwarding} />
          <MoveView move={moves[chosen]} />
        </>
      )}
      {note}
    </>
  );
}
