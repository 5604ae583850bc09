// Reads objects and their fields straight from memory: no barrier runs.
import { type Address, hex, NULL } from '../heap/address';
import { cellContaining } from '../inspect/cells';
import { ObjectInfo } from '../inspect/object-info';
import type { Machine } from '../machine/machine';
import { QueryError } from './query-error';
import { isNull, type Pointer, type QueryValue, reference } from './values';

export function addressOf(machine: Machine, pointer: Pointer): Address {
  if (pointer.kind !== 'identity') return pointer.address;
  const { id } = pointer;
  if (id === 0 || id > machine.counts.allocations) throw new QueryError(`No object #${id} has been allocated.`);
  const address = machine.identities!.addressOf(id);
  if (address === NULL) throw new QueryError(`#${id} has been freed.`);
  return address;
}

/** Undefined if the pointer leads to no object, or to a cell that its own object has left. */
export function objectOf(machine: Machine, pointer: Pointer): ObjectInfo | undefined {
  const address = addressOf(machine, pointer);
  const object = ObjectInfo.at(machine, pointer.kind === 'interior' ? address - pointer.offset : address);
  if (pointer.kind === 'tracker') return object?.id === pointer.id ? object : undefined;
  if (object !== undefined || pointer.kind !== 'word') return object;
  const cell = cellContaining(machine.collector.view(), address);
  return cell && ObjectInfo.at(machine, cell.address);
}

export function readField(machine: Machine, owner: QueryValue, name: string, index?: number): QueryValue {
  const object = ownerOf(machine, owner, name);
  if (index !== undefined) {
    const count = name === 'int' ? object.intCount : object.referenceCount;
    if (index < 0 || index >= count)
      throw new QueryError(`${object.label} has no ${name}[${index}]: its number of ${name} slots is ${count}.`);
    return name === 'int' ? object.int(index).value : reference(object.reference(index).value);
  }
  const references = object.referenceNames;
  const ints = object.type?.ints ?? [];
  if (references.includes(name)) return reference(object.reference(references.indexOf(name)).value);
  if (ints.includes(name)) return object.int(ints.indexOf(name)).value;
  const fields = [...references, ...ints].join(', ') || 'object[N] and int[N]';
  throw new QueryError(`${object.label} has no field '${name}'. It has ${fields}.`);
}

function ownerOf(machine: Machine, owner: QueryValue, field: string): ObjectInfo {
  const refuse = (what: string): QueryError => new QueryError(`Cannot read '${field}' of ${what}.`);
  if (typeof owner !== 'object') throw refuse(`${JSON.stringify(owner)}, which is not a reference`);
  if (isNull(owner)) throw refuse('null');
  const object = objectOf(machine, owner);
  if (object === undefined && owner.kind === 'tracker') throw refuse(`#${owner.id}, which has been freed`);
  if (object === undefined) throw refuse(`${hex(addressOf(machine, owner))}, where there is no object`);
  if (object.isDestroyed) throw refuse(`${object.label}, which has been destroyed`);
  return object;
}
