import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ShownTour } from '../../../protocol/tour';
import { openChannel, request } from '../host/channel';
import { Problem } from '../parts/details';
import { Glossed } from '../parts/glossed';
import './tour.css';

const ASIDES: Partial<Record<ShownTour['run'], string>> = {
  elsewhere: 'You have taken the run somewhere else.',
  ended: 'The run has ended.',
};

export function TourPage(): VNode | null {
  const [shown, setShown] = useState<ShownTour>();
  useLayoutEffect(() => openChannel({ onTour: setShown }), []);
  return shown ? <Stop {...shown} /> : null;
}

function Stop({ tour, index, run, sequel, problem }: ShownTour): VNode {
  const { title, text, look } = tour.stops[index];
  const isLast = index === tour.stops.length - 1;
  const goTo = (stop: number): void => void request('goToStop', { index: stop });
  const forward = useRef<HTMLButtonElement>(null);
  // The view is given the focus after every move, and Enter should then go on.
  useEffect(() => {
    const offerNext = (): void => void (document.activeElement === document.body && forward.current?.focus());
    if (document.hasFocus()) offerNext();
    window.addEventListener('focus', offerNext);
    return () => window.removeEventListener('focus', offerNext);
  }, []);

  return (
    <main class="tour" aria-busy={run === 'moving'}>
      <h1>{tour.title}</h1>
      <nav aria-label="Tour">
        <button aria-disabled={index === 0} onClick={() => goTo(index - 1)}>
          Back
        </button>
        <span class="quiet">
          {index + 1} of {tour.stops.length}
        </span>
        <button ref={forward} class="primary" aria-disabled={isLast} onClick={() => goTo(index + 1)}>
          Next
        </button>
      </nav>
      <Problem message={problem} />
      {ASIDES[run] && (
        <p class="callout" role="status">
          {ASIDES[run]}{' '}
          <button class="link" onClick={() => goTo(index)}>
            Return to this stop
          </button>
        </p>
      )}
      <section aria-live="polite">
        <h2>{title}</h2>
        {text.map((paragraph) => (
          <p key={paragraph}>
            <WithCode text={paragraph} withBasics />
          </p>
        ))}
        <p class="look">
          <b>Look</b> <WithCode text={look} />
        </p>
      </section>
      {isLast && sequel && (
        <button class="link" onClick={() => void request('takeSequel', {})}>
          Next tour: {sequel}
        </button>
      )}
      <ol aria-label="Stops">
        {tour.stops.map((stop, each) => (
          <li key={each}>
            <button aria-current={each === index ? 'step' : undefined} onClick={() => goTo(each)}>
              <span>{each + 1}</span> {stop.title}
            </button>
          </li>
        ))}
      </ol>
      <button class="link" onClick={() => void request('endTour', {})}>
        End the tour
      </button>
    </main>
  );
}

function WithCode({ text, withBasics }: { text: string; withBasics?: boolean }): VNode {
  const parts = text
    .split('`')
    .map((part, index) =>
      index % 2 === 1 ? <code key={index}>{part}</code> : <Glossed key={index} text={part} withBasics={withBasics} />,
    );
  return <>{parts}</>;
}
