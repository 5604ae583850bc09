import { expect, test } from 'vitest';
import { parseHeapSize } from '../../extension/live/program/breakpoints';
import { History, MOST_KEPT } from '../../extension/live/program/history';

const report = (at, used, collections = []) => ({
  spaces: ['old_space'],
  sizes: [used],
  samples: [{ at, used: [used] }],
  collections,
});

test('time spent paused is left out, and so are the collections of a snapshot', () => {
  const history = new History();
  history.add(report(1000, 1));
  history.paused(1100);
  history.seenPaused(1200);
  history.seenPaused(5000);
  history.add(report(5000, 2));
  history.resumed(9000);
  const major = (at) => ({ kind: 'major', at, duration: 5 });
  history.add(report(9050, 3, [major(3000), major(9010)]));
  const view = history.view(undefined, 1000);
  expect(view.samples.map(({ at }) => at)).toEqual([0, 100, 150]);
  expect(view.major).toEqual([{ from: 110, to: 115, ticks: 5, count: 1 }]);
});

test('a long run keeps its peak, its low, its end and every collection in bounded room', () => {
  const history = new History();
  const length = 3 * MOST_KEPT;
  for (let step = 0; step < length; step++) {
    const used = { 777: 9999, 778: 1 }[step] ?? 100 + (step % 7);
    history.add(report(step * 10, used, [{ kind: 'minor', at: step * 10, duration: 2 }]));
  }
  const finest = history.view(undefined, Number.MAX_SAFE_INTEGER);
  expect(Math.max(finest.samples.length, finest.minor.length)).toBeLessThanOrEqual(MOST_KEPT);

  const { samples, minor, furthest } = history.view(undefined, 100);
  expect(samples.length).toBeLessThan(210);
  expect(samples.map(({ used }) => used[0])).toEqual(expect.arrayContaining([9999, 1]));
  expect(furthest).toBe((length - 1) * 10);
  expect(minor.reduce(([count, ticks], each) => [count + each.count, ticks + each.ticks], [0, 0])).toEqual([
    length,
    2 * length,
  ]);
});

test.each([
  ['200', 200 * 2 ** 20],
  [' 64m ', 64 * 2 ** 20],
  ['1.5 GB', 1.5 * 2 ** 30],
  ['512KiB', 512 * 2 ** 10],
  ...['', '0', '-1', 'much', '12 bananas', '5 b'].map((text) => [text, undefined]),
])('the size %j', (text, bytes) => expect(parseHeapSize(text)).toBe(bytes));
