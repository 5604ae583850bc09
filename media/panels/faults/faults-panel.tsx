// The gallery of faults. It needs no heap.
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { FaultAction, ListedFault } from '../../../protocol/faults';
import { openChannel, request } from '../host/channel';
import type { Answer } from '../host/use-answer';
import { useKept, useKeptScroll } from '../host/use-kept';
import { Problem } from '../parts/details';
import { plural } from '../parts/format';
import { Glossed } from '../parts/glossed';
import './faults.css';

const KINDS = {
  race: 'It needs a particular interleaving of threads',
  sequential: 'It needs only a certain order of operations',
};

const DEBUG_HINTS = {
  race: 'Debug the example with the safeguard off. Under this one schedule the race may not happen',
  sequential: 'Debug the example with the safeguard off',
};

export function FaultsPanel(): VNode {
  const [{ value: faults, error }, setFaults] = useState<Answer<readonly ListedFault[]>>({});
  const [filter, setFilter] = useKept('filter', '');
  useLayoutEffect(() => {
    openChannel({});
    request('faults', {}).then(
      (value) => setFaults({ value }),
      ({ message }: Error) => setFaults({ error: message }),
    );
  }, []);
  useKeptScroll();

  const shown = (faults ?? []).filter((fault) => matches(fault, filter));
  return (
    <main class="sheet faults">
      <h1>Bugs that real collectors had, or guard against</h1>
      <p class="quiet">
        Each fault switches off one safeguard. Its example passes with the safeguard, and breaks an invariant without.
      </p>
      <div class="fault-filter">
        <input
          aria-label="Filter"
          placeholder="Filter by collector, kind or any word"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        <span class="quiet" role="status">
          {faults && `${shown.length < faults.length ? `${shown.length} of ` : ''}${plural(faults.length, 'fault')}`}
        </span>
      </div>
      <Problem message={error} />
      {[...new Set(shown.map(({ collector }) => collector))].map((collector) => (
        <section key={collector} aria-label={collector}>
          <h2>{collector}</h2>
          <div class="fault-cards">
            {shown.map((fault) => fault.collector === collector && <Card key={fault.name} fault={fault} />)}
          </div>
        </section>
      ))}
    </main>
  );
}

function matches(fault: ListedFault, filter: string): boolean {
  const { name, collector, kind, wentWrong, safeguard, breaks, sourceTitle } = fault;
  const text = [name, collector, kind, wentWrong, safeguard, breaks, sourceTitle].join(' ').toLowerCase();
  // From the start of a word, so that "race" does not find "trace".
  const words = (whole: string): string[] => whole.split(/\W+/);
  return words(filter.toLowerCase()).every((wanted) => words(text).some((word) => word.startsWith(wanted)));
}

function Card({ fault }: { fault: ListedFault }): VNode {
  const { name, kind } = fault;
  const [problem, setProblem] = useState<string>();
  const act = (action: FaultAction) => (): void => {
    setProblem(undefined);
    request('useFault', { name, action }).catch(({ message }: Error) => setProblem(message));
  };
  return (
    <article class="fault" aria-label={name}>
      <header>
        <h3>
          <code>{name}</code>
        </h3>
        <span class={`badge ${kind}`} title={KINDS[kind]}>
          {kind}
        </span>
        <a href={fault.source} title={fault.source}>
          {fault.sourceTitle}
        </a>
      </header>
      <dl>
        <dt>Went wrong</dt>
        <dd>
          <Glossed text={fault.wentWrong} />
        </dd>
        <dt>Safeguard</dt>
        <dd>
          <Glossed text={fault.safeguard} />
        </dd>
        <dt>Breaks</dt>
        <dd>
          <code class="invariant">{fault.breaks}</code>: <Glossed text={fault.statement} />
        </dd>
      </dl>
      <footer>
        <button onClick={act('open')}>Open Example</button>
        <button class={kind === 'race' ? undefined : 'primary'} title={DEBUG_HINTS[kind]} onClick={act('debug')}>
          Debug with Fault
        </button>
        {kind === 'race' && (
          <button
            class="primary"
            title="Look for an interleaving that breaks the example, and replay it"
            onClick={act('search')}
          >
            Search Interleavings
          </button>
        )}
      </footer>
      <Problem message={problem} />
    </article>
  );
}
