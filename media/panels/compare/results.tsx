import type { VNode } from 'preact';
import { columnsFor, remarksOn } from '../../../protocol/compare/columns';
import type { Comparison } from '../../../protocol/compare/comparison';
import { useKept } from '../host/use-kept';
import { formatBytes, plural } from '../parts/format';
import { BarCharts, TimeChart } from './bar-charts';
import { HeapSizeChart, UtilisationChart } from './curve-charts';
import { PauseDistribution, PauseTimeline } from './pause-charts';
import type { OpenPause } from './pause-picker';
import { RunTable } from './run-table';
import { groupedBy, nameOf, type Shown, toShown } from './series';

const REMARKS_IN_VIEW = 3;

interface Props {
  readonly comparison: Comparison;
  readonly offered: readonly string[];
  readonly onOpen: OpenPause;
}

export function Results({ comparison, offered, onOpen }: Props): VNode {
  const all = toShown(comparison.runs, offered);
  const columns = columnsFor(comparison.runs);
  const heaps = groupedBy(all, ({ run }) => run.heapIndex);
  const [wanted, setWanted] = useKept<number | undefined>('heap', undefined);
  // At first, the first heap that no collector finds too small.
  const roomy = heaps.findIndex((runs) => runs.every(({ run }) => run.status !== 'out-of-memory'));
  const chosen = wanted !== undefined && wanted < heaps.length ? wanted : roomy < 0 ? heaps.length - 1 : roomy;
  const runs = heaps[chosen];
  const figures = comparison.runs.flatMap(({ measurement }) => measurement?.figures ?? []);
  const isSettled = comparison.runs.every(({ status }) => status !== 'waiting' && status !== 'running');
  const isIdle = isSettled && figures.length > 0 && figures.every(({ collections }) => collections === 0);
  const hasCharts = !isIdle && (figures.length > 0 || !isSettled);
  return (
    <>
      <Remarks runs={all} />
      {isIdle && (
        <p class="callout">
          No run collected anything: the script allocates only{' '}
          {formatBytes(Math.max(...figures.map(({ allocatedBytes }) => allocatedBytes)))}. Give smaller heaps, or vary{' '}
          <code>gc-every</code>.
        </p>
      )}
      {hasCharts && (
        <div
          class="chips"
          role={heaps.length > 1 ? 'radiogroup' : undefined}
          aria-label="The heap that the charts show"
        >
          <span class="quiet">{heaps.length > 1 ? 'Charts for a heap of' : `In a heap of ${heapName(runs)}`}</span>
          {heaps.length > 1 &&
            heaps.map((members, index) => (
              <label key={index} class="chip">
                <input type="radio" name="heap" checked={index === chosen} onChange={() => setWanted(index)} />
                {heapName(members)}
              </label>
            ))}
        </div>
      )}
      {hasCharts && (
        <>
          <div class="large-charts">
            <PauseTimeline runs={runs} onOpen={onOpen} />
            <PauseDistribution runs={runs} onOpen={onOpen} />
            <UtilisationChart runs={runs} />
            <TimeChart runs={runs} />
            {heaps.length > 1 && <HeapSizeChart runs={all} columns={columns} />}
          </div>
          <BarCharts runs={runs} />
        </>
      )}
      <RunTable runs={all} columns={columns} />
    </>
  );
}

/** A script's base heap is scaled for each collector, and a heap below a collector's least is raised. */
function heapName(runs: readonly Shown[]): string {
  const sizes = runs.map(({ run }) => run.heapBytes);
  return [...new Set([Math.min(...sizes), Math.max(...sizes)])].map(formatBytes).join(' to ');
}

/** Too small a heap is a result, which the charts show. */
function Remarks({ runs }: { runs: readonly Shown[] }): VNode | null {
  const items = runs
    .filter(({ run }) => run.status !== 'out-of-memory')
    .flatMap((shown) =>
      remarksOn(shown.run).map((remark) => (
        <li key={`${shown.index} ${remark}`}>
          <b>{nameOf(shown)}</b> in {formatBytes(shown.run.heapBytes)}: {remark}
        </li>
      )),
    );
  if (items.length === 0) return null;
  return (
    <div class="callout remarks">
      <ul>{items.slice(0, REMARKS_IN_VIEW)}</ul>
      {items.length > REMARKS_IN_VIEW && (
        <details>
          <summary>{plural(items.length - REMARKS_IN_VIEW, 'more remark')}</summary>
          <ul>{items.slice(REMARKS_IN_VIEW)}</ul>
        </details>
      )}
    </div>
  );
}
