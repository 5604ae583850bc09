import { bitsOf, hex64, type WordLayout } from '../word-layout';
import { mmtk } from './upstream';

export const POISONED_REFERENCE: WordLayout = {
  name: 'jikes-poisoned',
  description: "A reference slot under Jikes RVM's Poisoned plan",
  upstream: mmtk('plan/poisoned/Poisoned.java', 'depoison'),
  decode: (word) => {
    const poisoned = bitsOf(word, 0, 1) === 1n;
    const address = word & ~1n;
    return [
      {
        name: 'poison',
        low: 0,
        width: 1,
        meaning: poisoned ? '1: stored by a barrier' : '0: not poisoned, so no barrier stored it',
      },
      { name: 'reference', low: 1, width: 63, meaning: address === 0n ? 'null' : hex64(address) },
    ];
  },
};
