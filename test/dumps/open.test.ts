import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { DumpError, MAX_DUMP_BYTES } from '../../core/dumps/reader';
import { openDump } from '../../server/dump/open';
import { scratchFiles, snapshotOf } from './v8/snapshots';

const fileNamed = scratchFiles();

/** Its one long string makes it span several chunks. */
const snapshot = snapshotOf([
  { type: 'synthetic', edges: [['element', 1, 1]] },
  { name: 'Holder', size: 10, edges: [['property', 'text', 2]] },
  { type: 'string', name: 'long '.repeat(700_000), size: 5 },
]);
const plain = Buffer.from(JSON.stringify(snapshot));
const zipped = gzipSync(plain);
const inMembers = (bytes) => Buffer.concat([bytes.subarray(0, 100), bytes.subarray(100)].map((part) => gzipSync(part)));

describe('opening a dump', () => {
  it.each([
    ['plain', plain],
    ['gzipped', zipped],
    ['gzipped in several members', inMembers(plain)],
    ['gzipped, with its header last', gzipSync(JSON.stringify({ strings: snapshot.strings, ...snapshot }))],
  ])('goes by the content of one that is %s', async (_, bytes) => {
    const { dump, retainedSize } = await openDump(fileNamed('misleading.hprof.gz', bytes));
    expect([dump.format, ...retainedSize]).toEqual(['v8', 15, 15, 5]);
    expect(dump.strings.at(dump.nodeName[2]).length).toBe(3_500_000);
  });

  it('reports progress that never falls', async () => {
    const reports = [];
    await openDump(fileNamed('dump', plain), { onProgress: (report) => reports.push(report) });
    const fractions = reports.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(new Set(fractions).size).toBeGreaterThan(5);
    expect([...new Set(reports.map(({ step }) => step))]).toEqual(['reading', 'retainers', 'dominators', 'distances']);
  });

  it.each([
    ['plain', plain],
    ['gzipped', gzipSync(plain, { level: 0 })],
  ])('can be cancelled at any report, if %s', async (_, bytes) => {
    const file = fileNamed('dump', bytes);
    for (const [step, least] of [
      ['reading', 0.1],
      ['retainers', 0],
      ['dominators', 0],
      ['distances', 0],
    ]) {
      const controller = new AbortController();
      const onProgress = (report) => {
        expect(controller.signal.aborted).toBe(false);
        if (report.step === step && report.fraction >= least) controller.abort();
      };
      await expect(openDump(file, { signal: controller.signal, onProgress })).rejects.toMatchObject({
        name: 'AbortError',
      });
    }
  });

  const sparse = (size) => {
    fs.truncateSync(fileNamed('huge', plain), size);
    return fileNamed('huge');
  };
  const wrongChecksum = Buffer.from(zipped).fill(0, zipped.length - 8, zipped.length - 4);
  it.each([
    [() => fileNamed('missing'), /^there is no such file$/],
    [() => fileNamed(''), /^it is a folder$/],
    [() => fileNamed('dump', ''), /^the file is empty$/],
    [() => fileNamed('dump', gzipSync('')), /^the file is empty$/],
    [() => fileNamed('dump', '\x7fELF\x02'), /^this is not a V8 heap snapshot.*: it starts with ".ELF."$/],
    [() => fileNamed('dump', '{"nodes":[{"id":1}],"startTime":0}'), /JSON object with the keys "nodes", "startTime"$/],
    [() => fileNamed('dump', Buffer.from('\ufeff{}', 'utf16le')), /UTF-16/],
    [() => fileNamed('dump', plain.subarray(0, 2e6)), /cut short: it ends inside "strings" \(at byte 2,000,000\)$/],
    [
      () => fileNamed('dump', zipped.subarray(0, -1000)),
      /^the gzip stream is cut short \(after [\d,]+ unzipped bytes\)$/,
    ],
    [() => fileNamed('dump', wrongChecksum), /^the gzip stream is damaged: incorrect data check/],
    [() => sparse(MAX_DUMP_BYTES + 1), /larger than 16 GB, which is the limit/],
  ])('refuses bad file %#', async (make, message) => {
    const error = await openDump(make()).catch((caught) => caught);
    expect(error).toBeInstanceOf(DumpError);
    expect(error.message).toMatch(message);
  });
});
