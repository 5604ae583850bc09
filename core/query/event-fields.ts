// The names that a condition can use at a GC event.
import { type Address, NULL } from '../heap/address';
import { NO_IDENTITY } from '../heap/identities';
import { NO_SHAPE } from '../heap/shapes';
import { ObjectInfo } from '../inspect/object-info';
import { CAUSES } from '../machine/cycles';
import type { EventName } from '../machine/events';
import type { Machine } from '../machine/machine';
import { kindOfType, REFERENCE_TYPES } from '../weak/reference-kinds';
import type { Names, Query } from './compile';
import { type QueryType, type QueryValue, reference, word } from './values';

/** What an event, a violation or a breakpoint on a thing is about. */
export interface Subject {
  readonly kind: string;
  readonly cell?: Address;
  readonly from?: Address;
  readonly block?: Address;
  readonly change?: { readonly field: string; readonly old: QueryValue; readonly new: QueryValue };
}

interface Field {
  /** Undefined if it is known only at run time. */
  readonly type: QueryType | undefined;
  choices?(machine: Machine): readonly string[];
  read(machine: Machine, subject: Subject): QueryValue;
}

// A condition may read these at every allocation, so an ordinary object is read without an ObjectInfo.

/** NO_SHAPE for a free cell, a stale copy or a destroyed object. */
function shapeIfOrdinary({ identities, objects, shapes }: Machine, cell: Address): number {
  const shape = identities!.holdsCurrent(cell) ? objects.shapeOf(cell) : NO_SHAPE;
  return shapes.isKnown(shape) ? shape : NO_SHAPE;
}

function sizeOf(machine: Machine, { cell = NULL }: Subject): number {
  const shape = shapeIfOrdinary(machine, cell);
  return shape === NO_SHAPE ? (ObjectInfo.at(machine, cell)?.bytes ?? 0) : machine.shapes.bytes(shape);
}

function typeNameOf(machine: Machine, { cell = NULL }: Subject): string {
  const shape = shapeIfOrdinary(machine, cell);
  if (shape === NO_SHAPE) return ObjectInfo.at(machine, cell)?.typeName ?? '';
  const type = machine.shapes.type(shape);
  return type >= 0 ? machine.program.types[type].name : (kindOfType(type) ?? 'object');
}

function lineOf({ identities, program }: Machine, { cell = NULL }: Subject): number {
  return identities!.idAt(cell) === NO_IDENTITY ? 0 : program.sites[identities!.siteAt(cell)].span.line;
}

const runningThread = ({ scheduler }: Machine): number => scheduler.running?.id ?? 0;

const FIELDS = {
  object: { type: 'reference', read: (_, { cell = NULL }) => reference(cell) },
  id: { type: 'int', read: ({ identities }, { cell = NULL }) => identities!.idAt(cell) },
  type: {
    type: 'string',
    choices: ({ program }) => [...program.types.map(({ name }) => name), 'object', ...Object.keys(REFERENCE_TYPES)],
    read: typeNameOf,
  },
  size: { type: 'int', read: sizeOf },
  address: { type: 'reference', read: (_, { cell = NULL }) => word(cell) },
  line: { type: 'int', read: lineOf },
  from: { type: 'reference', read: (_, { from = NULL }) => reference(from) },
  block: {
    type: 'reference',
    read: ({ collector }, { block, cell = NULL }) =>
      word(block ?? collector.view().blockContaining(cell)?.address ?? NULL),
  },
  field: { type: 'string', read: (_, { change }) => change!.field },
  old: { type: undefined, read: (_, { change }) => change!.old },
  new: { type: undefined, read: (_, { change }) => change!.new },
  phase: {
    type: 'string',
    choices: ({ definition, weak }) => [...definition.phases.map(({ name }) => name), ...weak.phaseNames],
    read: ({ cycles, weak, scheduler }) => (weak.phaseOf(scheduler.running) ?? cycles.phase)?.name ?? '',
  },
  cycle: { type: 'int', read: ({ cycles }) => cycles.number },
  scope: { type: 'string', choices: () => ['eden', 'full'], read: ({ cycles }) => (cycles.number ? cycles.scope : '') },
  cause: { type: 'string', choices: () => CAUSES, read: ({ cycles }) => (cycles.number ? cycles.cause : '') },
  thread: { type: 'int', read: runningThread },
  clock: { type: 'int', read: ({ clock }) => clock.now },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

const NOTES: Readonly<Record<FieldName, string>> = {
  object: 'the object, as in object.value > 3',
  id: "the object's number: 42 for #42",
  type: "the name of the object's type",
  size: "the object's bytes, with its header",
  address: 'where the object starts',
  line: 'the line that allocated the object',
  from: "the object's parent, its old address, or the reference being cleared",
  block: 'where the block starts',
  field: 'the name of the field that is written',
  old: 'the value before',
  new: 'the value now',
  phase: 'the name of the phase, or "" between collections',
  cycle: 'the number of the collection in progress, or of the last',
  scope: 'whether that collection is "eden" or "full"',
  cause: 'what started that collection',
  thread: "the running thread: tid() for the script's, -1 and down for the collector's",
  clock: 'logical time',
};

/** These describe the run, so they have a value at any stop. */
export const RUN_FIELDS: readonly FieldName[] = ['phase', 'cycle', 'scope', 'cause', 'thread', 'clock'];
export const CELL_FIELDS: readonly FieldName[] = ['object', 'id', 'type', 'size', 'address', 'line', 'block'];

const SUBJECT_FIELDS: Readonly<Record<EventName, readonly FieldName[]>> = {
  phase: [],
  collection: [],
  'collection-end': [],
  allocate: CELL_FIELDS,
  mark: [...CELL_FIELDS, 'from'],
  forward: [...CELL_FIELDS, 'from'],
  'lost-race': CELL_FIELDS,
  barrier: CELL_FIELDS,
  'weak-clear': [...CELL_FIELDS, 'from'],
  finalize: CELL_FIELDS,
  sweep: ['block'],
  destroy: CELL_FIELDS,
  free: CELL_FIELDS,
  exit: [],
};

/** A violation or a collector's own event may be about a cell; when it is not, those fields are 0, "" or null. */
export function fieldsOf(event: string): readonly FieldName[] {
  return [...(Object.hasOwn(SUBJECT_FIELDS, event) ? SUBJECT_FIELDS[event as EventName] : CELL_FIELDS), ...RUN_FIELDS];
}

export function fieldNames(machine: Machine, fields: readonly FieldName[]): Names<Subject> {
  const queries = fields.map((name): [string, Query<Subject>] => {
    const { type, choices, read }: Field = FIELDS[name];
    return [name, { type, note: NOTES[name], choices: choices?.(machine), read: (subject) => read(machine, subject) }];
  });
  return new Map(queries);
}
