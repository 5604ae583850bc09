import type { Finding } from '../../core/check/trial';

/** Gradescope's names for when a student may see a result. */
export const VISIBILITIES = ['visible', 'hidden', 'after_due_date', 'after_published'] as const;

/** One check, before it has run. */
export interface Entry {
  readonly group: 'conformance' | 'random' | 'suite';
  readonly name: string;
  readonly points: number;
  readonly visibility?: (typeof VISIBILITIES)[number];
}

export interface Verdict {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** `load` is for a collector that could not be started. */
  readonly kind?: Finding['kind'] | 'load';
  /** One line. */
  readonly message?: string;
  /** The whole report, with places. */
  readonly details?: string;
  /** A failing script of ours, which the report's places refer to. An instructor's is never given away. */
  readonly script?: string;
}

export interface Result extends Entry, Verdict {
  /** Of CPU time. */
  readonly seconds: number;
}

export interface Report {
  readonly name: string;
  readonly collector: string;
  readonly level: string;
  readonly results: readonly Result[];
}

export function totalsOf({ results }: Report): Record<Result['status'] | 'score' | 'maxScore' | 'seconds', number> {
  const sum = (term: (result: Result) => number | boolean): number =>
    Number(results.reduce((total, result) => total + Number(term(result)), 0).toFixed(3));
  return {
    passed: sum(({ status }) => status === 'passed'),
    failed: sum(({ status }) => status === 'failed'),
    skipped: sum(({ status }) => status === 'skipped'),
    score: sum(({ status, points }) => status === 'passed' && points),
    maxScore: sum(({ status, points }) => status !== 'skipped' && points),
    seconds: sum(({ seconds }) => seconds),
  };
}

export function fullText({ details, message = '', script }: Verdict): string {
  return [details ?? message, ...(script ? [script] : [])].join('\n\n');
}
