import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Axis, spread, zoomed } from '../../media/panels/timeline/axis';
import { layOut } from '../../media/panels/timeline/scene';
import { REST_MS, Scrubber } from '../../media/panels/timeline/scrubber';

test('boxes that fit are spread in order, apart and in bounds', () => {
  const box = fc.record({ x: fc.integer({ min: -50, max: 350 }), width: fc.integer({ min: 1, max: 60 }) });
  const property = fc.property(fc.array(box), (boxes) => {
    const edges = spread(boxes, 0, 300);
    expect(edges === undefined).toBe(boxes.reduce((sum, { width }) => sum + width, 0) > 300);
    let free = 0;
    edges?.forEach((edge, index) => {
      expect(edge).toBeGreaterThan(free - 1e-6);
      free = edge + boxes[index].width;
    });
    expect(free).toBeLessThan(300 + 1e-6);
  });
  fc.assert(property, { seed: 1 });
});

test('only boxes that collide are moved, and by as much each', () => {
  expect(
    spread(
      [10, 100, 100].map((x) => ({ x, width: 20 })),
      0,
      300,
    ),
  ).toEqual([10, 90, 110]);
});

test('a zoom keeps its anchor in place, and ends at the whole run', () => {
  expect(zoomed({ from: 0, to: 100 }, 0.5, 20, 100)).toEqual({ from: 10, to: 60 });
  expect(zoomed({ from: 80, to: 100 }, 2, 80, 100)).toEqual({ from: 60, to: 100 });
  expect(zoomed({ from: 10, to: 60 }, 2, 20, 100)).toBeUndefined();
});

test('the ruler has round values, and never part of a tick', () => {
  expect(new Axis({ from: 130, to: 770 }, 0, 320).marks(60)).toEqual([200, 400, 600]);
  expect(new Axis({ from: 0.5, to: 4.5 }, 0, 1000).marks(60)).toEqual([1, 2, 3, 4]);
});

test('a scrub has one jump under way, and then makes only the latest that was wished for', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const jumps = [];
  const scrubber = new Scrubber(async ({ clock }: { clock }) => jumps.push(clock), vi.fn());
  for (const clock of [1, 2, 3]) scrubber.go({ clock });
  vi.advanceTimersByTime(10 * REST_MS);
  scrubber.stopped();
  scrubber.go({ clock: 4 });
  expect(jumps).toEqual([1]);
  vi.advanceTimersByTime(REST_MS);
  scrubber.go({ clock: 5 });
  scrubber.giveUp();
  scrubber.stopped();
  vi.advanceTimersByTime(REST_MS);
  expect(jumps).toEqual([1, 4]);
  expect(scrubber.isOnItsWay).toBe(false);
});

test('a refused jump is reported, and does not hold up the next', async () => {
  const jump = vi.fn().mockRejectedValueOnce(new Error('The run is over.')).mockResolvedValue({});
  const scrubber = new Scrubber(jump, vi.fn());
  scrubber.go({ clock: 1 });
  await expect.poll(() => scrubber.problem).toBe('The run is over.');
  scrubber.go({ clock: 2 });
  expect(jump).toHaveBeenLastCalledWith({ clock: 2 });
});

test('where not every name fits, the long phases keep theirs', () => {
  const phases = Array.from({ length: 30 }, (_, index) => ({ from: index, to: index + 1, kind: 0 }));
  const long = { from: 30, to: 1000, kind: 1 };
  const view = { lanes: [], hits: [], phaseKinds: [{ name: 'short' }, { name: 'long' }], phases: [...phases, long] };
  const named = (width) => layOut(view, { from: 0, to: 1000 }, width, () => 40).tags.map(({ phase }) => phase);
  expect(named(2000)).toEqual(view.phases);
  expect(named(400)).toEqual([long]);
});
