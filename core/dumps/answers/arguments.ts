import { type ClassId, MAX_PAGE, type ObjectId, type Page, type Paging } from '../../../protocol/dump';
import type { Dump } from '../dump';

/** A question that this dump cannot answer as it was put. */
export class QuestionError extends Error {}

export function indexFrom(id: string, limit: number, thing: string): number {
  if (/^\d+$/.test(id) && Number(id) < limit) return Number(id);
  throw new QuestionError(`this dump has no such ${thing}: ${id}`);
}

export function nodeFrom(dump: Dump, id: ObjectId): number {
  return indexFrom(id, dump.nodeCount, 'object');
}

export function classFrom(dump: Dump, id: ClassId): number {
  return indexFrom(id, dump.classNames.length, 'class');
}

export function wholeNumber(name: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 0) return Math.min(value, max);
  throw new QuestionError(`${name} must be a whole number, not ${value}`);
}

export function windowOf(total: number, { start = 0, count = 100 }: Paging): { from: number; length: number } {
  const from = wholeNumber('start', start, total);
  return { from, length: Math.min(wholeNumber('count', count, MAX_PAGE), total - from) };
}

export function pageOf<Item, Row>(
  items: ArrayLike<Item>,
  paging: Paging,
  rowOf: (item: Item, at: number) => Row,
): Page<Row> {
  const { from, length } = windowOf(items.length, paging);
  return {
    rows: Array.from({ length }, (_, offset) => rowOf(items[from + offset], from + offset)),
    total: items.length,
  };
}

/** Whether a name has `part` in it, in any letter case. */
export function containing(part = ''): (name: string) => boolean {
  const wanted = part.trim().toLowerCase();
  return (name) => name.toLowerCase().includes(wanted);
}
