import type { BitField, Fact } from '../../../../protocol/heap';
import { type Address, hex, WORD_BYTES } from '../../../heap/address';
import { stateBits } from '../../toolkit/forwarding/forwarding-state';
import { HASHED_AND_MOVED } from '../../toolkit/forwarding/hashes';
import { Reason } from '../liveness';
import type { SemiSpace } from '../semispace';
import { headerFields } from '../../toolkit/forwarding/header-words';
import { isUnpublishedCopy } from './verdicts';
import { pointerField } from '../../toolkit/forwarding/word-layouts';

/** The collector's own words in a cell: the header, a forwarding pointer and a hash. */
export function decodeCellWord(plan: SemiSpace, cell: Address, bytes: number, offset: number): BitField[] | undefined {
  const { layout, host, spaces, forwarding, hashes } = plan;
  const reason = plan.liveness.decide(cell);
  if (reason === Reason.NoObject || isUnpublishedCopy(plan, cell, reason)) return [];
  const word = host.memory.word(cell + offset);

  if (reason === Reason.Forwarded && offset === layout.forwardingWord) {
    const fields = offset < layout.headerBytes ? headerFields(layout, offset, word) : [pointerField(word, 0, 64)];
    const target = hex(forwarding.forwardingPointer(cell));
    return fields.map((field) => (field.name === 'forwarding pointer' ? { ...field, target } : field));
  }
  if (offset < layout.headerBytes) {
    const fields = headerFields(layout, offset, word);
    if (!spaces.isLarge(cell)) return fields;
    const mark = { name: 'mark', width: 1, meaning: reason === Reason.Marked ? '1: marked' : '0: unmarked' };
    return fields.map((field) => (field.name === 'forwarding bits' ? { ...field, ...mark } : field));
  }
  // The object's slots are read from its copy, so they do not describe these bytes.
  if (reason === Reason.Forwarded) return [{ name: 'stale data', low: 0, width: 64, meaning: 'never read again' }];
  const isLastWord = offset + WORD_BYTES === bytes;
  if (isLastWord && hashes.stateOf(cell) === HASHED_AND_MOVED && offset === host.objects.bytesOf(cell))
    return [{ name: 'hash', low: 0, width: 32, meaning: `${word}, from the address at which it was first hashed` }];
  return undefined;
}

export function sideBitFacts({ layout, gcByte, spaces }: SemiSpace, cell: Address): Fact[] {
  if (layout.gcByte !== undefined) return [];
  const place = `In the side table's byte at ${hex(gcByte.addressOf(cell))}.`;
  const note = spaces.toSpace.contains(cell)
    ? `${place} In to-space they may be left over from an earlier object; Prepare clears them.`
    : place;
  return [{ name: 'side bits', value: stateBits(gcByte.read(cell)), note }];
}
