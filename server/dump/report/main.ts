// `tricolor dump`.
import { QuestionError } from '../../../core/dumps/answers/arguments';
import { type Census, censusOf, DumpComparison } from '../../../core/dumps/answers/comparison';
import { DumpAnswers } from '../../../core/dumps/answers/dump-answers';
import { DumpError } from '../../../core/dumps/reader';
import { clearProgress, showProgress, writeOutput } from '../../cli/terminal';
import { openDump, type OpenProgress } from '../open';
import { reportJson } from './json';
import { printable } from './printable';
import { gatherReport, type Questions } from './report';
import { reportLines } from './text';

export interface Order extends Questions {
  readonly paths: readonly string[];
  readonly json: boolean;
}

const GREW_TOO_MUCH = 1;

export async function writeReport(order: Order): Promise<{ status: number } | { refusal: string }> {
  try {
    const { last, comparison } = await openAll(order.paths);
    const report = gatherReport(last, comparison, order);
    const lines = order.json ? [reportJson(report)] : reportLines(report, order.paths);
    writeOutput(`${lines.map(printable).join('\n')}\n`);
    return { status: report.growth?.limits.some(({ exceeded }) => exceeded) ? GREW_TOO_MUCH : 0 };
  } catch (error) {
    if (error instanceof QuestionError) return { refusal: printable(error.message) };
    throw error;
  }
}

/** Only the first and the last stay in memory. */
async function openAll(paths: readonly string[]): Promise<{ last: DumpAnswers; comparison?: DumpComparison }> {
  const first = await open(paths, 0);
  if (paths.length === 1) return { last: first };
  const between: Census[] = [];
  for (let at = 1; at < paths.length - 1; at++) between.push(censusOf(await open(paths, at)));
  const last = await open(paths, paths.length - 1);
  return { last, comparison: new DumpComparison(first, last, between) };
}

async function open(paths: readonly string[], at: number): Promise<DumpAnswers> {
  const onProgress = ({ step, fraction }: OpenProgress): void => {
    const which = paths.length > 1 ? ` ${at + 1} of ${paths.length}` : '';
    showProgress(() => `Opening dump${which}: ${Math.floor(100 * fraction)}% (${step})`);
  };
  try {
    return new DumpAnswers(await openDump(paths[at], { onProgress }));
  } catch (error) {
    throw error instanceof DumpError ? new QuestionError(`cannot read ${paths[at]}: ${error.message}`) : error;
  } finally {
    clearProgress();
  }
}
