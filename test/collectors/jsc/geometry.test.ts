import { describe, expect, it } from 'vitest';
import { cellsPerBlock, endAtom, sizeClasses } from '../../../core/collectors/jsc/geometry';
import { marksConveyLiveness, nextVersion } from '../../../core/collectors/jsc/versions';
import { runToEnd } from '../../../core/machine/steps';
import { run } from '../../run';
import { FOOTER, oneBlock } from './one-block';

describe('geometry', () => {
  it("has WebKit's size classes", () => {
    const classes = [16, 32, 48, 64, 80, 112, 160, 224, 256, 320, 432, 608, 880, 1232, 1776, 2672, 4016, 5360, 8032];
    const cells = [1005, 502, 335, 251, 201, 143, 100, 71, 62, 50, 37, 26, 18, 13, 9, 6, 4, 3, 2];
    expect(sizeClasses()).toEqual(classes);
    expect(classes.map(cellsPerBlock)).toEqual(cells);
  });

  it.each([
    [16, 1005],
    [48, 1003],
    [4016, 755],
    [8032, 504],
  ])('ends cells of %i bytes before atom %i', (bytes, atom) => {
    expect(endAtom(bytes)).toBe(atom);
  });

  it.each([
    [16, 16],
    [81, 112],
    [225, 256],
    [5361, 8032],
    [8032, 8032],
  ])('serves %i bytes from class %i', (bytes, size) => {
    for (const destructible of [false, true]) {
      const { directory } = oneBlock(16).heap.allocatorFor(bytes, destructible);
      expect([directory.cellBytes, directory.needsDestruction]).toEqual([size, destructible]);
    }
  });

  it.each([
    [16, -904],
    [64, -225],
    [8032, -1],
  ])('starts the mark count for %i bytes at %i', (bytes, count) => {
    const { memory, block } = oneBlock(bytes);
    expect([...memory.i16.subarray((block + FOOTER.count) / 2).subarray(0, 2)]).toEqual([count, count]);
  });

  it('puts anything above 8032 bytes at 8 modulo 16', () => {
    const { output } = run(
      'void main() { print(addressOf(alloc(1003, 0)) % 16, " ", addressOf(alloc(1004, 0)) % 16); }',
    );
    expect(output).toEqual(['0 8']);
  });
});

describe('versions', () => {
  it('skips 0 and 1 when it wraps', () => {
    expect([0, 2, 0x7fffffff, 0xffffffff].map((version) => nextVersion(version | 0) >>> 0)).toEqual([
      1, 3, 0x80000000, 2,
    ]);
  });

  it.each([
    ['full', 4, 5, true],
    ['full', 0, 5, true],
    ['full', 0xffffffff, 2, true],
    ['full', 3, 5, false],
    ['full', 5, 5, false],
    ['eden', 4, 5, false],
    ['eden', 0, 5, false],
  ])('in a %s collection, marks of version %i convey liveness at version %i: %s', (scope, block, heap, conveys) => {
    expect(marksConveyLiveness(scope === 'full', block | 0, heap)).toBe(conveys);
  });

  it('refuses to weigh stale marks outside marking', () => {
    expect(() => oneBlock(16).space.marksConveyLivenessDuringMarking(1)).toThrow(/only during marking/);
  });
});

describe('the counting lock', () => {
  it('goes 0, 5, 4, 9, and fails an optimistic read that it overlaps', () => {
    const { space, memory, block } = oneBlock(16);
    const word = () => memory.i32[(block + FOOTER.lock) / 4];
    const count = space.locks.tryOptimisticRead(block);
    expect([word(), count, space.locks.validate(block, count)]).toEqual([0, 3, true]);
    runToEnd(space.locks.lock(block));
    expect([word(), space.locks.tryOptimisticRead(block)]).toEqual([5, 0]);
    runToEnd(space.locks.unlock(block));
    expect([word(), space.locks.validate(block, count)]).toEqual([4, false]);
    runToEnd(space.locks.lock(block));
    expect(word()).toBe(9);
  });

  it('reports a lock that nobody will release, and does not hang', () => {
    const { space, block } = oneBlock(16);
    runToEnd(space.locks.lock(block));
    expect(() => runToEnd(space.locks.lock(block))).toThrow(/a block lock is released/);
  });
});
