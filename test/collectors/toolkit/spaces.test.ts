import { describe, expect, it } from 'vitest';
import { Addresses, BumpSpace } from '../../../core/api';
import { boot } from '../../run';

/** The addresses of a machine whose own collector has used none. */
function bare() {
  const { machine } = boot('void main() {}', { collector: 'marksweep', heap: '256K' });
  const { host } = machine;
  return { machine, host, addresses: new Addresses(host), below: (n) => host.random.below(n) };
}

describe.each([1, 2, 4, 8] as const)('a side table of %i bits', (bits) => {
  it.each([8, 256])('behaves as an array, with granules of %i bytes', (granule) => {
    const { addresses, below } = bare();
    const count = 50;
    const range = addresses.take(count * granule);
    const table = addresses.table({ name: 't', note: '', bits, granule }, range);
    const model = Array(count).fill(0);
    const at = (index: number) => range.start + index * granule;
    for (let round = 0; round < 300; round++) {
      const [first, last] = [below(count), below(count)].sort((a, b) => a - b);
      if (round % 8 === 7) {
        table.clear(at(first), at(last) + 1);
        model.fill(0, first, last + 1);
      } else table.set(at(last) + below(granule), (model[last] = below(2 ** bits)));
      const set = model.flatMap((value, index) => (value === 0 ? [] : [at(index)]));
      expect(model.map((_, index) => table.get(at(index)))).toEqual(model);
      expect(table.within(at(first), at(last))).toEqual(set.filter((each) => each >= at(first) && each < at(last)));
      expect(table.previous(at(last), range.start)).toBe(set.findLast((each) => each <= at(last)) ?? 0);
    }
  });
});

it('restores a side table with a checkpoint, however often it is written again', () => {
  const { machine, addresses } = bare();
  const table = addresses.table({ name: 't', note: '' });
  const empty = machine.checkpoint();
  for (let round = 0; round < 2; round++) {
    table.set(addresses.all.start);
    machine.restore(empty);
    expect(table.get(addresses.all.start)).toBe(0);
  }
});

it('says what is wrong with a granule, or with too great a range', () => {
  const { addresses } = bare();
  expect(() => addresses.table({ name: 'cards', note: '', granule: 100 })).toThrow(/"cards" is 100.*power of two/);
  expect(() => addresses.take(2 ** 20)).toThrow(/1 MB of addresses.*raise addressSpace/);
});

it('draws a bump space as blocks that leave no gap and cut no object, and rewinds it', () => {
  const { host, addresses, below } = bare();
  const space = new BumpSpace(host, addresses, 'heap', host.heapBytes);
  const sizes = [100_000, ...Array.from({ length: 60 }, () => 8 + 8 * below(400))];
  const objects = sizes.map((bytes) => space.allocate(bytes));
  expect([space.objects(), space.allocate(host.budget.freeBytes + 8)]).toEqual([objects, 0]);

  const blocks = space.blocks();
  const described = blocks.map((block) => space.describeBlock(block));
  expect(blocks.length).toBeGreaterThan(2);
  expect(described.flatMap((block) => block.objects)).toEqual(objects);
  expect(blocks.slice(1)).toEqual(blocks.slice(0, -1).map((block, index) => block + described[index].bytes));
  const homes = objects.map((object) => blocks.findLast((block) => block <= object));
  expect(objects.map((object, index) => space.blockContaining(object + sizes[index] - 1))).toEqual(homes);

  space.rewind();
  expect([space.objects(), host.budget.freeBytes, space.allocate(8)]).toEqual([[], host.heapBytes, objects[0]]);
});
