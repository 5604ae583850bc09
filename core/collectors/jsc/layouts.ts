import type { BitField } from '../../../protocol/heap';
import { bitsOf, hex64, type WordLayout } from '../word-layout';

const CELL_STATES = [
  'PossiblyBlack: visited, in this collection or an earlier one',
  'DefinitelyWhite: not visited',
  'PossiblyGrey: waiting to be visited',
];

export const CELL_HEADER: WordLayout = {
  name: 'jsc-cell',
  description: 'The first word of a JSCell',
  upstream: { file: 'Source/JavaScriptCore/runtime/JSCell.h', symbol: 'JSCell' },
  decode: (word) => {
    const [structure, state] = [bitsOf(word, 0, 32), Number(bitsOf(word, 56, 8))];
    const byte = (name: string, low: number): BitField => ({
      name,
      low,
      width: 8,
      meaning: hex64(bitsOf(word, low, 8)),
    });
    const special = { 0: ': zapped, or never a cell', 0xbadbeef0: ': the fill pattern of free cells' }[
      Number(structure)
    ];
    return [
      { name: 'structure ID', low: 0, width: 32, meaning: `${hex64(structure)}${special ?? ''}` },
      byte('indexing type', 32),
      byte('JSType', 40),
      byte('type flags', 48),
      { name: 'cell state', low: 56, width: 8, meaning: `${state}, ${CELL_STATES[state] ?? 'not a cell state'}` },
    ];
  },
};
