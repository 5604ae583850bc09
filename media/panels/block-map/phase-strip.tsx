import type { VNode } from 'preact';
import type { HeapOverview } from '../../../protocol/heap';
import { Glossed } from '../parts/glossed';

/** Of more phases than this, only the current one and its neighbours are named, so that the strip stays one line. */
const FEW_PHASES = 8;

/** Where the run stands, and what happens next. */
export function PhaseStrip({ overview }: { overview: HeapOverview }): VNode {
  const { title, status, stop, phases, phase } = overview;
  const current = phases.findIndex(({ name }) => name === phase);
  const isNamed = (index: number): boolean => phases.length <= FEW_PHASES || Math.abs(index - current) <= 1;
  return (
    <header class="phase-strip">
      <div class="status" aria-live="polite">
        <h1 title={title}>{status}</h1>
        <span class="quiet">
          <Glossed text={stop} />
        </span>
      </div>
      <ol class="phases" aria-label="Phases of a collection">
        {phases.map(({ name, summary, upstream }, index) => (
          <li
            key={name}
            aria-current={index === current ? 'step' : undefined}
            title={`${name}: ${summary}${upstream ? `\n\nModels ${upstream.symbol} in ${upstream.file}` : ''}`}
          >
            <span class={isNamed(index) ? undefined : 'spoken'}>{name}</span>
          </li>
        ))}
      </ol>
      {phases.length > 0 && (
        <p class="summary" title={phases[current]?.summary}>
          <Glossed text={phases[current]?.summary ?? 'The collector is in none of these phases.'} />
        </p>
      )}
    </header>
  );
}
