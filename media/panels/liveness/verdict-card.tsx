import type { VNode } from 'preact';
import type { Verdict } from '../../../protocol/heap';
import { Models } from '../parts/details';

/** What the collector's own code concludes, test by test. */
export function VerdictCard({ verdict }: { verdict: Verdict }): VNode {
  const { live, provisional, reason, tests, caveats, upstream } = verdict;
  return (
    <section class={`card ${live ? 'yes' : 'no'}`} aria-label="The collector's verdict">
      <h3>
        The collector says <strong>{live ? 'live' : 'not live'}</strong>{' '}
        {provisional && <span class="badge">provisional</span>}
      </h3>
      <p class="reason">{reason}</p>
      <ol class="tests" aria-label="Its tests, in order; the last one decided">
        {tests.map(({ question, values, answer }, index) => (
          <li key={index}>
            <span class="question">{question}</span>
            <b class="answer">{answer ? 'yes' : 'no'}</b>
            <span class="values quiet small">{values}</span>
          </li>
        ))}
      </ol>
      {caveats.map((caveat) => (
        <p key={caveat} class="quiet small">
          {caveat}
        </p>
      ))}
      <Models upstream={upstream} />
    </section>
  );
}
