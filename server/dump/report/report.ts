import type { DumpComparison } from '../../../core/dumps/answers/comparison';
import type { DumpAnswers } from '../../../core/dumps/answers/dump-answers';
import type * as Protocol from '../../../protocol/dump';
import { MAX_PAGE } from '../../../protocol/dump';
import { type CheckedLimit, checkLimit, type GrowthLimit } from './growth-limits';
import { classesNamed, findSubject } from './subjects';

export interface Questions {
  readonly top: number;
  readonly why?: string;
  readonly cut?: string;
  readonly find?: string;
  readonly limits: readonly GrowthLimit[];
}

export interface Growth extends Omit<Protocol.Comparison, 'rows' | 'total'> {
  readonly classes: readonly (Protocol.ClassGrowth & { readonly paths?: Protocol.PathGroups })[];
  /** How many more classes grew than are listed. */
  readonly unlisted: number;
  readonly limits: readonly CheckedLimit[];
}

/** What the command found out, for printing as text or as JSON. */
export interface Report extends Omit<Protocol.DumpOverview, 'root'> {
  readonly top: readonly Protocol.DumpObject[];
  readonly classes: readonly Protocol.ClassRow[];
  readonly why?: Protocol.RetainingPaths | (Protocol.PathGroups & { readonly class: Protocol.ClassRow });
  readonly cut?: Protocol.Cut;
  readonly found?: { readonly text: string; readonly total: number; readonly objects: readonly Protocol.DumpObject[] };
  readonly growth?: Growth;
}

/** Paths are given for this many of the classes that grew most, and for each that passed its limit. */
const MAX_EXPLAINED = 10;
const PATHS_PER_CLASS = 3;

export function gatherReport(answers: DumpAnswers, comparison: DumpComparison | undefined, asked: Questions): Report {
  const { top, why, cut, find } = asked;
  return {
    ...answers.overview(),
    top: firstRows((paging) => answers.instances(paging), top),
    classes: firstRows((paging) => answers.classes(paging), top),
    ...(why !== undefined && { why: askWhy(answers, why, top) }),
    ...(cut !== undefined && { cut: askCut(answers, cut) }),
    ...(find !== undefined && { found: searchAll(answers, find, top) }),
    ...(comparison && { growth: askGrowth(answers, comparison, asked) }),
  };
}

function firstRows<Row>(ask: (paging: Protocol.Paging) => Protocol.Page<Row>, limit: number): Row[] {
  const all: Row[] = [];
  for (let total = limit; all.length < Math.min(total, limit);) {
    const page = ask({ start: all.length, count: Math.min(limit - all.length, MAX_PAGE) });
    all.push(...page.rows);
    total = page.total;
  }
  return all;
}

function askWhy(answers: DumpAnswers, typed: string, top: number): Report['why'] {
  const subject = findSubject(answers, typed);
  const count = Math.max(top, 1);
  if ('object' in subject) return answers.paths({ object: subject.object.id, count });
  return { ...subject, ...answers.classPaths({ class: subject.class.id, count }) };
}

function askCut(answers: DumpAnswers, typed: string): Protocol.Cut {
  const subject = findSubject(answers, typed);
  return answers.cut('object' in subject ? { object: subject.object.id } : { class: subject.class.id });
}

function searchAll(answers: DumpAnswers, text: string, top: number): Report['found'] {
  let objects: Protocol.DumpObject[] = [];
  let [total, resume]: [number, string?] = [0];
  do {
    const slice = { text, resume };
    const summary = answers.search({ ...slice, count: 0 });
    const wanted = Math.min(top - objects.length, summary.total);
    objects = objects.concat(firstRows((paging) => answers.search({ ...slice, ...paging }), wanted));
    [total, resume] = [total + summary.total, summary.resume];
  } while (resume !== undefined);
  return { text, total, objects };
}

function askGrowth(answers: DumpAnswers, comparison: DumpComparison, { top, limits }: Questions): Growth {
  const { matchedBy, totals, change, notes } = comparison.comparison({ count: 0 });
  const changed = firstRows((paging) => comparison.comparison(paging), Infinity);
  const checked = limits.map((limit) => checkLimit(limit, change, changed, answers.index.classes));
  const culprits = checked.flatMap(({ className, exceeded }) =>
    exceeded && className !== undefined ? classesNamed(changed, className) : [],
  );
  const grown = changed.filter((row) => row.change.bytes > 0 || row.change.count > 0);
  const explained = new Set([...grown.filter(({ internal }) => !internal).slice(0, MAX_EXPLAINED), ...culprits]);
  const listed = new Set([...grown.slice(0, top), ...culprits]);
  const unlisted = grown.filter((row) => !listed.has(row)).length;
  const classes = [...listed].map((row) => {
    if (!explained.has(row) || row.classId === undefined) return row;
    return { ...row, paths: comparison.growthPaths({ class: row.classId, count: PATHS_PER_CLASS }) };
  });
  return { matchedBy, totals, change, notes, classes, unlisted, limits: checked };
}
