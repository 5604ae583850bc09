import type { Dump } from './dump';
import { hprofReader } from './hprof/reader';
import { jscReader } from './jsc/reader';
import { JsonScanner } from './json/scanner';
import { DumpError, type DumpInput, type DumpReader } from './reader';
import { v8Reader } from './v8/reader';

const READERS: readonly DumpReader[] = [v8Reader, jscReader, hprofReader];

const HEAD_BYTES = 1024;
const KEYS_SHOWN = 4;

/** Reads a dump of any format, which is told from its content. */
export async function readDump(input: DumpInput): Promise<Dump> {
  return (await readerFor(input)).read(input);
}

async function readerFor(input: DumpInput): Promise<DumpReader> {
  const head = await headOf(input);
  if (head === '') throw new DumpError('the file is empty');
  const reader = READERS.find((each) => each.recognizes?.(head));
  if (reader) return reader;
  if (/^(\xff\xfe|\xfe\xff)/.test(head)) throw new DumpError('the file is UTF-16 text; save it as UTF-8', 0);
  if (!/^(\xef\xbb\xbf)?[ \t\r\n]*(\{|$)/.test(head)) {
    const start = JSON.stringify(head.slice(0, 16).replace(/[^ -~]/g, '.'));
    throw notADump(`it starts with ${start}`);
  }

  const keys: string[] = [];
  for await (const key of new JsonScanner(input).members()) {
    const owner = READERS.find(({ jsonKey }) => jsonKey === key);
    if (owner) return owner;
    if (keys.length <= KEYS_SHOWN) keys.push(keys.length < KEYS_SHOWN ? JSON.stringify(key.slice(0, 40)) : '…');
  }
  throw notADump(`it is a JSON object with ${keys.length > 0 ? `the keys ${keys.join(', ')}` : 'no keys'}`);
}

function notADump(finding: string): DumpError {
  const formats = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(READERS.map(({ title }) => title));
  return new DumpError(`this is not ${formats}: ${finding}`);
}

async function headOf(input: DumpInput): Promise<string> {
  let head = '';
  for await (const chunk of input.chunks()) {
    head += String.fromCharCode(...chunk.subarray(0, HEAD_BYTES - head.length));
    if (head.length === HEAD_BYTES) break;
  }
  return head;
}
