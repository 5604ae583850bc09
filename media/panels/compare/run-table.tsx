import type { VNode } from 'preact';
import { type Column, formatFigure, GROUPS, STATUS_WORDS } from '../../../protocol/compare/columns';
import { useKept } from '../host/use-kept';
import { formatBytes } from '../parts/format';
import { Card } from './parts';
import { nameOf, RunLabel, type Shown } from './series';

interface Sorting {
  readonly key: string;
  readonly isDescending: boolean;
}

/** What has no number goes last, either way. */
function sorted(runs: readonly Shown[], columns: readonly Column[], sorting: Sorting | undefined): readonly Shown[] {
  if (sorting === undefined) return runs;
  const sign = sorting.isDescending ? -1 : 1;
  if (sorting.key === 'collector')
    return runs.toSorted((a, b) => sign * nameOf(a).localeCompare(nameOf(b), 'en', { numeric: true }));
  const column = columns.find(({ key }) => key === sorting.key);
  const rank = ({ run }: Shown): number => {
    const value = column ? column.of(run) : run.heapBytes;
    return typeof value === 'number' ? sign * value : Number.MAX_VALUE;
  };
  return runs.toSorted((a, b) => rank(a) - rank(b));
}

export function RunTable({ runs, columns }: { runs: readonly Shown[]; columns: readonly Column[] }): VNode {
  const [sorting, sort] = useKept<Sorting | undefined>('sorting', undefined);
  const startsGroup = (index: number): string => (columns[index].group === columns[index - 1]?.group ? '' : 'first');
  const heading = (key: string, title: string, meaning?: string, className?: string): VNode => {
    const direction = sorting?.key !== key ? undefined : sorting.isDescending ? 'descending' : 'ascending';
    return (
      <th key={key} scope="col" class={className} aria-sort={direction}>
        <button title={meaning} onClick={() => sort({ key, isDescending: direction === 'ascending' })}>
          {title}
          {direction && <span aria-hidden="true">{direction === 'ascending' ? ' ▲' : ' ▼'}</span>}
        </button>
      </th>
    );
  };
  return (
    <Card
      title="Every run"
      note="Click a heading to sort by it. A dash means that the run gave nothing to measure."
      isWide
    >
      <div class="table-scroller">
        <table class="run-table">
          <thead>
            <tr>
              <td />
              <td />
              {GROUPS.map((group) => (
                <th
                  key={group}
                  scope="colgroup"
                  class="first group"
                  colSpan={columns.filter((each) => each.group === group).length}
                >
                  {group}
                </th>
              ))}
            </tr>
            <tr>
              {heading('collector', 'collector')}
              {heading('heap', 'heap')}
              {columns.map(({ key, title, meaning }, index) => heading(key, title, meaning, startsGroup(index)))}
            </tr>
          </thead>
          <tbody>
            {sorted(runs, columns, sorting).map((shown) => {
              const { run } = shown;
              return (
                <tr key={shown.index}>
                  <th scope="row">
                    <RunLabel shown={shown} />
                    {run.outputDiffers && (
                      <span class="badge" title={run.outputDiffers}>
                        output differs
                      </span>
                    )}
                  </th>
                  <td>{formatBytes(run.heapBytes)}</td>
                  {run.measurement ? (
                    columns.map((column, index) => (
                      <td
                        key={column.key}
                        class={`${startsGroup(index)} ${typeof column.of(run) === 'number' ? '' : 'quiet'}`}
                      >
                        {formatFigure(column, run)}
                      </td>
                    ))
                  ) : (
                    <td class="first outcome" colSpan={columns.length}>
                      {STATUS_WORDS[run.status]}{' '}
                      <span class="quiet">{run.message?.replace(`${STATUS_WORDS[run.status]}: `, '')}</span>
                    </td>
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
