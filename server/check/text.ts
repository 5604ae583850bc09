// A report for the terminal.
import { type Report, type Result, totalsOf } from './results';

const LABELS = { passed: 'ok  ', failed: 'FAIL', skipped: 'skip' };

export function lineFor({ status, name, points, message }: Result, showsPoints: boolean): string {
  const score = showsPoints && status !== 'skipped' ? ` (${status === 'passed' ? points : 0}/${points})` : '';
  return `${LABELS[status]} ${name}${score}${message ? `: ${message}` : ''}\n`;
}

/** One fault tends to fail many conformance programs, so only the first comes in full, and last, where it stays in view. */
export function detailsOf(results: readonly Result[]): string {
  const failedIn = (wanted: Result['group']): Result[] =>
    results.filter(({ group, status }) => group === wanted && status === 'failed');
  const shown = [...failedIn('random'), ...failedIn('suite'), ...failedIn('conformance').slice(0, 1)];
  const listing = (script: string): string[] =>
    script
      .trimEnd()
      .split('\n')
      .map((line, index) => `${`${index + 1}`.padStart(3)}  ${line}`);
  return shown
    .flatMap(({ group, details, script }) => [
      ...(group === 'random' ? ['', 'The failing random program, shrunk:', ...listing(script!)] : []),
      '',
      details,
    ])
    .map((line) => `${line}\n`)
    .join('');
}

export function summarize(
  report: Report,
  showsPoints: boolean,
  failing: { out: string | undefined } | undefined,
): string {
  const { passed, failed, skipped, score, maxScore } = totalsOf(report);
  const counts = `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
  const summary = `\n${counts}, at the level ${report.level}${showsPoints ? `: ${score} of ${maxScore} points` : ''}.\n`;
  if (failing === undefined) return summary;
  if (failing.out === undefined)
    return `${summary}With --out FILE, the first failing script is saved for the debugger.\n`;
  return `${summary}The first failing script is in ${failing.out}. Run or debug it on the same collector.\n`;
}
