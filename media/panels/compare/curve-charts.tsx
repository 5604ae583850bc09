import type { VNode } from 'preact';
import { type Column, formatShort, formatValue } from '../../../protocol/compare/columns';
import { useKept } from '../host/use-kept';
import { formatBytes } from '../parts/format';
import { type Line, LineChart } from './line-chart';
import { Card } from './parts';
import { linearScale, logScale, scaleThrough } from './scales';
import { groupedBy, type Shown } from './series';

function valuesOfX(lines: readonly Line[]): number[] {
  return [...new Set(lines.flatMap(({ points }) => points.map(([x]) => x)))].sort((a, b) => a - b);
}

export function UtilisationChart({ runs }: { runs: readonly Shown[] }): VNode {
  const curves = runs.flatMap((shown) => (shown.run.measurement ? [{ shown, points: shown.run.measurement.mmu }] : []));
  // Below the shortest of the longest pauses, every curve is flat.
  const rises = curves.map(({ shown }) => Number(shown.run.measurement!.figures.longestPause ?? Infinity));
  const last = valuesOfX(curves).at(-1) ?? 10;
  const decades = logScale(Math.max(10, Math.min(last / 10, ...rises)), last, 6);
  const scale = { at: (x: number) => decades.at(x) / decades.at(last), ticks: decades.ticks.filter((x) => x <= last) };
  const lines = curves.map(({ shown, points }) => ({ shown, points: points.filter(([x]) => scale.at(x) >= 0) }));
  const isShared = (x: number): boolean => x === Math.round(10 ** (Math.round(10 * Math.log10(x)) / 10));
  const note =
    'The least share of a window that pauses leave to the script, whose share includes barriers and lazy work. Higher and further left is smoother.';
  return (
    <Card title="Minimum mutator utilisation" note={note}>
      <LineChart
        lines={lines}
        x={{ scale, format: formatShort, title: 'window' }}
        y={{ scale: { at: (y) => y, ticks: [0, 0.25, 0.5, 0.75, 1] }, format: (y) => formatValue('share', y) }}
        stops={valuesOfX(lines).filter(isShared)}
        marked={scale.ticks}
      />
    </Card>
  );
}

export function HeapSizeChart({ runs, columns }: { runs: readonly Shown[]; columns: readonly Column[] }): VNode {
  const [key, setKey] = useKept('againstHeap', 'elapsed');
  const offered = columns.filter((each) => each.key !== 'smallestHeapBytes');
  const column = offered.find((each) => each.key === key) ?? offered[0];
  const lines = groupedBy(runs, ({ series }) => series)
    .map((members) => ({
      shown: members[0],
      points: members
        .flatMap(({ run }) =>
          typeof column.of(run) === 'number' ? [[run.heapBytes, Number(column.of(run))] as const] : [],
        )
        .sort(([a], [b]) => a - b),
    }))
    .filter(({ points }) => points.length > 0);
  const heaps = [...new Set(runs.map(({ run }) => run.heapBytes))].sort((a, b) => a - b);
  const highest = Math.max(0, ...lines.flatMap(({ points }) => points.map(([, y]) => y)));
  const scale = scaleThrough(heaps);
  const control = (
    <select aria-label="The measure to draw" value={column.key} onChange={(event) => setKey(event.currentTarget.value)}>
      {groupedBy(offered, ({ group }) => group).map((members) => (
        <optgroup key={members[0].group} label={members[0].group}>
          {members.map((each) => (
            <option key={each.key} value={each.key}>
              {each.title}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
  return (
    <Card title="Against the heap's size" note={`${column.meaning} A run that failed has no point.`} control={control}>
      <LineChart
        lines={lines}
        x={{
          scale: { ...scale, ticks: heaps.filter((_, index) => index % Math.ceil(heaps.length / 6) === 0) },
          format: formatBytes,
          title: 'heap',
        }}
        y={{
          scale: linearScale(highest, 4, column.unit === 'bytes' ? 1024 : 1000),
          format: (y) => formatValue(column.unit, y),
        }}
        stops={heaps}
        marked={heaps}
      />
    </Card>
  );
}
