import { type Address, KB, WORD_BYTES } from './address';
import { depoison, poison } from './poison';
import { type Feed, NO_TAP, type Part } from './store';

const CHUNK_BYTES = 16 * KB;

/** The bytes themselves, or a table with an entry for every word of them. */
interface Plane {
  readonly ints: Int32Array;
  readonly intsPerChunk: number;
  /** By chunk, the copy that was last saved or loaded. A later save shares it if the chunk has not changed. */
  copies: readonly (Int32Array | undefined)[];
}

/** In a plane, a chunk with no copy is all zeros. */
interface SavedMemory {
  readonly committed: Int32Array;
  readonly planes: readonly Plane['copies'][];
}

interface TableKind<Table> {
  new (buffer: ArrayBufferLike): Table;
  readonly BYTES_PER_ELEMENT: number;
}

/** So few are cleared without looking, which is many times faster. */
const FEW_CHUNKS = 64;

/**
 * The simulated address space: little-endian, 64-bit words handled as two 32-bit halves.
 * Invariant: only committed chunks are written, so saving and hashing cost what the heap has used, not its size.
 */
export class Memory implements Part<SavedMemory> {
  readonly u8: Uint8Array;
  readonly i16: Int16Array;
  readonly i32: Int32Array;
  private readonly committed = new Set<number>();
  private readonly planes: Plane[];

  constructor(
    readonly size: number,
    /** Whether references in the heap and the boot image are stored poisoned. */
    readonly poisons: boolean,
    private readonly tap = NO_TAP,
    private readonly isUncounted = false,
  ) {
    const buffer = this.reserve(size);
    this.u8 = tap.wrap(new Uint8Array(buffer));
    this.i16 = tap.wrap(new Int16Array(buffer));
    this.i32 = tap.wrap(new Int32Array(buffer));
    this.planes = [{ ints: new Int32Array(buffer), intsPerChunk: CHUNK_BYTES / 4, copies: [] }];
  }

  /** The most that saving would copy. */
  get bytesInUse(): number {
    return this.committed.size * this.planes.reduce((bytes, { intsPerChunk }) => bytes + 4 * intsPerChunk, 0);
  }

  commit(start: Address, end: Address): void {
    for (let chunk = Math.floor(start / CHUNK_BYTES); chunk * CHUNK_BYTES < end; chunk++) this.committed.add(chunk);
  }

  /** A table indexed by `address >> 3`. It is restored with the bytes, and is no part of the digest. */
  sideTable<Table extends Int32Array | Uint16Array>(create: TableKind<Table>): Table {
    const table = new create(this.reserve((this.size / WORD_BYTES) * create.BYTES_PER_ELEMENT));
    const intsPerChunk = ((CHUNK_BYTES / WORD_BYTES) * table.BYTES_PER_ELEMENT) / 4;
    this.planes.push({ ints: new Int32Array(table.buffer), intsPerChunk, copies: [] });
    return this.tap.wrap(table);
  }

  /** Collectors read and write reference slots through these three alone, and so work with poison as without. */
  loadReference(slot: Address): Address {
    return depoison(this.i32[slot >> 2]);
  }

  /** The high half of a reference slot is zero from allocation on. */
  storeReference(slot: Address, target: Address): void {
    this.i32[slot >> 2] = this.encode(target);
  }

  compareAndSwapReference(slot: Address, expected: Address, target: Address): boolean {
    const swaps = this.i32[slot >> 2] === this.encode(expected);
    if (swaps) this.storeReference(slot, target);
    return swaps;
  }

  /** V8 collects its own heap for every 64 MB of buffers, written or not, unless they can be shared. */
  private reserve(bytes: number): ArrayBufferLike {
    return this.isUncounted ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  }

  private encode(reference: Address): number {
    return this.poisons ? poison(reference) : reference;
  }

  storeWord(address: Address, low: number, high: number): void {
    this.i32[address >> 2] = low;
    this.i32[(address >> 2) + 1] = high;
  }

  /** For display. */
  word(address: Address): bigint {
    return new DataView(this.u8.buffer).getBigUint64(address, true);
  }

  zero(start: Address, end: Address): void {
    const i32 = this.i32;
    // A call to `fill` costs more than clearing a small object by hand.
    if (end - start > 256) i32.fill(0, start >> 2, end >> 2);
    else for (let index = start >> 2; index < end >> 2; index++) i32[index] = 0;
  }

  /** Small ranges may overlap only if `to` is the lower. */
  copy(to: Address, from: Address, bytes: number): void {
    const i32 = this.i32;
    if (bytes > 256) i32.copyWithin(to >> 2, from >> 2, (from + bytes) >> 2);
    else for (let at = to >> 2, source = from >> 2, end = at + (bytes >> 2); at < end;) i32[at++] = i32[source++];
  }

  save(): SavedMemory {
    for (const plane of this.planes) {
      const copies: (Int32Array | undefined)[] = [];
      for (const chunk of this.committed) {
        const [ints, last] = [chunkOf(plane, chunk), plane.copies[chunk]];
        if (last !== undefined && areSame(ints, last)) copies[chunk] = last;
        else copies[chunk] = isZero(ints) ? undefined : ints.slice();
      }
      plane.copies = copies;
    }
    return { committed: Int32Array.from(this.committed), planes: this.planes.map(({ copies }) => copies) };
  }

  load(saved: SavedMemory): void {
    for (const chunk of saved.committed) this.committed.add(chunk);
    const isSmall = this.committed.size <= FEW_CHUNKS;
    this.planes.forEach((plane, index) => {
      const { ints, intsPerChunk } = plane;
      plane.copies = saved.planes[index];
      for (const chunk of this.committed) {
        const [start, copy] = [chunk * intsPerChunk, plane.copies[chunk]];
        if (copy !== undefined) ints.set(copy, start);
        // Pages that were never written stay the system's.
        else if (isSmall || !isZero(chunkOf(plane, chunk))) ints.fill(0, start, start + intsPerChunk);
      }
    });
    this.committed.clear();
    for (const chunk of saved.committed) this.committed.add(chunk);
  }

  digest(feed: Feed): void {
    for (const chunk of this.committed) {
      feed(Int32Array.of(chunk));
      feed(chunkOf(this.planes[0], chunk));
    }
  }
}

function chunkOf({ ints, intsPerChunk }: Plane, chunk: number): Int32Array {
  return ints.subarray(chunk * intsPerChunk, (chunk + 1) * intsPerChunk);
}

/** A chunk's length is a multiple of 8, and eight at a time is three times as fast as one. */
function areSame(a: Int32Array, b: Int32Array): boolean {
  for (let at = 0; at < a.length; at += 8) {
    const low = (a[at] ^ b[at]) | (a[at + 1] ^ b[at + 1]) | (a[at + 2] ^ b[at + 2]) | (a[at + 3] ^ b[at + 3]);
    const high = (a[at + 4] ^ b[at + 4]) | (a[at + 5] ^ b[at + 5]) | (a[at + 6] ^ b[at + 6]) | (a[at + 7] ^ b[at + 7]);
    if ((low | high) !== 0) return false;
  }
  return true;
}

function isZero(a: Int32Array): boolean {
  for (let at = 0; at < a.length; at += 8)
    if ((a[at] | a[at + 1] | a[at + 2] | a[at + 3] | a[at + 4] | a[at + 5] | a[at + 6] | a[at + 7]) !== 0) return false;
  return true;
}
