import { COLUMNS, mmuColumn, remarksOn } from './columns';
import type { ComparedRun, Comparison } from './comparison';

const MMU_WINDOWS = [1e3, 1e4, 1e5, 1e6, 1e7];

/** RFC 4180, with a row for each run. */
export function toCsv({ runs }: Comparison): string {
  const varied = [...new Set(runs.flatMap((run) => Object.keys(run.varied)))];
  const columns: { key: string; of(run: ComparedRun): string | number | null | undefined }[] = [
    { key: 'collector', of: (run) => run.collector },
    { key: 'heapBytes', of: (run) => run.heapBytes },
    ...varied.map((key) => ({ key, of: (run: ComparedRun) => new Map(Object.entries(run.varied)).get(key) })),
    { key: 'status', of: (run) => run.status },
    ...COLUMNS,
    { key: 'rememberedUnit', of: (run) => run.measurement?.rememberedUnit },
    ...MMU_WINDOWS.map(mmuColumn),
    { key: 'remarks', of: (run) => remarksOn(run).join('; ') },
  ];
  const rows = [columns.map(({ key }) => key), ...runs.map((run) => columns.map(({ of }) => of(run)))];
  return rows.map((row) => `${row.map((value) => cell(`${value ?? ''}`)).join(',')}\r\n`).join('');
}

/** A spreadsheet would run what starts as a formula does, even in quotes. Some split at semicolons and tabs. */
function cell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
