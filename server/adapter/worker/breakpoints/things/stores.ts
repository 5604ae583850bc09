// Breakpoints on the script's stores: to an object, to one of its fields, or to a global.
import { type Address } from '../../../../../core/heap/address';
import { ObjectInfo } from '../../../../../core/inspect/object-info';
import { didYouMean } from '../../../../../core/language/checker/spelling';
import type { StoreEvent } from '../../../../../core/machine/events';
import type { Machine } from '../../../../../core/machine/machine';
import { globalAt, globalSlot } from '../../../../../core/machine/roots';
import { CELL_FIELDS } from '../../../../../core/query/event-fields';
import { checkFieldName, slotContaining } from '../../../../../core/query/objects';
import { QueryError } from '../../../../../core/query/query-error';
import { fromScript, type QueryValue, reference } from '../../../../../core/query/values';
import { plainText } from '../../views/values';
import { byRunningThread } from './culprit';
import { readIdentity } from './objects';
import { eventAt, events, type Happening, type ThingKind } from './thing';

export const WRITTEN: ThingKind = {
  examples: '#42, #42.next, #42.int[0] or the name of a global',
  fields: [...CELL_FIELDS, 'field', 'old', 'new'],
  watcher(machine, target) {
    const isWanted = /^[A-Za-z_]\w*$/.test(target) ? toGlobal(machine, target) : toObject(machine, target);
    if (isWanted === undefined) return undefined;
    return {
      watch: events('store'),
      contextAt(point) {
        const store = eventAt(point, 'store');
        return store && isWanted(store) ? describeStore(machine, store) : undefined;
      },
    };
  },
};

type StoreTest = (store: StoreEvent) => boolean;

function toGlobal({ program }: Machine, name: string): StoreTest {
  const known = program.globals.map((global) => global.name);
  if (!known.includes(name))
    throw new QueryError(`The script has no global '${name}'.${didYouMean(name, known)} An object is written as #42.`);
  const wanted = globalSlot(known.indexOf(name));
  return ({ slot }) => slot === wanted;
}

function toObject(machine: Machine, target: string): StoreTest | undefined {
  const [, digits, name, kind, index] = /^#(\d+)(?:\.(?:(\w+)|(int|object)\[(\d+)\]))?$/.exec(target) ?? [];
  if (digits === undefined) return undefined;
  const id = readIdentity(digits);
  if (name !== undefined) checkFieldName(machine, name);
  const isField = (cell: Address, slot: Address): boolean => {
    const found = slotContaining(ObjectInfo.at(machine, cell)!, slot);
    return name === undefined ? found?.kind === kind && found.index === Number(index) : found?.name === name;
  };
  return ({ cell, slot }) =>
    cell !== undefined && machine.identities!.idAt(cell) === id && (!(name ?? kind) || isField(cell, slot));
}

export function describeStore(machine: Machine, { cell, slot, old, value }: StoreEvent): Happening {
  const object = cell === undefined ? undefined : ObjectInfo.at(machine, cell);
  const global = cell === undefined ? globalAt(machine.program, slot) : undefined;
  const member = object && slotContaining(object, slot);
  const read = (bits: number): QueryValue => {
    if (global) return fromScript(machine, { kind: global.kind, bits, offset: 0 });
    return member?.kind === 'int' ? bits : reference(bits);
  };
  const change = { field: (global ?? member)?.name ?? '', old: read(old), new: read(value) };
  const show = (shown: QueryValue): string =>
    typeof shown === 'string' ? JSON.stringify(shown) : plainText(machine, shown);
  return {
    kind: 'written',
    cell,
    change,
    words() {
      const place = object ? `${object.label}.${change.field}` : change.field;
      const [before, after] = [show(change.old), show(change.new)];
      return {
        heading: `${place} = ${after}`,
        sentence: `${place} has been set to ${after} ${byRunningThread(machine)}. It was ${before}.`,
      };
    },
  };
}
