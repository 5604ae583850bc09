// What can come next in a half-typed expression.
import type { Completion, Completions } from '../../protocol/things';
import type { ObjectInfo } from '../inspect/object-info';
import type { Machine } from '../machine/machine';
import type { Names } from './compile';
import { knownFields } from './objects';
import { MAX_LENGTH } from './parser';

const KEYWORDS = ['null', 'true', 'false'];

/** `before` is the text up to the cursor. `objectAt` gives the object that an expression leads to now, if it can. */
export function complete<Context>(
  before: string,
  machine: Machine,
  names: Names<Context>,
  objectAt?: (expression: string) => ObjectInfo | undefined,
): Completions {
  const offer = (typed: string, items: readonly Completion[]): Completions => ({
    start: before.length - typed.length,
    items: items.filter(({ text }) => text.toLowerCase().startsWith(typed.toLowerCase())),
  });
  if (before.length > MAX_LENGTH) return offer('', []);

  const isInString = before.split('"').length % 2 === 0;
  const typed = isInString ? before.slice(before.lastIndexOf('"')) : /#?\w*$/.exec(before)![0];
  const lead = before.slice(0, before.length - typed.length).trimEnd();
  const choices = names.get(/(?<![.\w])(\w+)\s*[=!]=$/.exec(lead)?.[1] ?? '')?.choices;
  if (choices !== undefined) {
    const items = choices.map((choice): Completion => ({ text: `"${choice}"`, kind: 'value' }));
    return { ...offer(isInString ? typed : `"${typed}`, items), start: before.length - typed.length };
  }
  if (isInString) return offer(typed, []);
  if (lead.endsWith('.')) return offer(typed, fieldsOf(machine, objectAt?.(operandAtEnd(lead.slice(0, -1)))));
  // An operator is due.
  if (/[\w)\]"]$/.test(lead)) return offer(typed, []);
  return offer(typed, [
    ...[...names].map(([text, { type, note }]): Completion => ({ text, kind: 'variable', detail: note ?? type })),
    ...KEYWORDS.map((text): Completion => ({ text, kind: 'keyword' })),
  ]);
}

function operandAtEnd(text: string): string {
  let start = text.length;
  for (let depth = 0; start > 0; start--) {
    const character = text[start - 1];
    if (')]'.includes(character)) depth++;
    else if (depth > 0 && '(['.includes(character)) depth--;
    else if (depth === 0 && !/[\w#.]/.test(character)) break;
  }
  return text.slice(start);
}

/** With no object to look at, those of every type. */
function fieldsOf(machine: Machine, object: ObjectInfo | undefined): Completion[] {
  const field = (text: string, detail: string): Completion => ({ text, kind: 'field', detail });
  const references = field('object[0]', 'a reference slot, by number');
  const ints = field('int[0]', 'an int slot, by number');
  if (object === undefined)
    return [
      ...[...knownFields(machine)].map(([name, owners]) => field(name, `of ${owners.join(', ')}`)),
      references,
      ints,
    ];
  const named = [
    ...object.referenceNames.map((name) => field(name, 'reference')),
    ...(object.type?.ints ?? []).map((name) => field(name, 'int')),
  ];
  if (named.length > 0) return named;
  return [...(object.referenceCount > 0 ? [references] : []), ...(object.intCount > 0 ? [ints] : [])];
}
