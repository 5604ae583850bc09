import { type Address, hex, NULL } from '../../../heap/address';
import type { Memory } from '../../../heap/memory';
import { violation } from '../../../machine/failure';
import type { Host } from '../../../machine/host';
import type { Step, Steps } from '../../../machine/steps';
import type { Clue, Invariant } from '../../invariant';
import { FORWARDED_STATE_BEFORE_POINTER } from './faults';
import {
  BEING_FORWARDED,
  FORWARDED,
  FORWARDING_MASK,
  NOT_FORWARDED,
  stateIsBeingForwarded,
  stateIsForwardedOrBeingForwarded,
} from './forwarding-state';
import { ATTEMPT, CLEAR, FORWARD, SPIN } from './forwarding-steps';
import type { GcByte } from './gc-byte';
import type { Layout } from './layout';

export interface CopyContext {
  /** A whole copy in to-space that no other thread knows of, or NULL if there is no room. */
  copy(object: Address): Steps<Address>;
}

export const LOSER_GETS_ADDRESS: Invariant = {
  name: 'loser-gets-address',
  statement: "a worker that loses the race for an object gets the winner's address for it, moved or not",
};

/** The tri-state protocol. Invariant: an object gets one copy, and every thread that traces it gets that address. */
export class ForwardingWord {
  private readonly memory: Memory;
  /** The forwarding bits' place in each half of the forwarding word; both are 0 if the bits lie elsewhere. */
  private readonly lowTag: number;
  private readonly highTag: number;
  private readonly setsStateFirst: boolean;

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
    private readonly gcByte: GcByte,
  ) {
    this.memory = host.memory;
    const tag = layout.unifiedShift === undefined ? 0n : BigInt(FORWARDED) << BigInt(layout.unifiedShift);
    this.lowTag = Number(BigInt.asUintN(32, tag));
    this.highTag = Number(tag >> 32n);
    this.setsStateFirst = host.hasFault(FORWARDED_STATE_BEFORE_POINTER);
  }

  /** Gives the GC byte as it was, so bits of 00 mean that the caller has won, and must forward the object. */
  *attemptToForward(object: Address): Steps<number> {
    const { gcByte, host } = this;
    yield ATTEMPT.load.at(gcByte.addressOf(object));
    let old = gcByte.read(object);
    if (stateIsBeingForwarded(old)) host.moves.lostRace(object, ATTEMPT.load);
    while (!stateIsForwardedOrBeingForwarded(old)) {
      if (yield* gcByte.compareExchange(object, old, old | BEING_FORWARDED, ATTEMPT.claim)) break;
      host.events.emit({ kind: 'own', name: 'cas-retry', cell: object, step: ATTEMPT.claim });
      yield ATTEMPT.retry.at(gcByte.addressOf(object));
      old = gcByte.read(object);
      if (stateIsForwardedOrBeingForwarded(old)) host.moves.lostRace(object, ATTEMPT.retry);
    }
    return old;
  }

  /** `mayStay` is whether a winner may leave the object where it is. */
  *spinAndGetForwardedObject(object: Address, seen: number, mayStay = true): Steps<Address> {
    const byte = stateIsBeingForwarded(seen) ? yield* this.spin(object) : seen;
    const state = byte & FORWARDING_MASK;
    if (state === FORWARDED) {
      yield SPIN.read.at(this.wordAddress(object));
      return this.forwardingPointer(object);
    }
    // The winner has left the object in place. Until May 2022, upstream panicked here.
    if (state === NOT_FORWARDED && mayStay) return object;
    if (state === NOT_FORWARDED) {
      const detail = `the winner has left ${hex(object)} in place, and the loser panics at the bits 00`;
      throw violation(LOSER_GETS_ADDRESS, detail, { objects: [object], clues: [this.changeOfBits(object)] });
    }
    const word = this.memory.word(this.wordAddress(object)).toString(16);
    const detail = `${hex(object)} has the bits 01, with GC byte ${hex(byte)} and forwarding word 0x${word}`;
    throw violation('forwarding bits are 00, 10 or 11', detail, object);
  }

  private *spin(object: Address): Steps<number> {
    const { gcByte, host } = this;
    host.moves.spins(object);
    host.events.emit({ kind: 'own', name: 'spin', cell: object, step: SPIN.wait });
    for (;;) {
      yield SPIN.wait.at(gcByte.addressOf(object));
      const byte = gcByte.read(object);
      if (!stateIsBeingForwarded(byte)) return byte;
    }
  }

  /** For the winner. With no room for a copy it gives up its claim, and returns the object itself. */
  *forwardObject(object: Address, context: CopyContext): Steps<Address> {
    const copy = yield* context.copy(object);
    if (copy === NULL) {
      yield* this.clearForwardingBits(object);
      return object;
    }
    yield* this.setForwardingPointer(object, copy);
    return copy;
  }

  *setForwardingPointer(object: Address, copy: Address): Steps {
    const { moves } = this.host;
    if (this.layout.unifiedShift !== undefined) {
      yield* this.writeForwardingWord(object, copy | this.lowTag, this.highTag, FORWARD.unified);
      return moves.publish(object, copy, FORWARD.unified);
    }
    // The pointer goes first: a thread that sees 11 reads the word at once.
    if (this.setsStateFirst) yield* this.gcByte.writeState(object, FORWARDED, FORWARD.state);
    yield* this.writeForwardingWord(object, copy, 0, FORWARD.pointer);
    moves.handOver(object, copy);
    if (!this.setsStateFirst) yield* this.gcByte.writeState(object, FORWARDED, FORWARD.state);
    moves.publish(object, copy, FORWARD.state);
  }

  *clearForwardingBits(object: Address): Steps {
    const { gcByte } = this;
    for (;;) {
      yield CLEAR.load.at(gcByte.addressOf(object));
      const old = gcByte.read(object);
      if (yield* gcByte.compareExchange(object, old, old & ~FORWARDING_MASK, CLEAR.clear)) return;
    }
  }

  isForwarded(object: Address): boolean {
    return (this.gcByte.read(object) & FORWARDING_MASK) === FORWARDED;
  }

  isForwardedOrBeingForwarded(object: Address): boolean {
    return stateIsForwardedOrBeingForwarded(this.gcByte.read(object));
  }

  /** Only for a forwarded object. Addresses fit the low half, so a tag in the high half needs no removing. */
  forwardingPointer(object: Address): Address {
    return this.readForwardingWord(object, 0) & ~this.lowTag;
  }

  /** For an invariant: the last step that changed the object's forwarding bits. */
  changeOfBits(object: Address): Clue {
    const byte = this.gcByte.addressOf(object);
    return { kind: 'word', address: byte & ~3, mask: 0b11 << (8 * (byte & 3) + this.gcByte.shiftOf(object)) };
  }

  wordAddress(object: Address): Address {
    return object + this.layout.forwardingWord;
  }

  /** Half 0 is the low 32 bits. Both halves, read with no step between, are one atomic load. */
  readForwardingWord(object: Address, half: number): number {
    return this.memory.i32[(this.wordAddress(object) >> 2) + half];
  }

  private *writeForwardingWord(object: Address, low: number, high: number, step: Step): Steps {
    yield step.at(this.wordAddress(object));
    this.memory.storeWord(this.wordAddress(object), low, high);
  }

  *compareExchangeForwardingWord(object: Address, old: Halves, value: Halves, step: Step): Steps<boolean> {
    yield step.at(this.wordAddress(object));
    if (old.some((half, index) => half !== this.readForwardingWord(object, index))) return false;
    this.memory.storeWord(this.wordAddress(object), value[0], value[1]);
    return true;
  }

  /** A smaller object would have its forwarding pointer written over its neighbour. Upstream checks in debug builds only. */
  checkAllocSize(bytes: number): void {
    if (bytes >= this.layout.minimumBytes) return;
    const detail = `${bytes} bytes were asked for, and this layout needs ${this.layout.minimumBytes}`;
    throw violation('an object has room for its forwarding word', detail);
  }
}

export type Halves = [low: number, high: number];
