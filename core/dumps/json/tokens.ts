// The scanning loops. Each stops at the zero that follows a ByteWindow's bytes, and so needs no test for the end.

export enum Byte {
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Comma = 44,
  Zero = 48,
  Colon = 58,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  OpenBrace = 123,
  CloseBrace = 125,
}

export function afterSpace(bytes: Uint8Array, at: number): number {
  for (let byte = bytes[at]; byte <= Byte.Space; byte = bytes[++at]) {
    if (byte !== Byte.LineFeed && byte !== Byte.Space && byte !== Byte.Return && byte !== Byte.Tab) break;
  }
  return at;
}

export function isDigit(byte: number): boolean {
  return (byte - Byte.Zero) >>> 0 <= 9;
}

const SHORT_ESCAPES = Array.from('"\\/bfnrt', (letter) => letter.charCodeAt(0));
const LETTER_U = 117;

function hexDigit(byte: number): number {
  if (isDigit(byte)) return byte - Byte.Zero;
  const letter = (byte | 32) - 97;
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

/** From inside a string, its closing quote or else the first byte that cannot belong to it, as a complement (~). */
export function closingQuote(bytes: Uint8Array, at: number): number {
  for (; ; at++) {
    const byte = bytes[at];
    if (byte === Byte.Quote) return at;
    if (byte < Byte.Space) return ~at;
    if (byte !== Byte.Backslash) continue;
    if (bytes[++at] === LETTER_U) {
      for (let digit = 0; digit < 4; digit++) if (hexDigit(bytes[++at]) < 0) return ~at;
    } else if (!SHORT_ESCAPES.includes(bytes[at])) return ~at;
  }
}

/** How far a loop over an array's elements has come. */
export interface Run {
  at: number;
  count: number;
}

/** The scanner refuses a longer number, and these loops leave it to the scanner. */
const [MAX_DIGITS, MAX_HEX_DIGITS] = [20, 16];

/** Takes whole numbers, each with the comma after it, until `values` is full or something else comes. */
export function takeNumbers(bytes: Uint8Array, run: Run, values: Float64Array): void {
  let { at, count } = run;
  while (count < values.length) {
    let next = at;
    let value = bytes[next] - Byte.Zero;
    if (value >>> 0 > 9) {
      next = afterSpace(bytes, next);
      value = bytes[next] - Byte.Zero;
      if (value >>> 0 > 9) break;
    }
    const start = next;
    let digit = bytes[++next] - Byte.Zero;
    for (; digit >>> 0 <= 9; digit = bytes[++next] - Byte.Zero) value = value * 10 + digit;
    if (next - start > MAX_DIGITS) break;
    if (digit !== Byte.Comma - Byte.Zero) {
      next = afterSpace(bytes, next);
      if (bytes[next] !== Byte.Comma) break;
    }
    values[count++] = value;
    at = next + 1;
  }
  run.at = at;
  run.count = count;
}

/** The same for one string such as "0x7f3a", of at most 53 bits. False if something else comes. */
export function takeHexString(bytes: Uint8Array, run: Run, values: Float64Array): boolean {
  let next = afterSpace(bytes, run.at);
  if (bytes[next] !== Byte.Quote || bytes[next + 1] !== Byte.Zero || bytes[next + 2] !== 120) return false;
  let value = 0;
  const start = (next += 3);
  for (; hexDigit(bytes[next]) >= 0; next++) value = value * 16 + hexDigit(bytes[next]);
  if (next === start || next - start > MAX_HEX_DIGITS) return false;
  if (bytes[next] !== Byte.Quote || value > Number.MAX_SAFE_INTEGER) return false;
  next = afterSpace(bytes, next + 1);
  if (bytes[next] !== Byte.Comma) return false;
  values[run.count++] = value;
  run.at = next + 1;
  return true;
}

/** The same for strings. `bounds` gets the start and end of each, inside its quotes, counted from where the run began. */
export function takeStrings(bytes: Uint8Array, run: Run, bounds: Uint32Array): void {
  const origin = run.at;
  let { at, count } = run;
  while (count < bounds.length) {
    const open = afterSpace(bytes, at);
    if (bytes[open] !== Byte.Quote) break;
    const close = closingQuote(bytes, open + 1);
    if (close < 0) break;
    const next = afterSpace(bytes, close + 1);
    if (bytes[next] !== Byte.Comma) break;
    bounds[count++] = open + 1 - origin;
    bounds[count++] = close - origin;
    at = next + 1;
  }
  run.at = at;
  run.count = count;
}
