import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { DumpError } from '../../../core/dumps/reader';
import { openDump } from '../../../server/dump/open';
import { answersOf, contentsOf, read } from '../contents';
import { scratchFiles } from '../v8/snapshots';
import { CLASS, hprofWriter, record, smallHeap, u1, u4 } from './made-up';

const fileNamed = scratchFiles();

/** What no JVM at hand writes. */
describe.each([
  ['4-byte ids and char[] strings', { idSize: 4, base: 0xf000_0000n, chars: true }],
  ['8-byte ids', { idSize: 8, base: 0n }],
  ['ids that differ only beyond a double’s 53 bits', { idSize: 8, base: 0xffff_8000_0000_0000n }],
])('an HPROF file with %s', (_, options) => {
  const writer = hprofWriter(options);
  const { classes, objects, roots } = smallHeap(writer, options);
  const bytes = writer.file(classes, objects, roots);
  const fileId = (id) => `0x${(options.base + BigInt(id)).toString(16)}`;
  const objectIn = (answers, id) => answers.object({ fileId: fileId(id) });
  const whyIn = (answers, id) => answers.paths({ object: objectIn(answers, id).id });

  it.each([
    ['in segments', bytes],
    [
      'in one record, with all that is referred to coming later',
      writer.unsegmented([...classes, ...objects, ...roots].reverse()),
    ],
  ])('is read %s', async (_, file) => {
    const answers = await answersOf(file);
    expect([0x300, 0x310].map((id) => objectIn(answers, id).text)).toEqual(['café', '日本']);
    expect(objectIn(answers, 0x100)).toMatchObject({
      fileId: fileId(0x100),
      address: fileId(0x100),
      label: 'shop.Item[]',
    });
    expect(whyIn(answers, 0x310).paths[0].text).toBe('class shop.Main → .items → [2] → .text');
    expect(whyIn(answers, 0x418).paths[0].text).toBe('shop.Main.run(Main.java:12) in thread "worker" → local variable');
    expect(whyIn(answers, 0x408).summary).toBe('java.lang.Object is a root (a JNI global reference).');
    const held = [0x400, 0x410, 0x420, 0x428, 0x430, 0x438, 0x480, 0x500];
    expect([...held, 0x230, 0x800].map((id) => whyIn(answers, id).status)).toEqual([
      ...held.map(() => 'held'),
      'weakly-held',
      'unreachable',
    ]);
    // Neither the garbage nor the `discovered` field that point to it have a share in it.
    expect(objectIn(answers, 0x200).dominator.fileId).toBe(fileId(0x100));
    expect(answers.overview().caveats.join()).toMatch(/HotSpot’s defaults.*lacks are left out: there are 1\./);
  });

  it('has the sizes of HotSpot’s default layout', async () => {
    const answers = await answersOf(bytes);
    const sizes = [0x400, 0x200, 0x100, 0x500].map((id) => objectIn(answers, id).shallowSize);
    expect(sizes).toEqual(options.idSize === 4 ? [8, 24, 24, 40] : [16, 24, 32, 40]);
  });

  it('reads alike in chunks of any size', async () => {
    const whole = contentsOf(await read(bytes));
    for (const size of [1, 2, 3, 7, 64, 1000]) expect(contentsOf(await read(bytes, size))).toEqual(whole);
  });

  it('is refused wherever it is cut', async () => {
    for (let length = 4; length < bytes.length; length += options.idSize === 4 ? 1 : 7) {
      await expect(read(bytes.subarray(0, length))).rejects.toThrow(/cut short.*\(at byte [\d,]+\)$/);
    }
  });
});

describe('an HPROF file', () => {
  const writer = hprofWriter();
  const { id, header, instance } = writer;
  const object = writer.class(CLASS.object, 'java/lang/Object');
  const changed = (at, text) => Buffer.from(writer.file([object])).fill(text, at, at + 1);
  const hugeArray = [u1(0x22), id(0x100), u4(1), u4(2 ** 32 - 1), id(CLASS.object)];

  it.each([
    [changed(17, '3'), /Android.*hprof-conv/],
    [changed(13, '9'), /version is neither/],
    [changed(22, 5), /ids take 5 bytes.*at byte 19/],
    [header, /no heap dump \(at byte 31\)/],
    [
      Buffer.concat([header, u1(0x1c), u4(0), u4(2 ** 32 - 1)]),
      /claims 4,294,967,295 bytes, more than are left \(at byte 31\)/,
    ],
    [Buffer.concat([header, record(0x1c, u1(0x89))]), /unknown kind 0x89 \(at byte 40\)/],
    [
      Buffer.concat([header, record(0x1c, hugeArray)]),
      /needs 34,359,738,385 bytes, but its record has 25 left \(at byte 40\)/,
    ],
    [
      Buffer.concat([header, record(0x05, u4(1), u4(1), u4(2 ** 31))]),
      /stack trace cannot have 12 bytes \(at byte 31\)/,
    ],
    [Buffer.concat([writer.file([object]), record(0x0c)]), /more than one heap dump/],
    [writer.file([object, instance(0x100, 0x999)]), /class 0x999, which the dump lacks \(at byte/],
    [writer.file([object, instance(0x100, CLASS.object, ['int', 1])]), /4 bytes of values.*take 0 \(at byte/],
    [
      writer.file([object, instance(0x100, CLASS.object), instance(0x100, CLASS.object)]),
      /two objects have the id 0x100/,
    ],
    [writer.file([object, instance(0, CLASS.object)]), /the id 0, which is null/],
    [
      writer.file([writer.class(16, 'A', { parent: 24 }), writer.class(24, 'B', { parent: 16 })]),
      /inherits from itself/,
    ],
    [writer.file([writer.class(16, 'A', { parent: 24 })]), /lacks 0x18, the superclass of 0x10/],
  ])('is refused for fault %#', async (bytes, message) => {
    const error = await read(bytes).catch((caught) => caught);
    expect(error).toBeInstanceOf(DumpError);
    expect(error.message).toMatch(message);
  });

  it('is refused if it was cut short before it was gzipped', async () => {
    const cut = writer.file([object, writer.primitives(0x100, 'byte', Array(5000).fill(0))]).subarray(0, -100);
    const place = cut.length.toLocaleString('en-US');
    await expect(openDump(fileNamed('cut', gzipSync(cut)))).rejects.toThrow(
      `ends inside the heap dump (at byte ${place})`,
    );
  });

  it('may have classes that inherit 20,000 deep', async () => {
    const deep = hprofWriter();
    const items = Array.from({ length: 20_000 }, (_, at) => [
      deep.class(16 * at + 16, `C${at}`, { parent: 16 * at }),
      deep.instance(16 * at + 24, 16 * at + 16),
    ]);
    expect((await read(deep.file(items.reverse()))).nodeCount).toBe(40_001);
  });
});
