import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LaneStep, LaneTurn } from '../../../protocol/explore';
import type { Moment } from '../../../protocol/time';
import { plural } from '../parts/format';

export interface Cursor {
  /** That of the step after which the run is paused. */
  readonly slice: number;
  go(moment: Moment, event: MouseEvent): void;
}

/** Until it is opened, it lists only the steps that race and the one at which the run is paused. */
export function TurnCard({ turn, lane, cursor }: { turn: LaneTurn; lane: number; cursor: Cursor }): VNode {
  const { thread, headline, act, preempted, omitted, steps } = turn;
  const [isOpen, setOpen] = useState(false);
  const listed = isOpen ? steps : steps.filter(({ races, moment }) => races || moment.slice === cursor.slice);
  const count = omitted + steps.length;
  return (
    <li class={act ? 'turn racing' : 'turn'} style={{ '--lane': lane }}>
      <button class="turn-heading" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {act && <span class="act-number">{act}</span>}
        <span class="spoken">{thread}: </span>
        <span class="headline">{headline}</span>
        <span class="quiet small count">
          {plural(count, 'step')} <span aria-hidden>{isOpen ? '▾' : '▸'}</span>
        </span>
      </button>
      {isOpen && omitted > 0 && <p class="quiet small">The first {omitted} are not shown.</p>}
      <ol>
        {listed.map((step) => (
          <StepRow key={step.moment.slice} step={step} cursor={cursor} />
        ))}
      </ol>
      {preempted && <p class="preempted small">preempted</p>}
    </li>
  );
}

function StepRow({ step, cursor }: { step: LaneStep; cursor: Cursor }): VNode {
  const { moment, protocol, text, line, address, races, events } = step;
  const facts = [protocol, line && `line ${line}`, address, ...events].filter(Boolean);
  return (
    <li>
      <button
        class="step"
        aria-current={moment.slice === cursor.slice ? 'step' : undefined}
        onClick={(event) => cursor.go(moment, event)}
      >
        <span class="race-mark" role={races ? 'img' : undefined} aria-label={races ? 'races' : undefined}>
          {races && '◆'}
        </span>
        <span>
          {text} <span class="quiet small">{facts.join(' · ')}</span>
        </span>
      </button>
    </li>
  );
}
