import type { VNode } from 'preact';
import type { HeapOverview } from '../../../protocol/heap';
import { useKept } from '../host/use-kept';
import { Glossed } from '../parts/glossed';

/** Of more phases than this, only the current one and its neighbours are named, so that the strip stays one line. */
const FEW_PHASES = 8;
/** About two lines of the panel. */
const LONG_SUMMARY = 160;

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
      {phases.length > 0 && <Summary text={phases[current]?.summary ?? 'The collector is in none of these phases.'} />}
    </header>
  );
}

/** A long one shows its first sentence, which says what matters, until the reader asks for the details of all. */
function Summary({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useKept('wholeSummaries', false);
  const opening = text.length > LONG_SUMMARY ? text.split(/(?<=\.) /)[0] : text;
  return (
    <p class="summary" title={text}>
      <Glossed text={isWhole ? text : opening} />{' '}
      {opening !== text && (
        <button class="link" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Less' : 'More'}
        </button>
      )}
    </p>
  );
}
