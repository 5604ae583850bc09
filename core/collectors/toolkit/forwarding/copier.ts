import type { BitField } from '../../../../protocol/heap';
import { type Address, hex, NULL, WORD_BYTES } from '../../../heap/address';
import type { IntList } from '../../../heap/int-list';
import type { Host } from '../../../machine/host';
import type { EventKind } from '../../../machine/events';
import type { Steps } from '../../../machine/steps';
import type { HeaderWord } from '../../collector';
import type { TraceProgress } from '../cycle/parallel-collector';
import type { Probe, Reason } from '../view/reason';
import { BEING_FORWARDED, FORWARDING_MASK, stateBits } from './forwarding-state';
import { FORWARD } from './forwarding-steps';
import { type CopyContext, ForwardingWord, LOSER_GETS_ADDRESS } from './forwarding-word';
import { type GcByte, HeaderGcByte } from './gc-byte';
import { HASHED_AND_MOVED, Hashes } from './hashes';
import { headerFields, headerWordsOf } from './header-words';
import { type Layout, layoutFor, objectModelFor } from './layout';
import { claimedReason, FROM_SPACE } from './reasons';
import { pointerField } from './word-layouts';

const LOW_BYTE = layoutFor(0);
/** The allocators of the copies, as the location of a step. */
const TO_SPACE = -4;

/** Room for the copy of `object`, or NULL. `copyBytes` includes a hash word, and `bytes` does not. */
export type Room = (object: Address, bytes: number, copyBytes: number) => Address;

/** All that moving objects by MMTk's forwarding protocol takes: the header, the word, hashes, and their views. */
export class Copier {
  /** For the collector's definition: a header of one word, whose low byte has the forwarding bits. */
  static readonly objectModel = objectModelFor(LOW_BYTE);
  /** For the collector's definition. */
  static readonly events: readonly EventKind[] = [
    { name: 'cas-retry', description: "A worker's CAS on an object's forwarding bits has failed" },
    { name: 'spin', description: 'A worker starts to wait while another copies an object' },
  ];
  /** For the definition of a collector whose winners may leave objects in place. */
  static readonly invariants = [LOSER_GETS_ADDRESS];

  readonly word: ForwardingWord;
  readonly hashes: Hashes;
  /** For `Collector.headerWords`. */
  readonly headerWords: readonly HeaderWord[];

  constructor(
    private readonly host: Host,
    private readonly layout: Layout = LOW_BYTE,
    private readonly gcByte: GcByte = new HeaderGcByte(host.memory, layout.gcByte!),
  ) {
    this.word = new ForwardingWord(host, layout, gcByte);
    this.hashes = new Hashes(host, layout, this.word);
    this.headerWords = headerWordsOf(host.memory, layout, gcByte);
  }

  /** One for each worker. Its copies are pushed on `toScan`. */
  context(toScan: IntList, room: Room): CopyContext {
    return new Copying(this.host, this, toScan, room);
  }

  /** The copy, if the object has been forwarded. */
  current(object: Address): Address {
    return this.word.isForwarded(object) ? this.word.forwardingPointer(object) : object;
  }

  /** The room that an object takes where it is, with its hash word. It must not have been forwarded. */
  bytesInPlace(object: Address): number {
    return this.host.objects.bytesOf(object) + (this.hashes.stateOf(object) === HASHED_AND_MOVED ? WORD_BYTES : 0);
  }

  /** The verdict on an object that a worker has claimed or forwarded; undefined for any other. */
  decideClaimed(object: Address, probe?: Probe): Reason | undefined {
    const { word } = this;
    const isClaimed = word.isForwardedOrBeingForwarded(object);
    probe?.('Is it forwarded or being forwarded?', isClaimed, this.bitsOf(object));
    if (!isClaimed) return undefined;
    const isForwarded = word.isForwarded(object);
    probe?.('Is it forwarded?', isForwarded, this.bitsOf(object));
    if (isForwarded) return claimedReason.forwarded(probe && word.forwardingPointer(object));
    return (this.gcByte.read(object) & FORWARDING_MASK) === BEING_FORWARDED
      ? claimedReason.busy
      : claimedReason.invalid;
  }

  /** The verdict on an object in a space that is being emptied. */
  decideInFromSpace(object: Address, trace: TraceProgress, probe?: Probe): Reason {
    return this.decideClaimed(object, probe) ?? (trace.isTraceComplete(probe) ? FROM_SPACE.missed : FROM_SPACE.waiting);
  }

  /** For `HeapDescription.decode`: the header, a forwarding pointer and a hash. */
  decode(cell: Address, offset: number, bytes: number): BitField[] | undefined {
    const { layout, host, word: forwarding } = this;
    if (!host.holdsObject(cell)) return [];
    const word = host.memory.word(cell + offset);
    const isForwarded = forwarding.isForwarded(cell);
    if (isForwarded && offset === layout.forwardingWord) {
      const fields = offset < layout.headerBytes ? headerFields(layout, offset, word) : [pointerField(word, 0, 64)];
      const target = hex(forwarding.forwardingPointer(cell));
      return fields.map((field) => (field.name === 'forwarding pointer' ? { ...field, target } : field));
    }
    if (offset < layout.headerBytes) return headerFields(layout, offset, word);
    // The object's slots are read from its copy, so they do not describe these bytes.
    if (isForwarded) return [{ name: 'stale data', low: 0, width: 64, meaning: 'never read again' }];
    const isLastWord = offset + WORD_BYTES === bytes;
    if (isLastWord && this.hashes.stateOf(cell) === HASHED_AND_MOVED && offset === host.objects.bytesOf(cell))
      return [{ name: 'hash', low: 0, width: 32, meaning: `${word}, from the address at which it was first hashed` }];
    return undefined;
  }

  private bitsOf(object: Address): string {
    return `forwarding bits ${stateBits(this.gcByte.read(object))}`;
  }
}

class Copying implements CopyContext {
  constructor(
    private readonly host: Host,
    private readonly copier: Copier,
    private readonly toScan: IntList,
    private readonly room: Room,
  ) {}

  *copy(object: Address): Steps<Address> {
    const { hashes, word } = this.copier;
    yield FORWARD.allocate.at(TO_SPACE);
    const bytes = this.host.objects.bytesOf(object);
    const copy = this.room(object, bytes, hashes.bytesWhenCopied(object, bytes));
    if (copy === NULL) return NULL;
    yield FORWARD.copy.at(copy);
    hashes.copy(object, copy, bytes);
    // The copy has inherited the claim, or with a side table whatever bits its address last had.
    yield* word.clearForwardingBits(copy);
    this.toScan.push(copy);
    return copy;
  }
}
