// Which names an expression can use in each place, and which wins when two are spelt alike.
import type { ScriptFunction, Slot } from '../language/bytecode';
import type { Span } from '../language/diagnostic';
import { type Frame, slotIndex } from '../machine/frames';
import type { Machine } from '../machine/machine';
import { globalSlot, readGlobal } from '../machine/roots';
import type { Names, Query } from './compile';
import { type FieldName, fieldNames, fieldsOf, RUN_FIELDS, type Subject } from './event-fields';
import { fromScript, typeOfSlot } from './values';

/** At an event: its fields, then the globals. */
export function namesAtEvent(machine: Machine, event: string): Names<Subject> {
  return namesOfSubject(machine, fieldsOf(event));
}

export function namesOfSubject(machine: Machine, fields: readonly FieldName[]): Names<Subject> {
  return firstWins([...fieldNames(machine, fields), ...globalNames(machine)]);
}

/**
 * In a frame that stands at `pc`: the variables in scope, the globals, the function's other variables (which are roots
 * all the same), then the fields of the run and of the event at which it has stopped.
 */
export function namesInFrame(
  machine: Machine,
  pc: number,
  fields: readonly FieldName[] = RUN_FIELDS,
  subject: Subject = { kind: 'statement' },
): Names<Frame> {
  const { span, owner } = machine.program.code[pc];
  const fn = machine.program.functions[owner];
  const variable = (slot: Slot): [string, Query<Frame>] => [
    fn.variables[slot].name,
    {
      type: typeOfSlot(fn.slots[slot]),
      read:
        fn.slots[slot] === 'int'
          ? ({ thread, start }) => thread.stack.items[slotIndex(start, slot)]
          : (frame) => fromScript(machine, frame.read(slot)),
    },
  ];
  const slots = slotsByNearness(fn, span);
  return firstWins([
    ...slots.filter((slot) => contains(fn.variables[slot].scope, span)).map(variable),
    ...globalNames(machine),
    ...slots.map(variable),
    ...[...fieldNames(machine, fields)].map(([name, field]): [string, Query<Frame>] => [
      name,
      { ...field, read: () => field.read(subject) },
    ]),
  ]);
}

/** The variables' slots: those in scope at `place`, then those whose block has ended, then those still to come. */
export function slotsByNearness({ variables }: ScriptFunction, place: Span): Slot[] {
  const slots = [...variables.keys()];
  const declared = slots.filter((slot) => !startsBefore(place, variables[slot].span)).reverse();
  return [...new Set([...declared.filter((slot) => contains(variables[slot].scope, place)), ...declared, ...slots])];
}

export function startsBefore(a: Span, b: Span): boolean {
  return a.line < b.line || (a.line === b.line && a.column < b.column);
}

export function contains(outer: Span, inner: Span): boolean {
  const endsFirst = outer.endLine < inner.line || (outer.endLine === inner.line && outer.endColumn <= inner.column);
  return !startsBefore(inner, outer) && !endsFirst;
}

function globalNames(machine: Machine): [string, Query<unknown>][] {
  const { program, memory } = machine;
  return program.globals.map(({ name, kind }, index) => {
    const word = globalSlot(index) >> 2;
    const read =
      kind === 'int' ? () => memory.i32[word] : () => fromScript(machine, readGlobal(program, memory, index));
    return [name, { type: typeOfSlot(kind), read }];
  });
}

function firstWins<Context>(entries: readonly (readonly [string, Query<Context>])[]): Names<Context> {
  const names = new Map<string, Query<Context>>();
  for (const [name, query] of entries) if (!names.has(name)) names.set(name, query);
  return names;
}
