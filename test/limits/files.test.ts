import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { afterAll, describe, expect, it } from 'vitest';
import { readMoment } from '../../server/moment-file';
import { MAX_FILE_BYTES, readScript } from '../../server/read-script';
import { readReplay } from '../../server/schedule-file';
import { writeStored } from '../../server/stored-file';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tricolor-files-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function file(name: string, contents: string | Buffer, size?: number) {
  fs.writeFileSync(path.join(folder, name), contents);
  if (size) fs.truncateSync(path.join(folder, name), size);
  return path.join(folder, name);
}

describe.each([
  ['a script', readScript],
  ['a moment', readMoment],
  ['a schedule', (name) => readReplay(name, undefined, new Map())],
])('as %s', (_, read) => {
  it.each([
    ['a folder', () => folder, /it is a folder/],
    ['a missing file', () => path.join(folder, 'gone'), /no such file/],
    ['a binary file', () => file('binary', Buffer.of(0x89, 0x50, 0x4e, 0x47)), /not UTF-8/],
    ['UTF-16', () => file('marked', Buffer.from('\uFEFF{}', 'utf16le')), /not UTF-8/],
    ['UTF-16 with no mark', () => file('bare', Buffer.from('{}', 'utf16le')), /not UTF-8/],
  ])('%s is refused by name', (_, make, reason) => {
    expect(() => read(make())).toThrow(reason);
    expect(() => read(make())).toThrow(folder);
  });
});

it('a file past the limit is not read', () => {
  expect(() => readScript(file('huge', '', MAX_FILE_BYTES + 1))).toThrow('more than the 64 MB');
});

it('a file that could not be opened again is not written, and the old one stays', () => {
  const saved = file('saved', 'before');
  const format = { noun: 'test', version: 1, contents: v.object({ text: v.string() }) };
  expect(() => writeStored(saved, format, { text: '€'.repeat(MAX_FILE_BYTES / 3 + 1) })).toThrow('more than the 64 MB');
  expect(fs.readFileSync(saved, 'utf8')).toBe('before');
});
