// Finds 64-bit words in text copied from a debugger or a crash log.
import { OptionError } from '../options/option';
import { hex64 } from '../collectors/word-layout';

export const MAX_PASTED_WORDS = 4096;
const MAX_LINE = 4096;

interface PastedWord {
  readonly label: string | undefined;
  readonly value: bigint;
}

const HEX = /^(?:0x)?[\da-f]+$/i;
/** `0x7ffe1230 <symbol+8>: …`, as gdb, lldb and hs_err show memory. */
const MEMORY = /^(0x[\da-f]+)(?:\s*<.*>)?:\s+(.*)$/i;
/** `RAX=0x…`, `$1 = 0x…`, `_mark = 0x…`; hs_err puts several on a line. */
const ASSIGNMENT = /(?<![\w$])([\w$]+)\s*=\s*(?:\([^()]*\)\s*)?(-?\w+)/g;
/** `rax  0x2a  42`, as gdb's `info registers`. */
const REGISTER = /^([a-z]\w{0,7})\s+(0x[\da-f]+)\s+(?:-?\d+|\2)(?:\s|$)/i;

/** Throws an OptionError, which names the line, for anything that could be misread. */
export function readPastedWords(text: string): PastedWord[] {
  const words: PastedWord[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const refuse = (problem: string): never => {
      throw new OptionError(`line ${index + 1}: ${problem}`);
    };
    if (line.length > MAX_LINE) refuse(`it is longer than ${MAX_LINE} characters`);
    words.push(...readLine(line.trim(), refuse));
    if (words.length > MAX_PASTED_WORDS) refuse(`at most ${MAX_PASTED_WORDS} words can be decoded at once`);
  });
  if (words.length === 0) throw new OptionError('there is no word here; a word looks like 0x0000000700a01003');
  return words;
}

function readLine(line: string, refuse: (problem: string) => never): PastedWord[] {
  const parse = (token: string): bigint => {
    const value = BigInt(`0x${token.replace(/^0x/i, '')}`);
    return value < 2n ** 64n ? value : refuse(`${token} has more than 64 bits`);
  };
  const isUnmistakablyHex = (token: string): boolean => HEX.test(token) && (/^0x/i.test(token) || token.length === 16);
  // A prompt, with the command that was typed at it.
  if (/^\((gdb|lldb)\)/.test(line)) return [];

  const [, start, contents] = MEMORY.exec(line) ?? [];
  if (start !== undefined) {
    const tokens = contents.split(/\s+/);
    const count = tokens.findIndex((token) => !HEX.test(token));
    const units = count < 0 ? tokens : tokens.slice(0, count);
    if (units.length > 0 && units[0].replace(/^0x/i, '').length !== 16) {
      refuse('this memory is not shown in 8-byte units; print it with x/gx in gdb or lldb');
    }
    const words = units.filter((token) => token.replace(/^0x/i, '').length === 16);
    return words.map((token, index) => ({ label: hex64(parse(start) + 8n * BigInt(index)), value: parse(token) }));
  }

  const [, register, content] = REGISTER.exec(line) ?? [];
  if (register !== undefined) return [{ label: register, value: parse(content) }];

  const assignments = [...line.matchAll(ASSIGNMENT)];
  const inHex = assignments.filter(([, , token]) => isUnmistakablyHex(token) && !/^[1-9]\d*$/.test(token));
  if (inHex.length > 0) return inHex.map(([, label, token]) => ({ label, value: parse(token) }));
  const decimal = assignments.find(([, label, token]) => label.startsWith('$') && /^-?\d+$/.test(token));
  if (decimal !== undefined) {
    const value = BigInt(decimal[2]);
    if (value >= 2n ** 64n || value < -(2n ** 63n)) refuse(`${decimal[2]} has more than 64 bits`);
    return [{ label: decimal[1], value: BigInt.asUintN(64, value) }];
  }

  const tokens = line.split(/[\s,;()]+/).filter((token) => token !== '');
  const isOnlyWords = tokens.every((token) => HEX.test(token));
  const unclear = tokens.find((token) => /^\d{2,}$/.test(token) && !(token.length === 16 && token.startsWith('0')));
  if (isOnlyWords && unclear !== undefined) refuse(`${unclear} could be decimal or hex; write hex as 0x${unclear}`);
  return tokens
    .filter((token) => isOnlyWords || isUnmistakablyHex(token))
    .map((token) => ({ label: undefined, value: parse(token) }));
}
