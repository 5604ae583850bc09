import type { VNode } from 'preact';
import type { Verdict } from '../../../protocol/heap';
import { Models } from '../parts/details';
import { Glossed } from '../parts/glossed';

/** What the collector's own code concludes. */
export function VerdictCard({ verdict: { live, provisional, reason } }: { verdict: Verdict }): VNode {
  return (
    <section class={`card ${live ? 'yes' : 'no'}`} aria-label="The collector's verdict">
      <h3>
        The collector says <strong>{live ? 'live' : 'not live'}</strong>{' '}
        {provisional && <span class="badge">provisional</span>}
      </h3>
      <p class="reason">
        <Glossed text={reason} />
      </p>
    </section>
  );
}

/** How it got there, test by test. */
export function VerdictTests({ verdict: { tests, caveats, upstream } }: { verdict: Verdict }): VNode {
  return (
    <section class="chain" aria-label="How the collector decided">
      <ol class="tests" aria-label="Its tests, in order; the last one decided">
        {tests.map(({ question, values, answer }, index) => (
          <li key={index}>
            <span>
              <Glossed text={question} />
            </span>
            <b>{answer ? 'yes' : 'no'}</b>
            <span class="quiet">
              <Glossed text={values} />
            </span>
          </li>
        ))}
      </ol>
      {caveats.map((caveat) => (
        <p key={caveat} class="quiet small">
          <Glossed text={caveat} />
        </p>
      ))}
      <Models upstream={upstream} />
    </section>
  );
}
