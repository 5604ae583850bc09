// A comparison for the terminal: a narrow table for each group of measures.
import {
  type Column,
  columnsFor,
  formatFigure,
  GROUPS,
  remarksOn,
  runName,
  seriesName,
  STATUS_WORDS,
} from '../../protocol/compare/columns';
import type { ComparedRun, Comparison } from '../../protocol/compare/comparison';
import { formatBytes } from '../../protocol/format';
import { printable } from '../dump/report/printable';

export function describeComparison({ runs, unit }: Comparison): string {
  const columns = columnsFor(runs);
  const measured = runs.filter(({ measurement }) => measurement);
  // The first table has every run; the others would only say again that some have no figures.
  const tables = GROUPS.slice(0, measured.length > 0 ? undefined : 1).map((group, index) =>
    table(
      group,
      columns.filter((column) => column.group === group),
      index === 0 ? runs : measured,
    ),
  );
  const remarks = runs.flatMap((run) => remarksOn(run).map((remark) => printable(`! ${runName(run)}: ${remark}`)));
  if (measured.length > 0 && measured.every(({ measurement }) => measurement!.figures.collections === 0))
    remarks.push('No run collected anything. Try smaller heaps, with --heap.');
  const parts = [...tables, remarks.join('\n'), `Times and work are in ${unit}.`];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function table(title: string, columns: readonly Column[], runs: readonly ComparedRun[]): string {
  const label = (run: ComparedRun): string[] => [
    printable(seriesName(run)) + (run.outputDiffers ? ' !' : ''),
    formatBytes(run.heapBytes),
  ];
  const rows = [
    [title.toUpperCase(), 'heap', ...columns.map((column) => column.title)],
    ...runs.map((run) => [...label(run), ...(run.measurement ? columns.map((each) => formatFigure(each, run)) : [])]),
  ];
  const widths = rows[0].map((_, index) => Math.max(...rows.map((row) => row[index]?.length ?? 0)));
  const line = (row: string[]): string =>
    row.map((cell, index) => (index === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[index]))).join('  ');
  const ending = (run?: ComparedRun): string => (run && !run.measurement ? `  ${STATUS_WORDS[run.status]}` : '');
  return rows.map((row, index) => line(row) + ending(runs[index - 1])).join('\n');
}
