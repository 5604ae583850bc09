import { ByteWindow } from '../byte-window';
import { DumpError, type DumpInput } from '../reader';
import { decodeString, StringTable } from './string-table';
import { afterSpace, Byte, closingQuote, type Run, takeHexString, takeNumbers, takeStrings } from './tokens';

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const ROWS_IN_BATCH = 2048;
const STRINGS_IN_PAGE = 16384;
const MAX_STRING_BYTES = 2 ** 27;
const MAX_SMALL_VALUE_BYTES = 2 ** 20;
/** More than any number or literal takes. */
const WORD_BYTES = 32;

/** By byte, 1 for those that numbers, literals and the punctuation between them are made of. */
const IS_PLAIN = new Uint8Array(256);
for (const letter of '0123456789+-.eE,: \t\r\ntruefalsn') IS_PLAIN[letter.charCodeAt(0)] = 1;

/** Gets whole rows: the first `count` of `values`, which are valid only during the call. */
type RowSink = (values: Float64Array, count: number) => void;

/**
 * Reads a JSON object of any size, one member at a time:
 *
 *     for await (const key of json.members()) if (key === 'names') names = await json.strings();
 *
 * A member's value that the loop does not read is skipped.
 */
export class JsonScanner {
  private readonly window: ByteWindow;
  /** Where the scanner is, for messages. */
  private place = 'before its first key';

  constructor(input: DumpInput) {
    this.window = new ByteWindow(input);
  }

  get offset(): number {
    return this.window.offset;
  }

  async *members(): AsyncGenerator<string> {
    const { window } = this;
    try {
      await this.ensure(BYTE_ORDER_MARK.length);
      if (BYTE_ORDER_MARK.every((byte, index) => window.bytes[index] === byte)) window.at = BYTE_ORDER_MARK.length;
      for (let more = await this.open(Byte.OpenBrace, Byte.CloseBrace); more; more = await this.next(Byte.CloseBrace)) {
        const key = decodeString(await this.string());
        this.place = `inside ${JSON.stringify(key.slice(0, 40))}`;
        await this.expect(Byte.Colon);
        await this.peek();
        const start = window.offset;
        yield key;
        if (window.offset === start) await this.skip();
        this.place = `after ${JSON.stringify(key.slice(0, 40))}`;
      }
      do window.at = afterSpace(window.bytes, window.at);
      while (window.at === window.end && (await window.extend()));
      if (window.at < window.end) throw new DumpError('the file goes on after the end of its JSON', window.offset);
    } finally {
      await window.close();
    }
  }

  /** Any value of up to a megabyte. */
  async smallValue(): Promise<unknown> {
    const start = this.offset;
    const decoder = new TextDecoder();
    let text = '';
    await this.skip((part) => {
      text += decoder.decode(part, { stream: true });
      if (text.length > MAX_SMALL_VALUE_BYTES) throw new DumpError(`the value ${this.place} is far too long`, start);
    });
    try {
      return JSON.parse(text);
    } catch {
      throw new DumpError(`the value ${this.place} is not valid JSON`, start);
    }
  }

  /** An array of whole numbers, `width` to a row. With `hexStrings`, a string such as "0x7f3a" is a number too. */
  async rows(width: number, sink: RowSink, { hexStrings = false } = {}): Promise<void> {
    const { window } = this;
    const values = new Float64Array(width * ROWS_IN_BATCH);
    const run: Run = { at: 0, count: 0 };
    const flushIfFull = (): boolean => {
      if (run.count < values.length) return false;
      sink(values, run.count);
      run.count = 0;
      return true;
    };
    let more = await this.open(Byte.OpenBracket, Byte.CloseBracket);
    for (; more; more = await this.next(Byte.CloseBracket)) {
      run.at = window.at;
      do takeNumbers(window.bytes, run, values);
      while (flushIfFull() || (hexStrings && takeHexString(window.bytes, run, values)));
      // What stopped the loop is the last element, one that the window's end cuts, or a fault.
      window.at = run.at;
      values[run.count++] = await this.number(hexStrings);
    }
    if (run.count % width !== 0) {
      throw new DumpError(`the numbers ${this.place} do not make whole rows of ${width}`, this.offset - 1);
    }
    sink(values, run.count);
  }

  /** An array of strings. */
  async strings(): Promise<StringTable> {
    const { window } = this;
    const table = new StringTable();
    const bounds = new Uint32Array(2 * STRINGS_IN_PAGE);
    let more = await this.open(Byte.OpenBracket, Byte.CloseBracket);
    for (; more; more = await this.next(Byte.CloseBracket)) {
      const run: Run = { at: window.at, count: 0 };
      takeStrings(window.bytes, run, bounds);
      if (run.count > 0) table.addPage(window.bytes.slice(window.at, run.at), bounds.slice(0, run.count));
      window.at = run.at;
      const last = await this.string();
      table.addPage(last.slice(), Uint32Array.of(0, last.length));
    }
    return table;
  }

  /** Passes over a value. It checks strings, and that brackets balance, but not the grammar between them. */
  private async skip(keep?: (part: Uint8Array) => void): Promise<void> {
    const { window } = this;
    const first = await this.peek();
    if (first !== Byte.Quote && first !== Byte.OpenBrace && first !== Byte.OpenBracket) {
      const word = await this.word(/^(-?\d[\d.eE+-]*|true|false|null)/, 'a value');
      keep?.(window.bytes.subarray(window.at - word.length, window.at));
      return;
    }
    let depth = 0;
    do {
      const { bytes, at: start } = window;
      let at = start;
      while (IS_PLAIN[bytes[at]]) at++;
      keep?.(bytes.subarray(start, at));
      window.at = at;
      const byte = bytes[at];
      if (at === window.end) await window.extendOrFail(this.place);
      else if (byte === Byte.Quote) {
        // Waiting is slow, and is needed only if the string is cut by the window's end, or is faulty.
        const close = closingQuote(bytes, at + 1);
        const length = close < 0 ? (await this.string()).length : close - at - 1;
        if (close >= 0) window.at = close + 1;
        keep?.(window.bytes.subarray(window.at - length - 2, window.at));
      } else {
        if (byte === Byte.OpenBrace || byte === Byte.OpenBracket) depth++;
        else if (byte === Byte.CloseBrace || byte === Byte.CloseBracket) depth--;
        else throw this.unexpected('a value');
        keep?.(bytes.subarray(at, at + 1));
        window.at++;
      }
    } while (depth > 0);
  }

  private async number(hexStrings: boolean): Promise<number> {
    const pattern = hexStrings ? /^(\d{1,20}(?![\d.eE])|"0x[\da-fA-F]{1,16}")/ : /^\d{1,20}(?![\d.eE])/;
    const word = await this.word(pattern, 'a whole number');
    const value = Number(word.replaceAll('"', ''));
    if (word[0] === '"' && !Number.isSafeInteger(value)) {
      throw new DumpError(`${word} ${this.place} has more than 53 bits`, this.offset - word.length);
    }
    return value;
  }

  private async word(pattern: RegExp, expected: string): Promise<string> {
    const { window } = this;
    await this.peek();
    await this.ensure(WORD_BYTES);
    const text = String.fromCharCode(...window.bytes.subarray(window.at, Math.min(window.at + WORD_BYTES, window.end)));
    const word = pattern.exec(text)?.[0];
    if (word === undefined) {
      if (text.length < WORD_BYTES && /^[\w"-]*$/.test(text)) await window.extendOrFail(this.place);
      throw this.unexpected(expected);
    }
    window.at += word.length;
    return word;
  }

  /** The bytes between the quotes, valid until the window moves. */
  private async string(): Promise<Uint8Array> {
    const { window } = this;
    if ((await this.peek()) !== Byte.Quote) throw this.unexpected('a string');
    for (;;) {
      const close = closingQuote(window.bytes, window.at + 1);
      if (close >= 0) {
        const inside = window.bytes.subarray(window.at + 1, close);
        window.at = close + 1;
        return inside;
      }
      if (~close < window.end) {
        window.at = ~close;
        throw this.unexpected('the rest of a string');
      }
      if (window.end - window.at > MAX_STRING_BYTES) {
        throw new DumpError(`a string ${this.place} is longer than ${MAX_STRING_BYTES / 2 ** 20} MB`, this.offset);
      }
      await window.extendOrFail(this.place);
    }
  }

  /** Enters an array or an object. False if it is empty, and so already left. */
  private async open(opener: Byte, closer: Byte): Promise<boolean> {
    await this.expect(opener);
    if ((await this.peek()) !== closer) return true;
    this.window.at++;
    return false;
  }

  /** True after a comma, and false after `closer`. */
  private async next(closer: Byte): Promise<boolean> {
    const byte = await this.peek();
    if (byte !== Byte.Comma && byte !== closer) throw this.unexpected(`"," or "${String.fromCharCode(closer)}"`);
    this.window.at++;
    return byte === Byte.Comma;
  }

  private async expect(byte: Byte): Promise<void> {
    if ((await this.peek()) !== byte) throw this.unexpected(`"${String.fromCharCode(byte)}"`);
    this.window.at++;
  }

  /** Moves to the next byte that is not white space. */
  private async peek(): Promise<number> {
    const { window } = this;
    while ((window.at = afterSpace(window.bytes, window.at)) === window.end) await window.extendOrFail(this.place);
    return window.bytes[window.at];
  }

  /** Brings `count` bytes into the window, or all that are left. */
  private async ensure(count: number): Promise<void> {
    const { window } = this;
    while (window.end - window.at < count && (await window.extend()));
  }

  private unexpected(expected: string): DumpError {
    const { bytes, at, end } = this.window;
    const text = /^[!-~]+/.exec(String.fromCharCode(...bytes.subarray(at, Math.min(at + 12, end))))?.[0];
    const found = text?.split(/(?<=.)[,\]}]/)[0] ?? `the byte 0x${bytes[at].toString(16).padStart(2, '0')}`;
    return new DumpError(`expected ${expected} ${this.place}, but found ${found}`, this.offset);
  }
}
