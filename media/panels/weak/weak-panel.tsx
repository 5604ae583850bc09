import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { WeakPhase } from '../../../protocol/heap';
import type { ShownHeap } from '../../../protocol/webview';
import { useAnswer } from '../host/use-answer';
import { useKept } from '../host/use-kept';
import { Facts, Models, PanelProblem } from '../parts/details';
import { formatCount } from '../parts/format';
import { Glossed } from '../parts/glossed';
import { Entries } from './entries';
import './weak.css';

const FEW_ENTRIES = 8;
const STATUS_GLYPHS: Record<WeakPhase['status'], string> = { waiting: '○', running: '▶', done: '✓' };

export function WeakPanel({ heap }: { heap: ShownHeap }): VNode {
  const { value, error } = useAnswer(heap, 'weakPhases', {});
  const [choices, setChoices] = useKept<{ heap?: string; open: Record<string, boolean> }>('open phases', { open: {} });
  if (!value) return <PanelProblem message={error} />;

  const open = choices.heap === heap.id ? choices.open : {};
  return (
    <div class="sheet">
      <h1 aria-live="polite">{value.status}</h1>
      <ol class="weak-phases" aria-label="Weak phases, in order">
        {value.phases.map((phase) => {
          const expanded = open[phase.name] ?? opensByItself(phase);
          const toggle = (): void => setChoices({ heap: heap.id, open: { ...open, [phase.name]: !expanded } });
          return <PhaseRow key={phase.name} heap={heap} phase={phase} expanded={expanded} onToggle={toggle} />;
        })}
      </ol>
    </div>
  );
}

/** The running phase, and any other with so few entries that they crowd nothing out. */
function opensByItself({ status, entryCount }: WeakPhase): boolean {
  return status === 'running' || (entryCount > 0 && entryCount <= FEW_ENTRIES);
}

interface PhaseRowProps {
  heap: ShownHeap;
  phase: WeakPhase;
  expanded: boolean;
  onToggle(): void;
}

function PhaseRow({ heap, phase, expanded, onToggle }: PhaseRowProps): VNode {
  const { name, kind, status, counts, entryCount, summary, upstream } = phase;
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (status === 'running') row.current?.scrollIntoView({ block: 'center' });
  }, [status]);
  return (
    <li data-status={status} aria-label={name} aria-current={status === 'running' ? 'step' : undefined}>
      <div ref={row} class="weak-phase">
        <button aria-expanded={expanded} onClick={onToggle}>
          <b>{name}</b> <span class="quiet small">{kind}</span>
        </button>
        <span class="weak-status small">
          <span aria-hidden="true">{STATUS_GLYPHS[status]}</span> {status}
        </span>
        <span class={entryCount > 0 ? 'small' : 'quiet small'}>
          {formatCount(entryCount)} {entryCount === 1 ? 'entry' : 'entries'}
        </span>
        <Facts
          facts={
            expanded || entryCount === 0 || status === 'waiting' ? [] : counts.filter(({ value }) => value !== '0')
          }
        />
      </div>
      {expanded && (
        <div class="weak-detail">
          <p class="quiet small">
            <Glossed text={summary} />
          </p>
          <Facts facts={counts} />
          {entryCount > 0 && <Entries heap={heap} phase={phase} />}
          <Models upstream={upstream} />
        </div>
      )}
    </li>
  );
}
