import { integerOption, type Option, OptionError } from '../../options/option';

const NAMED_PLACES = { low: 0, high: 7, middle: 3, side: 'side' } as const;
const MIN_OFFSET = -16;
const MAX_OFFSET = 15;

type GcBytePlace = keyof typeof NAMED_PLACES | number;

const ALLOWED = `${Object.keys(NAMED_PLACES).join(', ')}, or a byte offset from ${MIN_OFFSET} to ${MAX_OFFSET}`;

/** It lists no `choices`, since a launch schema made from them would reject an offset. */
export const GC_BYTE: Option<GcBytePlace> = {
  name: 'gc-byte',
  description: `semispace: where an object's forwarding bits lie: ${ALLOWED}.`,
  type: 'choice',
  default: 'low',
  parse(text) {
    const word = text.trim().toLowerCase();
    if (Object.hasOwn(NAMED_PLACES, word)) return word as GcBytePlace;
    const offset = /^-?\d+$/.test(word) ? Number(word) : NaN;
    if (offset >= MIN_OFFSET && offset <= MAX_OFFSET) return offset | 0;
    throw new OptionError(`gc-byte must be ${ALLOWED}, not "${text}"`);
  },
};

export const FAIL_COPY = integerOption(
  'fail-copy',
  { default: 0, min: 0, max: 2 ** 31 - 1 },
  'semispace: make the Nth copy of the run find no room, which ends it out of memory; 0 never does.',
);

/** Upstream's GC_BYTE_OFFSET, or `side` for its side_gc_header feature. */
export function gcByteOffset(place: GcBytePlace): number | 'side' {
  return typeof place === 'number' ? place : NAMED_PLACES[place];
}
