import type { BitField, Word } from '../../protocol/heap';
import { hex, INT_BYTES, NULL, WORD_BYTES } from '../heap/address';
import { isPoisoned } from '../heap/poison';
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
    const { name, value, address } = object.reference(word);
    const target = ObjectInfo.at(machine, value);
    const meaning =
      value === NULL ? 'null' : target ? `${target.label} at ${hex(value)}` : `${hex(value)}, since freed`;
    const field = { name, low: 0, width: 64, meaning, target: target && hex(value) };
    if (!machine.memory.poisons) return [field];
    const poison = isPoisoned(machine.memory.i32[address >> 2]) ? '1' : '0: a store skipped the barrier';
    return [
      { name: 'poison', low: 0, width: 1, meaning: poison },
      { ...field, low: 1, width: 63 },
    ];
  }
  const firstInt = ((word - object.referenceCount) * WORD_BYTES) / INT_BYTES;
  return [0, 1]
    .filter((half) => firstInt + half < object.intCount)
    .map((half) => {
      const { name, value } = object.int(firstInt + half);
      return { name, low: 32 * half, width: 32, meaning: String(value) };
    });
}
