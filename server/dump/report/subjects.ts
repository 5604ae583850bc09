import { QuestionError } from '../../../core/dumps/answers/arguments';
import type { DumpAnswers } from '../../../core/dumps/answers/dump-answers';
import type { ClassRow, ObjectDetails } from '../../../protocol/dump';

/** The classes that a typed name means: exactly, or else without its package, or else in another letter case. */
export function classesNamed<Row extends { readonly name: string }>(rows: readonly Row[], typed: string): Row[] {
  const wanted = typed.trim();
  // Java's source writes a nested class as Outer.Inner, and a shell would expand the dump's Outer$Inner.
  const dotted = (name: string): string => `.${name.replaceAll('$', '.')}`;
  const endsIn = (name: string, end: string): boolean => dotted(name).endsWith(dotted(end));
  const tests = [
    (name: string) => name === wanted,
    (name: string) => endsIn(name, wanted),
    (name: string) => endsIn(name.toLowerCase(), wanted.toLowerCase()),
  ];
  return tests.map((test) => rows.filter(({ name }) => test(name))).find(({ length }) => length > 0) ?? [];
}

export function findSubject(answers: DumpAnswers, typed: string): { object: ObjectDetails } | { class: ClassRow } {
  if (/^\s*@?(\d+|0x[\da-f]+)\s*$/i.test(typed)) return { object: answers.object({ fileId: typed }) };
  const present = answers.index.classes.filter(({ count }) => count > 0);
  const found = classesNamed(present, typed);
  if (found.length === 1) return { class: found[0] };
  const list = (rows: readonly ClassRow[]): string => rows.map(({ name }) => name).join(', ');
  if (found.length > 1) throw new QuestionError(`"${typed}" could be any of ${list(found.slice(0, 10))}`);
  const { rows } = answers.classes({ filter: typed, count: 5 });
  const hint = rows.length > 0 ? `it has ${list(rows)}` : '--find searches names and texts too, and gives ids';
  throw new QuestionError(`this dump has no instance of a class "${typed}"; ${hint}`);
}
