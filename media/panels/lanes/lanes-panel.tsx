import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Lanes, LaneTurn } from '../../../protocol/explore';
import type { Moment } from '../../../protocol/time';
import type { ShownHeap } from '../../../protocol/webview';
import { request } from '../host/channel';
import { useAnswer } from '../host/use-answer';
import { useHeldFocus } from '../host/use-held-focus';
import { plural } from '../parts/format';
import { PanelProblem, Problem } from '../parts/details';
import './lanes.css';
import { type Cursor, TurnCard } from './turn-card';
import { useCurrentInSight } from './use-current-in-sight';

export function LanesPanel({ heap }: { heap: ShownHeap }): VNode | null {
  const { value, error } = useAnswer(heap, 'lanes', {});
  const [problem, setProblem] = useState<string>();
  const holdFocus = useHeldFocus(heap.revision);
  if (error) return <PanelProblem message={error} />;
  if (!value) return null;
  const { lanes, slice } = value;
  if (!lanes) return <NoSchedule />;

  const go = (moment: Moment, { detail: clicks }: MouseEvent): void => {
    if (clicks === 0) holdFocus();
    request('jump', { moment }).then(
      () => setProblem(undefined),
      ({ message }: Error) => setProblem(message),
    );
  };
  const cursor = { slice, go };
  return (
    <div class="sheet lanes">
      <h1 class="spoken">Thread Lanes</h1>
      <Summary lanes={lanes} cursor={cursor} />
      <Problem message={problem} />
      <LaneGrid lanes={lanes} cursor={cursor} />
      <p class="quiet small">
        Time runs down. A click goes to just after the step. <span class="race-mark">◆</span> marks a step that touches
        the same word as one across a preemption.
      </p>
    </div>
  );
}

/** The turns before the race stay folded until they are asked for, or the run is paused in one. */
function LaneGrid({ lanes: { threads, turns, omitted }, cursor }: { lanes: Lanes; cursor: Cursor }): VNode {
  const grid = useCurrentInSight(cursor.slice);
  const [showsAll, setShowsAll] = useState(false);
  const firstAct = Math.max(
    0,
    turns.findIndex(({ act }) => act !== undefined),
  );
  const isInLead = firstAct > 0 && cursor.slice < turns[firstAct].steps[0].moment.slice;
  const folded = showsAll || isInLead ? 0 : firstAct;
  return (
    <div ref={grid} class="lane-grid" style={{ '--lanes': threads.length }}>
      <div class="lane-head">
        <Acts turns={turns} cursor={cursor} />
        <ul class="lane-names" aria-hidden>
          {threads.map((thread, lane) => (
            <li key={thread} style={{ '--lane': lane }}>
              {thread}
            </li>
          ))}
        </ul>
      </div>
      {folded > 0 && (
        <button class="link small" onClick={() => setShowsAll(true)}>
          Show {plural(folded, 'earlier turn')}
        </button>
      )}
      {folded === 0 && omitted > 0 && <p class="quiet small">Not shown: the first {plural(omitted, 'turn')}.</p>}
      <ol class="turns" aria-label="The threads' turns, in order">
        {turns.map(
          (turn, index) =>
            index >= folded && <TurnCard key={index} turn={turn} lane={threads.indexOf(turn.thread)} cursor={cursor} />,
        )}
      </ol>
    </div>
  );
}

function Acts({ turns, cursor }: { turns: readonly LaneTurn[]; cursor: Cursor }): VNode | null {
  const acts = turns.filter(({ act }) => act !== undefined);
  if (acts.length === 0) return null;
  return (
    <ol class="acts" aria-label="The race">
      {acts.map(({ act, thread, headline, key, steps }) => {
        const isHere = cursor.slice >= steps[0].moment.slice && cursor.slice <= steps.at(-1)!.moment.slice;
        return (
          <li key={act}>
            <button aria-current={isHere ? 'step' : undefined} onClick={(event) => cursor.go(key, event)}>
              <span class="act-number">{act}</span>
              <span>
                <b>{headline}</b>
                <span class="quiet small">{thread}</span>
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}

function Summary({ lanes, cursor }: { lanes: Lanes; cursor: Cursor }): VNode {
  const { switches, preemptions, failure, end } = lanes;
  return (
    <header>
      {failure && (
        <button class="failure" title="Go to the failure" onClick={(event) => cursor.go(end, event)}>
          {failure}
        </button>
      )}
      <p class="quiet small">
        {switches} context {switches === 1 ? 'switch' : 'switches'}, {plural(preemptions, 'preemption')}; memory is
        sequentially consistent.
      </p>
    </header>
  );
}

function NoSchedule(): VNode {
  return (
    <section class="notice">
      <h1>This run follows no schedule</h1>
      <p>A search tries the threads' interleavings. If one breaks an invariant, its steps are shown here.</p>
      <button class="primary" onClick={() => void request('command', { name: 'explore' })}>
        Search Interleavings
      </button>
    </section>
  );
}
