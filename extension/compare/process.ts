import { fork } from 'node:child_process';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Uri, workspace } from 'vscode';
import type { Comparison } from '../../protocol/compare/comparison';
import type { CompareOrder } from '../../protocol/compare/panel';
import { AS_NODE } from '../as-node';
import { endOf } from '../process-end';

/** `1M 2M` is two values, and `1 MB` is one. */
function asList(typed: string): string {
  return typed.trim().replace(/\s*;\s*|(?<!,)\s+(?![\s,]|[kmg]?i?b?(?:[\s,;]|$))/gi, ',');
}

function flagsFor({ collectors, heaps, option, values, findsSmallestHeap }: CompareOrder): string[] {
  return [
    ...collectors.map((collector) => `--collector=${collector}`),
    ...(heaps.trim() ? [`--heap=${asList(heaps)}`] : []),
    ...(option ? [`--vary=${option}=${asList(values)}`] : []),
    ...(findsSmallestHeap ? [] : ['--no-smallest-heap']),
  ];
}

/** Runs `tricolor compare`, which ends at any message, or if this process goes, with what it has by then. */
export async function runComparison(
  cli: string,
  script: string,
  order: CompareOrder,
  signal: AbortSignal,
  onProgress: (soFar: Comparison) => void,
): Promise<Comparison> {
  const child = fork(cli, ['compare', ...flagsFor(order), '--json', script], {
    cwd: workspace.getWorkspaceFolder(Uri.file(script))?.uri.fsPath ?? path.dirname(script),
    env: { ...process.env, ...AS_NODE },
    execArgv: [],
    silent: true,
  });
  child.on('message', onProgress);
  signal.addEventListener('abort', () => child.send('cancel', () => {}));
  const [output, { how, complaint }] = await Promise.all([text(child.stdout!), endOf(child)]);
  const report = output ? JSON.parse(output) : {};
  if (report.runs) return report;
  throw new Error(
    report.error ?? /^.*\berror: .*/m.exec(complaint)?.[0] ?? `The comparison has no result: its process ${how}.`,
  );
}
