import { expect, it, vi } from 'vitest';
import { Dice } from '../../../core/check/programs/dice';
import { Pins } from '../../../core/collectors/shenandoah/pins';
import { Store } from '../../../core/heap/store';

/** Each object is a region of its own. */
const pinsIn = (store) => new Pins(store, { of: (object) => object });

it('counts pins as a multiset does, also after going back', () => {
  const [dice, store] = [new Dice(1), new Store()];
  const pins = pinsIn(store);
  let counts = [0, 0, 0, 0, 0];
  const saves = [];
  for (let step = 0; step < 1000; step++) {
    const object = dice.pick([1, 2, 3, 4]);
    const action = dice.pick(['pin', 'pin', 'pin', 'unpin', 'unpin', 'unpin', 'die', 'go back']);
    saves.push({ saved: store.save(), counts: [...counts] });
    if (action === 'pin') {
      pins.pin(object);
      counts[object]++;
    } else if (action === 'unpin') {
      expect(pins.unpin(object)).toBe(counts[object] > 0);
      counts[object] = Math.max(0, counts[object] - 1);
    } else if (action === 'die') {
      pins.dropDead((other) => other !== object);
      counts[object] = 0;
    } else {
      const earlier = dice.pick(saves);
      store.load(earlier.saved);
      counts = [...earlier.counts];
    }
    expect(counts.map((_, each) => pins.countIn(each))).toEqual(counts);
  }
});

it('unpins without a search through the other pins', () => {
  const pins = pinsIn(new Store());
  const objects = Array.from({ length: 1000 }, (_, index) => index + 1);
  for (const object of objects) pins.pin(object);
  const list = pins['objects'];
  let touched = 0;
  const { items } = list;
  vi.spyOn(list, 'view').mockImplementation(() => ((touched += list.length), items.subarray(0, list.length)));
  list.items = new Proxy(items, {
    get: (_, key) => (touched++, items[key]),
    set: (_, key, value) => !!(items[key] = value),
  });
  expect(objects.every((object) => pins.unpin(object))).toBe(true);
  expect(touched).toBeLessThanOrEqual(2 * objects.length);
});
