import type { VNode } from 'preact';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import type { CompareView } from '../../../protocol/compare/panel';
import { openChannel, request } from '../host/channel';
import { useKeptScroll } from '../host/use-kept';
import { fileName } from '../parts/format';
import { OrderForm } from './order-form';
import { Results } from './results';
import './compare.css';
import './charts.css';

export function ComparePanel(): VNode | null {
  const [view, setView] = useState<CompareView>();
  const [failure, setFailure] = useState<string>();
  const onFailure = useCallback(({ message }: Error) => setFailure(message), []);
  useEffect(() => openChannel({ onCompare: setView }), []);
  useEffect(() => setFailure(undefined), [view?.isRunning]);
  useKeptScroll();
  const offered = useMemo(() => view?.collectors.map(({ id }) => id) ?? [], [view]);
  if (view === undefined) return null;

  const { comparison, isRunning, isOutOfDate, error } = view;
  const exporter = (as: 'csv' | 'json'): VNode => (
    <button
      class="link"
      disabled={!comparison || isRunning}
      onClick={() => request('exportComparison', { as }).catch(onFailure)}
    >
      Export {as.toUpperCase()}
    </button>
  );
  return (
    <main class="compare">
      <header>
        <h1>
          Compare collectors <span class="quiet">{fileName(view.script)}</span>
        </h1>
        {exporter('csv')}
        {exporter('json')}
        <p class="quiet small">Times are in the simulation's own cost units. They are not the times of any real VM.</p>
      </header>
      <OrderForm view={view} onFailure={onFailure} />
      <Status view={view} />
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
      {failure && (
        <p class="problem passing" role="alert">
          {failure}{' '}
          <button class="link" onClick={() => setFailure(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      {isOutOfDate && (
        <p class="callout">The code has changed since these runs. Compare again to bring them up to date.</p>
      )}
      {comparison && (
        <Results
          comparison={comparison}
          offered={offered}
          onOpen={(run, pause) => request('openPause', { run, pause }).catch(onFailure)}
        />
      )}
    </main>
  );
}

function Status({ view: { comparison, isRunning, error } }: { view: CompareView }): VNode {
  const { done = 0, total = 0 } = comparison?.jobs ?? {};
  const isCounting = isRunning && done < total;
  const isSearching = comparison?.runs.every(({ status }) => status !== 'running');
  const doing = isCounting
    ? `${isSearching ? 'Finding the smallest heaps' : 'Running'}: ${done} of ${total} done`
    : 'Starting…';
  const ending = error
    ? ''
    : !comparison
      ? 'Cancelled.'
      : done < total
        ? `Cancelled, with ${done} of ${total} done.`
        : undefined;
  return (
    <div class={isRunning || ending ? 'compare-status' : 'spoken'}>
      {isRunning &&
        (isCounting ? (
          <progress aria-label="Comparing" max={total} value={done} />
        ) : (
          <progress aria-label="Comparing" />
        ))}
      <span role="status">{isRunning ? doing : (ending ?? 'The comparison is done.')}</span>
      {isRunning && (
        <button class="link" onClick={() => request('cancelComparison', {})}>
          Cancel
        </button>
      )}
    </div>
  );
}
