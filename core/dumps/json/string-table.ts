import { bisect } from '../../heap/bisect';
import type { Strings } from '../dump';

interface Page {
  /** The index of its first string. */
  readonly first: number;
  readonly bytes: Uint8Array;
  /** The start and the end of each string. */
  readonly bounds: Uint32Array;
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Takes what stands between the quotes of a valid JSON string. */
export function decodeString(bytes: Uint8Array): string {
  const text = utf8.decode(bytes);
  return text.includes('\\') ? (JSON.parse(`"${text}"`) as string) : text;
}

/** A JSON array of strings, kept as the file's bytes: most are never looked at. */
export class StringTable implements Strings {
  length = 0;
  private readonly pages: Page[] = [];

  addPage(bytes: Uint8Array, bounds: Uint32Array): void {
    this.pages.push({ first: this.length, bytes, bounds });
    this.length += bounds.length / 2;
  }

  at(index: number): string | undefined {
    if (!(index >= 0 && index < this.length)) return undefined;
    const next = bisect(1, this.pages.length, (page) => this.pages[page].first > index);
    const { first, bytes, bounds } = this.pages[next - 1];
    const entry = 2 * (index - first);
    return decodeString(bytes.subarray(bounds[entry], bounds[entry + 1]));
  }

  /** By string, 1 if `test` holds of its bytes, in which escapes are not yet decoded. */
  mark(test: (bytes: Uint8Array, start: number, end: number) => boolean): Uint8Array {
    const marks = new Uint8Array(this.length);
    for (const { first, bytes, bounds } of this.pages) {
      for (let entry = 0; entry < bounds.length; entry += 2) {
        if (test(bytes, bounds[entry], bounds[entry + 1])) marks[first + (entry >> 1)] = 1;
      }
    }
    return marks;
  }
}
