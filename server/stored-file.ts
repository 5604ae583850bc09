// The files that Tricolor writes for later: JSON that names its format and that format's version.
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { FileError, MAX_FILE_BYTES, readScript, reasonFor, TOO_LARGE } from './read-script';

interface StoredFormat<Contents> {
  /** Such as `moment`. */
  readonly noun: string;
  readonly version: number;
  readonly contents: v.GenericSchema<unknown, Contents>;
  /** Set if users write it themselves, so that what is wrong with it is a mistake, and not damage. */
  readonly isTyped?: boolean;
}

export const natural = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const positive = v.pipe(natural, v.minValue(1));

/** The file is whole or, if anything fails, as it was. */
export function writeStored<Contents>(
  path: string,
  { noun, version }: StoredFormat<Contents>,
  contents: Contents,
): void {
  const text = JSON.stringify({ format: `tricolor-${noun}`, version, ...contents }, null, 2);
  try {
    // It could never be opened.
    if (Buffer.byteLength(text) >= MAX_FILE_BYTES) throw new Error(TOO_LARGE);
    writeFileAtomic.sync(path, `${text}\n`);
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such folder' : reasonFor(error);
    throw new FileError(`cannot write ${path}: ${reason}`);
  }
}

export function readStored<Contents>(path: string, format: StoredFormat<Contents>): Contents {
  const { noun, version, contents, isTyped } = format;
  const refuse = (reason: string): never => {
    throw new FileError(`cannot open ${path}: ${reason}`);
  };
  const text = readScript(path);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const what = isTyped ? 'not JSON, which has no comments or trailing commas' : `damaged, or is no saved ${noun}`;
    refuse(text.trim() ? `it is ${what}: ${describeSyntaxError(error as Error, text)}` : 'it is empty');
  }
  const header = v.safeParse(v.object({ format: v.literal(`tricolor-${noun}`), version: positive }), data);
  if (!header.success && !isTyped && v.getDotPath(header.issues[0]) === 'version')
    return refuse('it is damaged: version is not valid');
  if (!header.success)
    return refuse(
      isTyped ? `it needs "format": "tricolor-${noun}" and "version": ${version}` : `it is not a saved ${noun}`,
    );
  if (header.output.version > version)
    refuse(`a newer Tricolor wrote it, in format ${header.output.version}; this one reads up to format ${version}`);
  const body = v.safeParse(contents, data, { abortEarly: true });
  if (body.success) return body.output;
  const [issue] = body.issues;
  const place = v.getDotPath(issue);
  if (isTyped) return refuse(`${place} ${describeMistake(issue)}`);
  return refuse(`it is damaged: ${place} is ${issue.input === undefined ? 'missing' : 'not valid'}`);
}

/** On one line, and with a line's number for the engine's count of characters. */
function describeSyntaxError({ message }: Error, text: string): string {
  const lineAt = (position: string): number => text.slice(0, Number(position)).split('\n').length;
  return message.replace(/\s+/g, ' ').replace(/at position (\d+).*/, (_, at: string) => `on line ${lineAt(at)}`);
}

function describeMistake({ input, expected, received, message }: v.BaseIssue<unknown>): string {
  if (input === undefined) return 'is missing';
  if (expected === 'never') return 'is not a known key';
  // A check of our own has no `expected`, and brings its own words.
  return expected === null ? message : `is ${received}, where ${expected.replace(/^\((.*)\)$/, '$1')} is expected`;
}
