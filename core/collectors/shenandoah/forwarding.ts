import { type Address, hex, INT_BYTES, NULL, WORD_BYTES } from '../../heap/address';
import type { Shapes } from '../../heap/shapes';
import { type RunFailure, violation } from '../../machine/failure';
import type { Host } from '../../machine/host';
import { protocol, type Steps } from '../../machine/steps';
import {
  decodePointer,
  EXPANDED,
  FWDED_HASH_TRANSITION,
  isForwardedMark,
  isHashedNotExpanded,
  isMarkedMark,
  KLASS_OFFSET,
  KLASS_SHIFT,
  MARKED,
  TAG_MASK,
} from './mark-word';
import { COMPACT_HEADERS } from './options';
import type { Regions } from './regions';
import { shenandoah } from './upstream';

export const UPDATE_FORWARDEE = protocol(
  'install the forwardee',
  shenandoah('shenandoahForwarding.inline.hpp', 'ShenandoahForwarding::try_update_forwardee'),
  {
    load: ['load', 'load the mark word; if it is forwarded, return that forwardee'],
    swap: ['cas', "CAS it, once, to the copy's address | 0b011, or | 0b111 if only the copy has a hash field"],
    lost: ['local', 'if that failed, return the forwardee that the CAS found'],
  },
);

/** The forwardee in the mark word. Each getter is one load; they differ in the checks of upstream's debug build. */
export class Forwarding {
  readonly compact: boolean;
  private readonly i32: Int32Array;
  private readonly shapes: Shapes;

  constructor(
    private readonly host: Host,
    private readonly regions: Regions,
  ) {
    this.compact = host.option(COMPACT_HEADERS);
    this.i32 = host.memory.i32;
    this.shapes = host.objects.shapes;
  }

  markOf(object: Address): number {
    return this.i32[object >> 2];
  }

  /** JVMTI and JFR mark objects with a null pointer, which forwards nothing. */
  getForwardeeRawUnchecked(object: Address): Address {
    const mark = this.markOf(object);
    return isMarkedMark(mark) && decodePointer(mark) !== NULL ? decodePointer(mark) : object;
  }

  getForwardeeRaw(object: Address): Address {
    this.assertInHeap(object);
    return this.getForwardeeRawUnchecked(object);
  }

  getForwardee(object: Address): Address {
    this.assertCorrect(object);
    return this.getForwardeeRawUnchecked(object);
  }

  getForwardeeMutator(object: Address): Address {
    this.assertCorrect(object);
    if (this.host.runningThread < 0) throw broken(object, "is resolved with the mutator's getter by a GC thread");
    const mark = this.markOf(object);
    if (!isMarkedMark(mark)) return object;
    if (decodePointer(mark) === NULL) throw broken(object, 'shows a mutator a null forwardee');
    return decodePointer(mark);
  }

  isForwarded(object: Address): boolean {
    return isForwardedMark(this.markOf(object));
  }

  /** Gives `update`, or the copy of the thread that won. No step follows a CAS that succeeds. */
  *tryUpdateForwardee(object: Address, update: Address): Steps<Address> {
    if (!this.regions.inCollectionSet(object)) throw broken(object, 'is being forwarded, but is not in from-space');
    if (!this.regions.contains(update) || this.regions.inCollectionSet(update))
      throw broken(object, `is being forwarded to ${hex(update)}, which is not in to-space`);

    yield UPDATE_FORWARDEE.load.at(object);
    const old = this.markOf(object);
    if (isForwardedMark(old)) return decodePointer(old);
    const tag = this.compact && isHashedNotExpanded(old) ? FWDED_HASH_TRANSITION : MARKED;

    // One try is enough, since only evacuators write a from-space header while any of them may be copying.
    yield UPDATE_FORWARDEE.swap.at(object);
    const found = this.markOf(object);
    if (found !== old) return decodePointer(found);
    this.host.memory.storeWord(object, update | tag, 0);
    return update;
  }

  /** Forwarding overwrites a compact klass, which must then be read from the copy. */
  klass(object: Address): number {
    return this.klassGivenMark(object, this.markOf(this.compact ? this.getForwardeeRawUnchecked(object) : object));
  }

  /** The extent of the original, not of its copy: this is what keeps from-space walkable. */
  size(object: Address): number {
    const mark = this.markOf(object);
    if (!isForwardedMark(mark)) return this.sizeGivenMark(object, mark);
    const copyMark = this.markOf(this.getForwardeeRawUnchecked(object));
    return this.sizeGivenMark(object, (mark & TAG_MASK) === FWDED_HASH_TRANSITION ? copyMark & ~EXPANDED : copyMark);
  }

  /** The mark must not be a forwarded one, whose address bits would pass for a klass and a hash state. */
  sizeGivenMark(object: Address, mark: number): number {
    const klass = this.klassGivenMark(object, mark);
    const bytes = this.shapes.bytes(klass);
    const grown = this.compact && (mark & EXPANDED) !== 0 && this.hashOffset(klass) === bytes;
    return grown ? bytes + WORD_BYTES : bytes;
  }

  copySizeGivenMark(object: Address, mark: number): number {
    return this.sizeGivenMark(object, this.compact && isHashedNotExpanded(mark) ? mark | EXPANDED : mark);
  }

  /** The hidden hash field follows the last field: in the padding if there is any, or else in a further word. */
  hashOffset(klass: number): number {
    return WORD_BYTES * (1 + this.shapes.references(klass)) + INT_BYTES * this.shapes.ints(klass);
  }

  private klassGivenMark(object: Address, mark: number): number {
    return this.compact ? mark >>> KLASS_SHIFT : this.i32[(object + KLASS_OFFSET) >> 2];
  }

  private assertInHeap(object: Address): void {
    if (!this.regions.contains(object)) throw broken(object, 'is outside the heap');
  }

  private assertCorrect(object: Address): void {
    this.assertInHeap(object);
    const forwardee = this.getForwardeeRawUnchecked(object);
    if (forwardee !== object) {
      const { regions } = this;
      if (!regions.contains(forwardee)) throw broken(object, 'is forwarded out of the heap');
      if (regions.of(forwardee) === regions.of(object)) throw broken(object, 'is forwarded within its own region');
      if (this.getForwardeeRawUnchecked(forwardee) !== forwardee) throw broken(object, 'is forwarded twice over');
    }
    // A null forwardee leaves a compact header no klass to check.
    const hasKlass = !this.compact || forwardee !== object || !this.isForwarded(object);
    if (hasKlass && !this.shapes.isKnown(this.klass(object))) throw broken(object, 'has no valid klass');
  }
}

function broken(object: Address, problem: string): RunFailure {
  return violation("Shenandoah's assertions about forwarding hold", `${hex(object)} ${problem}`, object);
}
