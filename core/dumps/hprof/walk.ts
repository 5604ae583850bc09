import { formatCount } from '../../../protocol/format';
import { ByteWindow } from '../byte-window';
import { DumpError, type DumpInput, type Pass } from '../reader';
import { hex, ItemTag, RecordTag, ROOTS, valueSizes, ValueType } from './format';

const MAGIC_BYTES = 'JAVA PROFILE 1.0.2\0'.length;
/** After the magic come the size of an id, and a time. */
const HEADER_BYTES = MAGIC_BYTES + 4 + 8;
/** A tag, a time and a length. */
const RECORD_HEAD_BYTES = 9;
/** An instance, or a record outside the heap dump, is read in one piece. No JVM writes one near this size. */
const MAX_PIECE_BYTES = 2 ** 26;
/** So much of a primitive array is shown to a visitor. */
export const ARRAY_START_BYTES = 2048;

/** Each `at` is a place in the walk's window, and what is there is valid only during the call. */
export interface Visitor {
  /** A symbol, a class's name, a frame or a stack trace. */
  record?(tag: RecordTag, at: number, length: number): void;
  root?(tag: ItemTag, at: number): void;
  class?(record: ClassRecord): void;
  /** `at` is the place of its id, as for arrays. */
  instance?(at: number, classAt: number, valuesAt: number, length: number): void;
  /** Calls of `elements` follow, as many as it takes. */
  objectArray?(at: number, classAt: number, length: number): void;
  elements?(at: number, count: number): void;
  primitiveArray?(at: number, type: ValueType, length: number, valuesAt: number): void;
}

export interface Field {
  /** The id of a symbol. */
  readonly name: bigint;
  readonly type: ValueType;
}

export interface ClassRecord {
  readonly offset: number;
  readonly id: bigint;
  readonly superclass: bigint;
  readonly loader: bigint;
  readonly signers: bigint;
  readonly protectionDomain: bigint;
  /** The objects in its constant pool. HotSpot gives them as an invented static field instead. */
  readonly constants: readonly bigint[];
  readonly statics: readonly (Field & { readonly value: bigint })[];
  /** Without those that it inherits. */
  readonly fields: readonly Field[];
}

const SHOWN_RECORDS = [RecordTag.Symbol, RecordTag.LoadClass, RecordTag.Frame, RecordTag.Trace];

/** One pass through a file. It checks the framing, and holds only a window of the bytes. */
export class Walk {
  idSize = 0;
  view = new DataView(new ArrayBuffer(0));
  private sizes = valueSizes(0);
  private readonly window: ByteWindow;
  /** The bytes still to come of the array that was last begun, and whether they are ids. */
  private rest = 0;
  private restIsIds = false;

  constructor(
    private readonly input: DumpInput,
    pass: Pass,
  ) {
    this.window = new ByteWindow(input, pass);
  }

  /** In the file, of what the visitor is being shown. */
  get offset(): number {
    return this.window.offset;
  }

  get bytes(): Uint8Array {
    return this.window.bytes;
  }

  low(at: number): number {
    return this.view.getUint32(at + this.idSize - 4);
  }

  high(at: number): number {
    return this.idSize === 8 ? this.view.getUint32(at) : 0;
  }

  /** Too slow for what there is one of for each object. */
  id(at: number): bigint {
    return this.value(at, this.idSize);
  }

  async run(visitor: Visitor): Promise<void> {
    try {
      await this.header();
      await this.records(visitor);
    } finally {
      await this.window.close();
    }
  }

  private async header(): Promise<void> {
    await this.need(HEADER_BYTES, 'inside its header');
    const version = String.fromCharCode(...this.bytes.subarray('JAVA PROFILE '.length, MAGIC_BYTES));
    if (version === '1.0.3\0') throw new DumpError('this is Android’s kind of HPROF; convert it with hprof-conv', 0);
    if (version !== '1.0.1\0' && version !== '1.0.2\0') {
      throw new DumpError('the HPROF version is neither 1.0.1 nor 1.0.2', 0);
    }
    this.idSize = this.view.getUint32(MAGIC_BYTES);
    if (this.idSize !== 4 && this.idSize !== 8) {
      throw new DumpError(`the header says that ids take ${this.idSize} bytes, and not 4 or 8`, MAGIC_BYTES);
    }
    this.sizes = valueSizes(this.idSize);
    this.window.at = HEADER_BYTES;
  }

  private async records(visitor: Visitor): Promise<void> {
    const { window } = this;
    let state: 'before' | 'in segments' | 'after' = 'before';
    while (window.at < window.end || (await this.extend())) {
      if (window.end - window.at < RECORD_HEAD_BYTES) await this.need(RECORD_HEAD_BYTES, 'inside the head of a record');
      const tag: RecordTag = window.bytes[window.at];
      const length = this.view.getUint32(window.at + 5);
      const end = this.offset + RECORD_HEAD_BYTES + length;
      if (end > this.input.maxBytes) {
        const claim = `a record claims ${formatCount(length)} bytes`;
        throw new DumpError(`the file is cut short or damaged: ${claim}, more than are left`, this.offset);
      }
      if (tag === RecordTag.HeapDump || tag === RecordTag.Segment) {
        if (state === 'after') throw new DumpError('the file has more than one heap dump', this.offset);
        state = tag === RecordTag.Segment ? 'in segments' : 'after';
        window.at += RECORD_HEAD_BYTES;
        for (let wanted; (wanted = this.items(visitor, end)) > 0;) await this.need(wanted, 'inside the heap dump');
        continue;
      }
      if (tag === RecordTag.End && state === 'in segments') state = 'after';
      if (visitor.record && SHOWN_RECORDS.includes(tag)) {
        const size = RECORD_HEAD_BYTES + length;
        if (window.end - window.at < size) await this.need(size, 'inside a record');
        visitor.record(tag, window.at + RECORD_HEAD_BYTES, length);
      }
      while (end - this.offset > window.end - window.at) {
        window.at = window.end;
        await this.need(1, 'inside a record');
      }
      window.at += end - this.offset;
    }
    if (state === 'before')
      throw new DumpError('the file is cut short, or is a profile with no heap dump', this.offset);
    if (state !== 'after') throw new DumpError('the file is cut short: the heap dump has no end record', this.offset);
  }

  /** Goes through a heap dump's items as far as the window does. Gives the bytes that it needs next, or 0 at `end`. */
  private items(visitor: Visitor, end: number): number {
    const { window, idSize } = this;
    for (;;) {
      if (this.rest > 0) {
        const unit = this.restIsIds ? idSize : 1;
        const count = Math.floor(Math.min(this.rest, window.end - window.at) / unit);
        if (this.restIsIds) visitor.elements?.(window.at, count);
        window.at += count * unit;
        this.rest -= count * unit;
        if (this.rest > 0) return unit;
      }
      const left = end - window.offset;
      if (left === 0) return 0;
      const wanted = window.at === window.end ? 1 : this.item(visitor, left);
      if (wanted > 0) return wanted;
    }
  }

  /** Passes one item, or an array's head. If the window lacks some of it, gives a size that it has at least. */
  private item(visitor: Visitor, left: number): number {
    const { window, idSize, view } = this;
    const tag: ItemTag = window.bytes[window.at];
    const at = window.at + 1;
    // An object's id is followed by the number of a stack trace, which HotSpot does not fill in.
    const body = at + idSize + 4;
    let size = body - window.at;
    if (tag === ItemTag.Instance) {
      if (this.lacks((size += idSize + 4), left)) return size;
      const length = view.getUint32(body + idSize);
      if (this.lacks((size += length), left)) return size;
      visitor.instance?.(at, body, body + idSize + 4, length);
    } else if (tag === ItemTag.ObjectArray) {
      if (this.lacks((size += 4 + idSize), left)) return size;
      const length = view.getUint32(body);
      this.checkFits(size + length * idSize, left);
      visitor.objectArray?.(at, body + 4, length);
      this.rest = length * idSize;
      this.restIsIds = true;
    } else if (tag === ItemTag.PrimitiveArray) {
      if (this.lacks((size += 5), left)) return size;
      const length = view.getUint32(body);
      const type: ValueType = window.bytes[body + 4];
      if (type === ValueType.Object) throw new DumpError('a primitive array has the type of objects', this.offset);
      const bytes = length * this.sizeOfValue(body + 4);
      this.checkFits(size + bytes, left);
      const shown = size + Math.min(bytes, ARRAY_START_BYTES);
      if (this.lacks(shown, left)) return shown;
      visitor.primitiveArray?.(at, type, length, body + 5);
      this.rest = bytes;
      this.restIsIds = false;
    } else if (tag === ItemTag.Class) {
      const { size: least, lists } = this.measureClass(left);
      if (this.lacks((size = least), left)) return size;
      visitor.class?.(this.classRecord(lists));
    } else {
      const root = ROOTS.get(tag);
      if (!root) throw new DumpError(`the heap dump has an item of the unknown kind ${hex(tag)}`, this.offset);
      if (this.lacks((size = 1 + root.ids * idSize + root.numbers * 4), left)) return size;
      visitor.root?.(tag, at);
    }
    window.at += size;
    return 0;
  }

  /** A class has three lists: constants, statics and fields. This finds the type of each entry, as far as the window goes. */
  private measureClass(left: number): { size: number; lists: number[][] } {
    const { window, idSize } = this;
    const lists: number[][] = [[], [], []];
    let size = 1 + 7 * idSize + 8;
    for (const [list, types] of lists.entries()) {
      if (this.lacks((size += 2), left)) break;
      for (let count = this.view.getUint16(window.at + size - 2); count > 0; count--) {
        if (this.lacks((size += (list === 0 ? 2 : idSize) + 1), left)) return { size, lists };
        types.push(window.at + size - 1);
        const bytes = this.sizeOfValue(window.at + size - 1);
        if (list < 2) size += bytes;
      }
    }
    return { size, lists };
  }

  private classRecord([constants, statics, fields]: number[][]): ClassRecord {
    const { idSize, bytes, offset } = this;
    const at = this.window.at + 1;
    const [superclass, loader, signers, protectionDomain] = [1, 2, 3, 4].map((nth) => this.id(at + 4 + nth * idSize));
    const fieldAt = (typeAt: number): Field => ({ name: this.id(typeAt - idSize), type: bytes[typeAt] });
    const valueAt = (typeAt: number): bigint => this.value(typeAt + 1, this.sizes[bytes[typeAt]]);
    return {
      ...{ offset, id: this.id(at), superclass, loader, signers, protectionDomain },
      constants: constants.filter((typeAt) => bytes[typeAt] === ValueType.Object).map(valueAt),
      statics: statics.map((typeAt) => ({ ...fieldAt(typeAt), value: valueAt(typeAt) })),
      fields: fields.map(fieldAt),
    };
  }

  private value(at: number, size: number): bigint {
    const { view } = this;
    if (size === 8) return view.getBigUint64(at);
    return BigInt(size === 4 ? view.getUint32(at) : size === 2 ? view.getUint16(at) : view.getUint8(at));
  }

  private sizeOfValue(typeAt: number): number {
    const type = this.window.bytes[typeAt];
    if (this.sizes[type] === 0) {
      throw new DumpError(`a value has the unknown type ${type}`, this.offset + typeAt - this.window.at);
    }
    return this.sizes[type];
  }

  private lacks(size: number, left: number): boolean {
    this.checkFits(size, left);
    return size > this.window.end - this.window.at;
  }

  private checkFits(size: number, left: number): void {
    if (size <= left) return;
    const [claimed, room] = [size, left].map(formatCount);
    throw new DumpError(
      `an item of the heap dump needs ${claimed} bytes, but its record has ${room} left`,
      this.offset,
    );
  }

  private async need(size: number, place: string): Promise<void> {
    const { window } = this;
    if (size > MAX_PIECE_BYTES) {
      throw new DumpError(`a record claims ${formatCount(size)} bytes, too many for its kind`, this.offset);
    }
    while (window.end - window.at < size) await window.extendOrFail(place);
    this.view = new DataView(window.bytes.buffer);
  }

  private async extend(): Promise<boolean> {
    const isLonger = await this.window.extend();
    this.view = new DataView(this.window.bytes.buffer);
    return isLonger;
  }
}
