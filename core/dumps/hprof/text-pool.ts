import { Column } from '../column';
import type { Strings } from '../dump';

export enum Encoding {
  Latin1,
  Utf16LittleEndian,
  Utf16BigEndian,
  /** The JVM's own, for names: each UTF-16 unit is encoded by itself. */
  ModifiedUtf8,
}

export const MAX_TEXT_BYTES = 2 ** 16 - 1;
const PAGE_BYTES = 2 ** 20;

/** Texts kept as the file's bytes: most are never looked at. */
export class TextPool implements Strings {
  private readonly pages: Uint8Array[] = [];
  private used = PAGE_BYTES;
  private readonly starts = new Column(Float64Array);
  private readonly sizes = new Column(Uint16Array);
  private readonly encodings = new Column(Uint8Array);

  get length(): number {
    return this.starts.length;
  }

  add(bytes: Uint8Array, at: number, size: number, encoding: Encoding): number {
    if (this.used + size >= PAGE_BYTES) {
      this.pages.push(new Uint8Array(PAGE_BYTES));
      this.used = 0;
    }
    const page = this.pages[this.pages.length - 1];
    this.starts.push((this.pages.length - 1) * PAGE_BYTES + this.used);
    this.sizes.push(size);
    this.encodings.push(encoding);
    for (let offset = 0; offset < size; offset++) page[this.used++] = bytes[at + offset];
    return this.length - 1;
  }

  at(index: number): string | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const start = this.starts.at(index);
    const at = start % PAGE_BYTES;
    const bytes = this.pages[Math.floor(start / PAGE_BYTES)].subarray(at, at + this.sizes.at(index));
    return String.fromCharCode.apply(null, unitsOf(bytes, this.encodings.at(index)) as number[]);
  }
}

/** Not by a TextDecoder, which has no true Latin-1 and no modified UTF-8, and replaces the lone surrogates that Java allows. */
function unitsOf(bytes: Uint8Array, encoding: Encoding): ArrayLike<number> {
  if (encoding === Encoding.Latin1) return bytes;
  const units: number[] = [];
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at++];
    if (encoding === Encoding.Utf16LittleEndian) units.push(first | (bytes[at++] << 8));
    else if (encoding === Encoding.Utf16BigEndian) units.push((first << 8) | bytes[at++]);
    else if (first < 0xc0) units.push(first);
    else if (first < 0xe0) units.push(((first & 0x1f) << 6) | (bytes[at++] & 0x3f));
    else units.push(((first & 0x0f) << 12) | ((bytes[at++] & 0x3f) << 6) | (bytes[at++] & 0x3f));
  }
  return units;
}
