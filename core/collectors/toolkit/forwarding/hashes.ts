import { type Address, WORD_BYTES } from '../../../heap/address';
import type { Host } from '../../../machine/host';
import { protocol, type Steps } from '../../../machine/steps';
import type { ForwardingWord, Halves } from './forwarding-word';
import type { Layout } from './layout';

// Address-based hashing, with the states of Jikes RVM's JavaHeader. mmtk-core leaves hashing to the VM.
const UNHASHED = 0b00;
const HASHED = 0b01;
export const HASHED_AND_MOVED = 0b11;
const HASH_STATE_MASK = 0b11;

const HASH = protocol(
  'hash',
  { file: 'rvm/src/org/jikesrvm/objectmodel/JavaHeader.java', symbol: 'getObjectHashCode' },
  {
    load: ['load', "load the header's hash state"],
    set: ['cas', 'if it is 00, compare and swap it to 01, and start over'],
    answer: ['local', 'for 01 the hash comes from the address; for 11 it is in the word after the object'],
  },
);

export class Hashes {
  private readonly u8: Uint8Array;
  private readonly offset: number;
  /** Where the hash state lies in the forwarding word, or undefined if it is in another word. */
  private readonly bitInForwardingWord: number | undefined;

  constructor(
    private readonly host: Host,
    { hashByte, forwardingWord }: Layout,
    private readonly forwarding: ForwardingWord,
  ) {
    this.u8 = host.memory.u8;
    this.offset = hashByte;
    this.bitInForwardingWord = hashByte >> 3 === forwardingWord >> 3 ? 8 * (hashByte - forwardingWord) : undefined;
  }

  stateOf(object: Address): number {
    return this.u8[object + this.offset] & HASH_STATE_MASK;
  }

  *hash(object: Address): Steps<number> {
    for (;;) {
      yield HASH.load.at(object + this.offset);
      const state = this.stateOf(object);
      if (state === HASHED) return addressHash(object);
      if (state === HASHED_AND_MOVED) return this.host.memory.i32[(object + this.host.objects.bytesOf(object)) >> 2];
      yield* this.tryToSetHashed(object);
    }
  }

  private *tryToSetHashed(object: Address): Steps {
    const { forwarding, bitInForwardingWord: bit } = this;
    if (bit === undefined) {
      yield HASH.set.at(object + this.offset);
      this.u8[object + this.offset] |= HASHED;
      return;
    }
    const old: Halves = [forwarding.readForwardingWord(object, 0), forwarding.readForwardingWord(object, 1)];
    const hashed: Halves = [...old];
    hashed[bit >> 5] |= HASHED << (bit & 31);
    yield* forwarding.compareExchangeForwardingWord(object, old, hashed, HASH.set);
  }

  /** `bytes` is the size of the object's shape. */
  bytesWhenCopied(object: Address, bytes: number): number {
    return this.stateOf(object) === UNHASHED ? bytes : bytes + WORD_BYTES;
  }

  /** Copies the object, and at its first move since it was hashed, keeps the hash in a word after it. */
  copy(object: Address, copy: Address, bytes: number): void {
    const state = this.stateOf(object);
    this.host.moves.copy(object, copy, state === HASHED_AND_MOVED ? bytes + WORD_BYTES : bytes);
    if (state !== HASHED) return;
    this.host.memory.storeWord(copy + bytes, addressHash(object), 0);
    this.u8[copy + this.offset] |= HASHED_AND_MOVED;
  }
}

function addressHash(object: Address): number {
  return object >> 3;
}
