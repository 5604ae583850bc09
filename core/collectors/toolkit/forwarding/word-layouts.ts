import type { BitField } from '../../../../protocol/heap';
import { bitsOf, hex64, type WordLayout } from '../../word-layout';
import { FORWARDED, stateBits } from './forwarding-state';
import { mmtk } from './upstream';

export const FORWARDING_WORD = mmtk('util/forwarding_word.rs', 'gc_byte_offset_in_forwarding_word');

const STATE_MEANINGS = [
  'not forwarded',
  'invalid in a copy space; in the large-object space, the low bit is the mark',
  'being forwarded',
  'forwarded',
];

export function stateField(word: bigint, low: number): BitField {
  const state = Number(bitsOf(word, low, 2));
  return { name: 'forwarding bits', low, width: 2, meaning: `${stateBits(state)}: ${STATE_MEANINGS[state]}` };
}

export function pointerField(pointer: bigint, low: number, width: number): BitField {
  return { name: 'forwarding pointer', low, width, meaning: hex64(pointer) };
}

/** The fields of a word that holds the bits at `shift`, 0 or 56, and a pointer; undefined unless the bits are 11. */
export function forwardedFields(word: bigint, shift: number): BitField[] | undefined {
  if (Number(bitsOf(word, shift, 2)) !== FORWARDED) return undefined;
  const pointer = word & ~(BigInt(FORWARDED) << BigInt(shift));
  const state = stateField(word, shift);
  return shift === 0 ? [state, pointerField(pointer, 2, 62)] : [pointerField(pointer, 0, shift), state];
}

function unifiedLayout(name: string, description: string, shift: number): WordLayout {
  return {
    name,
    description,
    upstream: FORWARDING_WORD,
    decode(word) {
      const raw = (name: string, low: number, width: number): BitField => {
        return { name, low, width, meaning: hex64(bitsOf(word, low, width)) };
      };
      const gcByte = [stateField(word, shift), raw('rest of the GC byte', shift + 2, 6)];
      const vm = raw("the VM's own bits", shift === 0 ? 8 : 0, 56);
      return forwardedFields(word, shift) ?? (shift === 0 ? [...gcByte, vm] : [vm, ...gcByte]);
    },
  };
}

export const WORD_LAYOUTS: readonly WordLayout[] = [
  unifiedLayout('mmtk-low', "A header word whose low byte is MMTk's GC byte, as the Jikes RVM binding has it", 0),
  unifiedLayout('mmtk-high', "A header word whose high byte is MMTk's GC byte, as the OpenJDK binding has it", 56),
];
