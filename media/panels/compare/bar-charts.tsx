import type { VNode } from 'preact';
import { type Column, COLUMNS, formatFigure, formatShort } from '../../../protocol/compare/columns';
import { Absent, Card, Rows } from './parts';
import { percent } from './scales';
import type { Shown } from './series';

const TIME_PARTS = ['scriptTime', 'barrierTime', 'lazyTime', 'pausedTime'].map(columnWith);
const [ELAPSED, CONCURRENT] = ['elapsed', 'concurrentWork'].map(columnWith);

const BARS = Object.entries({
  collections: 'Collections',
  collectorWork: "The collector's work",
  smallestHeapBytes: 'Smallest heap',
  markedBytes: 'Bytes marked',
  copiedBytes: 'Bytes copied',
  sweptBytes: 'Bytes swept',
  barrierFastPaths: 'Barrier fast paths',
  barrierSlowPaths: 'Barrier slow paths',
  largestRememberedSet: 'Remembered set',
  fragmentation: 'Fragmentation',
  floatingGarbageBytes: 'Floating garbage',
  allocatedBytes: 'Bytes allocated',
}).map(([key, title]) => ({ title, column: columnWith(key) }));

function columnWith(key: string): Column {
  return COLUMNS.find((column) => column.key === key)!;
}

function amount(column: Column, { run }: Shown): number {
  return Number(column.of(run)) || 0;
}

export function TimeChart({ runs }: { runs: readonly Shown[] }): VNode {
  const most = Math.max(1, ...runs.flatMap((shown) => [amount(ELAPSED, shown), amount(CONCURRENT, shown)]));
  const piece = (column: Column, shown: Shown): VNode | false =>
    amount(column, shown) > 0 && (
      <i
        key={column.key}
        class={`part ${column.key}`}
        style={{ width: percent(amount(column, shown) / most) }}
        title={`${column.title}: ${formatShort(amount(column, shown))}`}
      />
    );
  const note =
    'From start to end, as the script feels it. Concurrent work runs beside it, on processors of its own, and gets further than its cost would allow: that favours concurrent collectors.';
  return (
    <Card title="Where the time goes" note={note}>
      <div class="time-bars">
        <Rows runs={runs}>
          {(shown) => (
            <>
              <div class="bar-line">
                {TIME_PARTS.map((column) => piece(column, shown))}
                <span>{formatFigure(ELAPSED, shown.run)}</span>
              </div>
              <div class="bar-line beside">{piece(CONCURRENT, shown)}</div>
            </>
          )}
        </Rows>
      </div>
      <ul class="chart-key">
        {[...TIME_PARTS, CONCURRENT].map(({ key, title, meaning }) => (
          <li key={key} title={meaning}>
            <i class={`part ${key}`} />
            {title}
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** A small chart for each measure that any run has. */
export function BarCharts({ runs }: { runs: readonly Shown[] }): VNode {
  return (
    <div class="small-charts">
      {BARS.filter(({ column }) => runs.some(({ run }) => column.of(run) !== null)).map(({ title, column }) => {
        const most = Math.max(...runs.map((shown) => amount(column, shown))) || 1;
        return (
          <Card key={column.key} title={title} note={column.meaning}>
            <Rows runs={runs} hasFigure={(shown) => column.of(shown.run) !== null}>
              {(shown) =>
                typeof column.of(shown.run) === 'number' ? (
                  <div class="bar-line">
                    <i class="bar" style={{ width: percent(amount(column, shown) / most) }} />
                    <span>{formatFigure(column, shown.run)}</span>
                  </div>
                ) : (
                  <Absent>{formatFigure(column, shown.run)}</Absent>
                )
              }
            </Rows>
          </Card>
        );
      })}
    </div>
  );
}
