import type { Address } from '../../heap/address';
import type { Memory } from '../../heap/memory';
import { protocol, type Steps } from '../../machine/steps';
import type { Forwarding } from './forwarding';
import { EXPANDED, HASH_SHIFT, HASHED, isHashedNotExpanded } from './mark-word';

const HASH = protocol(
  'identity hash',
  { file: 'src/hotspot/share/runtime/synchronizer.cpp', symbol: 'ObjectSynchronizer::FastHashCode' },
  {
    load: ['load', 'load the mark word; if it, or the hidden field that it announces, holds a hash, return that'],
    install: [
      'cas',
      'compute the hash from the address; CAS it into an ordinary header, or "hashed" into a compact one',
    ],
  },
);

const LOW_HASH_BITS = 32 - HASH_SHIFT;

/** 31 bits, and never 0, which in an ordinary header means no hash. */
function hashOfAddress(object: Address): number {
  return Math.imul(object >> 3, 0x9e3779b1) & 0x7fffffff;
}

/** Keeps an object's hash through moves: in an ordinary header, or in a field that a compact object gains. */
export class IdentityHashes {
  constructor(
    private readonly memory: Memory,
    private readonly forwarding: Forwarding,
  ) {}

  /** Rivals install the same bits, so it does not matter whose CAS succeeds. */
  *hash(object: Address): Steps<number> {
    const { i32 } = this.memory;
    yield HASH.load.at(object);
    const stored = this.stored(object);
    if (stored !== 0) return stored;
    const hash = hashOfAddress(object);
    yield HASH.install.at(object);
    if (this.forwarding.compact) i32[object >> 2] |= HASHED;
    else this.memory.storeWord(object, i32[object >> 2] | (hash << HASH_SHIFT), hash >>> LOW_HASH_BITS);
    return hash;
  }

  /** 0 if the object, which must not be forwarded, stores none. */
  stored(object: Address): number {
    const { i32 } = this.memory;
    const mark = i32[object >> 2];
    if (!this.forwarding.compact) return (mark >>> HASH_SHIFT) | (i32[(object >> 2) + 1] << LOW_HASH_BITS);
    return (mark & EXPANDED) === 0 ? 0 : i32[this.hiddenField(object) >> 2];
  }

  /** A hash that was computed from the old address must be stored before anyone can see the object at the new one. */
  preserve(from: Address, to: Address): void {
    const { i32 } = this.memory;
    if (!this.forwarding.compact || !isHashedNotExpanded(i32[to >> 2])) return;
    i32[to >> 2] |= EXPANDED;
    const field = this.hiddenField(to);
    this.memory.zero(field, to + this.forwarding.size(to));
    i32[field >> 2] = hashOfAddress(from);
  }

  private hiddenField(object: Address): Address {
    return object + this.forwarding.hashOffset(this.forwarding.klass(object));
  }
}
