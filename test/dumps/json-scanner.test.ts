import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonScanner } from '../../core/dumps/json/scanner';
import { DumpError } from '../../core/dumps/reader';
import { inputOf } from './contents';

/** Reads each member in the way that its key names, and skips any other. */
async function scan(text, chunkSize) {
  const json = new JsonScanner(inputOf(Buffer.from(text), chunkSize));
  const found = {};
  for await (const key of json.members()) {
    if (key === 'value') found.value = await json.smallValue();
    if (key === 'strings') {
      const table = await json.strings();
      found.strings = Array.from({ length: table.length }, (_, index) => table.at(index));
    }
    if (key === 'numbers' || key === 'pairs' || key === 'addresses') {
      found[key] = [];
      const keep = (values, count) => found[key].push(...values.subarray(0, count));
      await json.rows(key === 'pairs' ? 2 : 1, keep, { hexStrings: key === 'addresses' });
    }
  }
  return found;
}

describe('the JSON scanner', () => {
  it('reads what JSON.parse does, however the bytes are cut and indented', async () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom(...'"\\,]\n\0\ufeff\ud800é😀'), fc.string({ maxLength: 1 })),
    });
    const members = fc.record({
      skipped: fc.jsonValue(),
      numbers: fc.array(fc.maxSafeNat()),
      value: fc.jsonValue({ stringUnit: 'grapheme' }),
      strings: fc.array(text),
    });
    const cuts = fc.integer({ min: 1, max: 200 });
    const property = fc.asyncProperty(members, cuts, fc.constantFrom('', '\t', '\r  '), async (object, cut, indent) => {
      const written = JSON.stringify(object, undefined, indent);
      expect(await scan(written, cut)).toEqual({ ...JSON.parse(written), skipped: undefined });
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each([2047, 2048, 2049, 4096, 16384, 16385, 40000])('reads arrays of %i, about a batch’s size', async (length) => {
    const numbers = Array.from({ length }, (_, index) => index * 7919);
    const addresses = numbers.map((number) => (number % 3 ? number : `0x${number.toString(16)}`));
    const strings = numbers.map(String);
    for (const chunkSize of [5000, undefined]) {
      const found = await scan(JSON.stringify({ numbers, addresses, strings }), chunkSize);
      expect(JSON.stringify(found)).toBe(JSON.stringify({ numbers, addresses: numbers, strings }));
    }
  });

  it('says of every truncation that it is one, and where', async () => {
    const whole =
      '{"value": {"a": [1.5, null]}, "b": true, "addresses": [12, "0x1f", 3], "strings": ["\\u00e9\\n", ""]}';
    for (let length = 0; length < whole.length; length++) {
      const error = await scan(whole.slice(0, length), 7).catch((caught) => caught);
      expect([error.problem, error.offset]).toEqual([expect.stringContaining('cut short'), length]);
    }
  });

  it.each([
    ['{"numbers":[1,,2]}', 'expected a whole number inside "numbers", but found ,2 (at byte 14)'],
    ['{"numbers":[1,2,]}', 'expected a whole number inside "numbers", but found ] (at byte 16)'],
    ['{"numbers":[1,-2]}', 'expected a whole number inside "numbers", but found -2 (at byte 14)'],
    ['{"numbers":[12.5,1]}', 'expected a whole number inside "numbers", but found 12.5 (at byte 12)'],
    ['{"numbers":["0x1"]}', 'expected a whole number inside "numbers", but found "0x1" (at byte 12)'],
    ['{"numbers":[1 2]}', 'expected "," or "]" inside "numbers", but found 2 (at byte 14)'],
    ['{"numbers":[1,\0\0]}', 'expected a whole number inside "numbers", but found the byte 0x00 (at byte 14)'],
    ['{"numbers":{}}', 'expected "[" inside "numbers", but found { (at byte 11)'],
    ['{"pairs":[1,2,3]}', 'the numbers inside "pairs" do not make whole rows of 2 (at byte 15)'],
    [
      '{"addresses":["0x20000000000001",1]}',
      '"0x20000000000001" inside "addresses" has more than 53 bits (at byte 14)',
    ],
    ['{"strings":["a",1]}', 'expected a string inside "strings", but found 1 (at byte 16)'],
    ['{"strings":["\\q",""]}', 'expected the rest of a string inside "strings", but found q" (at byte 14)'],
    ['{"value":{"a" 1}}', 'the value inside "value" is not valid JSON (at byte 9)'],
    ['{"other":[<]}', 'expected a value inside "other", but found < (at byte 10)'],
    ['{} {}', 'the file goes on after the end of its JSON (at byte 3)'],
  ])('refuses %j', async (text, message) => {
    const error = await scan(text).catch((caught) => caught);
    expect(error).toBeInstanceOf(DumpError);
    expect(error.message).toBe(message);
  });
});
