import type { BitField, Word } from '../../protocol/heap';
import { hex, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import type { Machine } from '../machine/machine';
import type { Cell } from './cells';
import { ObjectInfo } from './object-info';

/** A word of a cell, field by field: the collector decodes what is its own, and the object's shape names the rest. */
export function decodeWord(machine: Machine, cell: Cell, index: number): Word {
  const offset = index * WORD_BYTES;
  const object = ObjectInfo.at(machine, cell.address);
  const fields = cell.block.decode(cell.index, offset) ?? (object ? slotFields(machine, object, offset) : []);
  return {
    offset,
    hex: machine.memory
      .word(cell.address + offset)
      .toString(16)
      .padStart(16, '0'),
    fields,
  };
}

function slotFields(machine: Machine, object: ObjectInfo, offset: number): BitField[] {
  const word = (offset - machine.objects.model.headerBytes) / WORD_BYTES;
  if (word < 0) return [];
  if (word < object.referenceCount) {
    const { name, value } = object.reference(word);
    if (value === NULL) return [{ name, low: 0, width: 64, meaning: 'null' }];
    const target = ObjectInfo.at(machine, value);
    if (target === undefined) return [{ name, low: 0, width: 64, meaning: `${hex(value)}, since freed` }];
    return [{ name, low: 0, width: 64, meaning: `${target.label} at ${hex(value)}`, target: hex(value) }];
  }
  const firstInt = ((word - object.referenceCount) * WORD_BYTES) / INT_BYTES;
  return [0, 1]
    .filter((half) => firstInt + half < object.intCount)
    .map((half) => {
      const { name, value } = object.int(firstInt + half);
      return { name, low: 32 * half, width: 32, meaning: String(value) };
    });
}
