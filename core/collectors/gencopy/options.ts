import { choiceOption, KB, sizeOption } from '../../api';

export const BARRIER = choiceOption(
  'barrier',
  ['object', 'field', 'card'],
  'gencopy: what the write barrier remembers of a store to an old object: the object, the slot, or its card.',
);

export const NURSERY = sizeOption(
  'nursery',
  { default: 0, min: 0, max: 512 * KB * KB },
  'gencopy: the most that the nursery holds, up to half of the heap; 0 means an eighth of the heap.',
);
